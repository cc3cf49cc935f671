"""What a student is told about a wrong answer, at the levels `hints` and `full`."""

from collections.abc import Hashable
from contextlib import suppress
from typing import NamedTuple

from cachetools import LRUCache

from grader.answers.answer_type import Path, Remark, Slip
from grader.answers.by_cases import REMEMBERED
from grader.errors import GraderError
from grader.grading.diagnosis import Diagnoser, Diagnosis
from grader.grading.verdict import Verdict
from grader.problems.question import ROUNDING, SomeQuestion
from grader.prose import counted, sentence
from grader.symbolic.numbers import is_too_coarse, stands_for

MOST_DIAGNOSES = 3
LONGEST_KEY = 200
TITLES = {"open_end": "an open end for a closed one, or the reverse", "rounding": "rounded too coarsely"}
OPEN_END = "you take an open end for a closed one, or the reverse; all else is right"


class Feedback(NamedTuple):
    text: str
    misconceptions: tuple[str, ...] = ()
    slip: str | None = None
    slip_entry: Path = ()
    is_explained: bool = True


class Explainer:
    """Explains the wrong answers to one question. Unless `full`, it tells no part of the key."""

    def __init__(self, question: SomeQuestion, full: bool) -> None:
        self.question = question
        self.full = full
        self._diagnoser = Diagnoser(question)
        self._found: LRUCache[Hashable, str] = LRUCache(REMEMBERED)

    def on(self, verdict: Verdict) -> Feedback:
        question, kind = self.question, self.question.kind
        slip = (verdict.own_slips or verdict.slips)[0]
        remark = kind.remark(question.setup, question.answer_type, slip)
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
        node = node if node and remark.node in (None, question.setup.origin) else remark.node
        return Feedback(text if slip.path else self.with_key(text, remark.states), tuple(names), node, slip.path)

    def _evidence(self, slip: Slip, remark: Remark) -> str:
        """It can take z3 to find, and many students slip alike."""
        topic = remark.full, remark.node, tuple((slip.point or {}).items())
        if topic not in self._found:
            self._found[topic] = ""
            with suppress(GraderError):
                self._found[topic] = self.question.kind.evidence(self.question.setup, slip)
        return self._found[topic]

    def with_key(self, text: str, stated: str | None = None) -> str:
        """`stated` is the right answer, where the text gives it already."""
        key = self.question.shown_key if self.full and not self.question.manual else ""
        is_short = 0 < len(key) <= LONGEST_KEY and "\n" not in key
        return f"{text} The answer is {key}." if is_short and key != stated else text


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
    sentences = []
    if followed:
        later = counted(followed, "later entry", "later entries")
        sentences.append(f"The slip carries on into {later}, which you get credit for.")
    if others:
        sentences.append(sentence(f"{counted(others, 'other entry is', 'other entries are')} wrong or missing too"))
    return sentences


def _on_diagnoses(diagnoses: list[Diagnosis]) -> list[str]:
    sentences: list[str] = []
    for _, clause, node in diagnoses:
        lead = "You also get it if" if sentences else "This is what you get if"
        sentences.append(f"{lead} {clause}; that first matters at {node}." if node else f"{lead} {clause}.")
    return sentences
