"""Marks the answers to one question, at one level of feedback."""

import logging
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from grader.answers.meaning import meaning
from grader.answers.other_readings import other_readings
from grader.answers.parts import PartlyUnreadable
from grader.answers.shape import Json, Slip
from grader.errors import GraderError, Unanswerable, Unreadable
from grader.marking.feedback import Feedback, Tutor
from grader.marking.follow import Earlier, has_decimals
from grader.marking.mark import Mark, Status
from grader.marking.verdict import Verdict, check_size, judge, weighed
from grader.models import Level
from grader.questions.task import Task

REMEMBERED_CHARACTERS = 5_000_000  # of answers, each counted with some overhead
_HIDDEN = "Not checked here, as the names of nodes would give away the tree that you are to draw."

log = logging.getLogger("grader.marking.marker")


class Marked(NamedTuple):
    mark: Mark
    meaning: Hashable = None
    verdict: Verdict | None = None
    fault: str = ""  # why some parts cannot be read; the verdict is then on the others

    @property
    def is_wrong(self) -> bool:
        return self.verdict is not None and bool(self.verdict.slips)

    @property
    def leads_elsewhere(self) -> bool:
        """Whether going on from the values in this answer can give anything but the key."""
        if self.verdict is None or self.verdict.answer is None:
            return False
        answer = self.verdict.answer
        entries = answer.values() if isinstance(answer, dict) else [answer]
        return self.is_wrong or self.verdict.is_accepted or has_decimals(entries)


class QuestionMarker:
    """Never raises. Remembers answers by their spelling, and by their meaning."""

    def __init__(self, problem: str, task: Task, level: Level) -> None:
        self.problem = problem
        self.task = task
        self.level = level
        self._tutor = Tutor(task, full=level == "full")
        self._by_spelling: dict[str, Marked] = {}
        self._by_meaning: dict[Hashable, Marked] = {}
        self._characters = 0

    def marked(self, raw: Json) -> Marked:
        spelling = _spelling(raw)
        if (marked := self._by_spelling.get(spelling)) is None:
            self._characters += len(spelling) + 200
            if self._characters > REMEMBERED_CHARACTERS:
                self._by_spelling, self._by_meaning, self._characters = {}, {}, 0
            mark, sense, verdict, fault = self._guarded(raw)
            mark = Mark(
                self.problem,
                mark.question,
                mark.status,
                mark.score,
                mark.max_score,
                mark.feedback,
                raw,
                mark.misconceptions,
                mark.slip,
                mark.bonus,
            )
            marked = self._by_spelling[spelling] = Marked(mark, spelling if sense is None else sense, verdict, fault)
        return marked

    def followed(self, alone: Marked, earlier: Earlier) -> Marked:
        """With the credit for following from answers to other questions."""
        first = alone.verdict
        assert first is not None
        if first.mistake or not earlier.beliefs:
            return alone
        try:
            verdict = weighed(self.task, first.answer, first.comparison, earlier)
            if verdict.share <= first.share:
                return alone
            mark = self._of_part(verdict, alone.fault) if alone.fault else self._of_verdict(verdict)
            return alone._replace(mark=replace(mark, answer=alone.mark.answer), verdict=verdict)
        except Exception:
            return Marked(replace(self._failed().mark, answer=alone.mark.answer), alone.meaning)

    def _guarded(self, raw: Json) -> Marked:
        try:
            return self._assessed(raw)
        except Unreadable as error:
            return self._plain("invalid", self._unreadable(error))
        except Unanswerable as error:
            return self._plain("manual", f"A person will mark this, as the program cannot be sure: {error}.")
        except Exception:
            return self._failed()

    def _assessed(self, raw: Json) -> Marked:
        task = self.task
        if task.void and self.level != "format":
            return self._plain("correct", "This question is void: everyone gets its points.", share=1)
        check_size(raw)
        if task.shape.is_blank(raw):
            return self._plain("unanswered", self._tutor.with_key("No answer."))
        if task.manual:
            task.shape.read(raw)
            if task.points:
                return self._plain("manual", "A person will mark this.")
            return self._plain("readable" if self.level == "format" else "correct", "Thank you. It carries no points.")
        if self.level == "format":
            return self._checked_for_form(raw)
        try:
            marked = self._judged(task.reader.read(raw))
        except PartlyUnreadable as error:
            return self._partly_judged(error)
        if marked.is_wrong:
            self._refuse_if_meant_otherwise(raw, marked)
        return marked

    def _checked_for_form(self, raw: Json) -> Marked:
        task = self.task
        if task.scene.tree.is_secret and task.shape.names_nodes:
            return self._plain("readable", _HIDDEN)
        task.question.try_reading(task.scene, task.reader, raw)
        return self._plain("readable", "Readable.")

    def _judged(self, answer: Any) -> Marked:
        if (sense := meaning(answer)) not in self._by_meaning:
            verdict = judge(self.task, answer)
            self._by_meaning[sense] = Marked(self._of_verdict(verdict), sense, verdict)
        return self._by_meaning[sense]

    def _refuse_if_meant_otherwise(self, raw: Json, marked: Marked) -> None:
        for rewritten, how in other_readings(raw):
            with suppress(Unreadable):
                other = self._judged(self.task.reader.read(rewritten))
                if (other.mark.score or 0) > (marked.mark.score or 0):
                    raise Unanswerable(f"the answer would earn more {how}")

    def _partly_judged(self, error: PartlyUnreadable) -> Marked:
        """The parts that can be read are marked, and only the others wait."""
        fault = self._unreadable(error)
        with suppress(GraderError):
            verdict = judge(self.task, error.rest)
            return Marked(self._of_part(verdict, fault), None, verdict, fault)
        return self._plain("invalid", fault)

    def _unreadable(self, error: Unreadable) -> str:
        return f"This cannot be read: {error}. Write {self.task.shape.wanted}."

    def _of_part(self, verdict: Verdict, fault: str) -> Mark:
        text = f"{fault} The parts that can be read are marked." if verdict.share else fault
        if not (slips := tuple(filter(_is_filled_in, verdict.own_slips))):
            return self._mark("invalid", verdict.share, Feedback(text))
        filled_in = verdict.comparison._replace(slips=tuple(filter(_is_filled_in, verdict.slips)))
        rest = self._of_verdict(verdict._replace(comparison=filled_in, own_slips=slips))
        return replace(rest, status="invalid", feedback=f"{text} {rest.feedback}")

    def _of_verdict(self, verdict: Verdict) -> Mark:
        if not verdict.slips:
            return self._mark("correct", 1, Feedback("Correct."))
        feedback = Feedback("Partly right." if verdict.share else "Not right.")
        try:
            feedback = feedback if self.level == "marks" else self._tutor.on(verdict)
        except Exception:  # the mark stands even if explaining it fails
            log.debug("explaining %s of %s failed", self.task.id, self.problem, exc_info=True)
        return self._mark("partial" if verdict.share else "wrong", verdict.share, feedback)

    def _failed(self) -> Marked:
        log.debug("marking %s of %s failed", self.task.id, self.problem, exc_info=True)
        return self._plain("manual", "A person will mark this, as the program failed on it.")

    def _plain(self, status: Status, text: str, share: int = 0) -> Marked:
        return Marked(self._mark(status, share, Feedback(text)))

    def _mark(self, status: Status, share: int | Fraction, feedback: Feedback) -> Mark:
        score = None if self.level == "format" else self.task.points * share
        text, misconceptions, slip = feedback
        task = self.task
        return Mark(self.problem, task.id, status, score, task.points, text, None, misconceptions, slip, task.bonus)


def _is_filled_in(slip: Slip) -> bool:
    return slip.given is not None and not (type(slip.given) is tuple and None in slip.given)


def _spelling(raw: Any) -> str:
    try:
        return repr(raw)
    except (RecursionError, ValueError):  # nested too deep, or a number too long, to print: invalid in any case
        return ""
