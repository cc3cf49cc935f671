"""What a student is told about a wrong answer, at the levels `hints` and `full`."""

from collections.abc import Hashable
from contextlib import suppress
from typing import NamedTuple

from grader.answers.cell import REMEMBERED
from grader.answers.shape import Remark, Slip
from grader.errors import GraderError
from grader.exact.numbers import is_too_coarse, stands_for
from grader.marking.verdict import Verdict
from grader.prose import counted, sentence
from grader.questions.diagnosis import Diagnoser, Diagnosis
from grader.questions.task import ROUNDING, Task

MOST_DIAGNOSES = 3
LONGEST_KEY = 200
OPEN_END = "you take an open end for a closed one, or the reverse; all else is right"


class Feedback(NamedTuple):
    text: str
    misconceptions: tuple[str, ...] = ()
    slip: str | None = None


class Tutor:
    def __init__(self, task: Task, full: bool) -> None:
        self.task = task
        self.full = full
        self._diagnoser = Diagnoser(task)
        self._found: dict[Hashable, str] = {}

    def on(self, verdict: Verdict) -> Feedback:
        task, question = self.task, self.task.question
        slip = (verdict.own_slips or verdict.slips)[0]
        remark = question.remark(task.scene, task.shape, slip)
        diagnoses = [] if verdict.mistake else self._diagnoser.diagnose(verdict.answer, slip)[:MOST_DIAGNOSES]
        sentences = [remark.full if self.full else remark.hint]
        if self.full:
            sentences.append(self._evidence(slip, remark))
        names = [diagnosis.misconception for diagnosis in diagnoses]
        if all(slip.at_edge for slip in verdict.slips):
            names.append("open_end")
            diagnoses = [Diagnosis("open_end", OPEN_END, None), *diagnoses]
        if _is_rounded_too_far(slip, is_explained=bool(diagnoses or verdict.mistake)):
            names.append("rounding")
            sentences.append(f"That is rounded too coarsely. {ROUNDING}")
        sentences += [*_on_diagnoses(diagnoses), *_on_other_slips(verdict)]
        if verdict.mistake:
            sentences.insert(0, verdict.mistake.message.strip())
        text = " ".join(filter(None, sentences))
        node = next((diagnosis.node for diagnosis in diagnoses if diagnosis.node), None)
        node = node if node and remark.node in (None, task.scene.tree.root.name) else remark.node
        return Feedback(text if slip.path else self.with_key(text), tuple(names), node)

    def _evidence(self, slip: Slip, remark: Remark) -> str:
        """It can take z3 to find, and many students slip alike."""
        topic = remark.full, remark.node, tuple((slip.point or {}).items())
        if topic not in self._found:
            if len(self._found) > REMEMBERED:
                self._found.clear()
            self._found[topic] = ""
            with suppress(GraderError):
                self._found[topic] = self.task.question.evidence(self.task.scene, slip)
        return self._found[topic]

    def with_key(self, text: str) -> str:
        key = self.task.shown_key if self.full and not self.task.manual else ""
        is_told = any(f"{lead} {key}" in text for lead in ("should be", "answer is")) or f'"{key}"' in text
        return text if is_told or not 0 < len(key) <= LONGEST_KEY or "\n" in key else f"{text} The answer is {key}."


def _is_rounded_too_far(slip: Slip, is_explained: bool) -> bool:
    """A whole number near the key is often a misconception's answer, and is then not called a rounding."""
    if type(slip.given) is not tuple or type(slip.wanted) is not tuple or slip.point:
        return False
    pairs = [pair for pair in zip(slip.given, slip.wanted, strict=True) if not isinstance(pair[1], str)]
    off = [(given, wanted) for given, wanted in pairs if None in (given, wanted) or not stands_for(given, wanted)]
    if is_explained and all(isinstance(given, int) for given, _ in off):
        return False
    return bool(off) and all(is_too_coarse(given, wanted) for given, wanted in off)


def _on_other_slips(verdict: Verdict) -> list[str]:
    followed, others = len(verdict.slips) - len(verdict.own_slips), len(verdict.own_slips) - 1
    if not verdict.own_slips:
        return ["It does follow from the values that you gave earlier, so it earns some credit."]
    return [
        *[f"The slip carries on into {counted(followed, 'later entry', 'later entries')}, which you get credit for."]
        * bool(followed),
        *[sentence(f"{counted(others, 'other entry is', 'other entries are')} wrong or missing too")] * bool(others),
    ]


def _on_diagnoses(diagnoses: list[Diagnosis]) -> list[str]:
    leads = ["This is what you get if", *["You also get it if"] * len(diagnoses)]
    return [
        f"{lead} {diagnosis.clause}" + (f"; that first matters at {diagnosis.node}." if diagnosis.node else ".")
        for lead, diagnosis in zip(leads, diagnoses, strict=False)
    ]
