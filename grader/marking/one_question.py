"""Marks the answers to one question, at one level of feedback."""

import logging
from collections.abc import Hashable
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from grader.answers.meaning import meaning
from grader.answers.shape import Json
from grader.errors import Unanswerable, Unreadable
from grader.marking.feedback import Feedback, Tutor
from grader.marking.follow import Earlier
from grader.marking.mark import Mark, Status
from grader.marking.verdict import Verdict, check_size, judge, with_follow_through
from grader.models import Level
from grader.questions.task import Task

REMEMBERED_CHARACTERS = 5_000_000  # of answers, each counted with some overhead
log = logging.getLogger("grader.marking.marker")


class Marked(NamedTuple):
    mark: Mark
    meaning: Hashable = None
    verdict: Verdict | None = None

    @property
    def is_wrong(self) -> bool:
        return self.verdict is not None and bool(self.verdict.slips)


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
            mark, sense, verdict = self._guarded(raw)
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
            )
            marked = self._by_spelling[spelling] = Marked(mark, spelling if sense is None else sense, verdict)
        return marked

    def followed(self, alone: Marked, earlier: Earlier) -> Marked:
        """With the credit for following from answers to other questions."""
        assert alone.verdict is not None
        try:
            verdict = with_follow_through(self.task, alone.verdict, earlier) if earlier.slips else alone.verdict
            mark = (
                alone.mark if verdict is alone.verdict else replace(self._of_verdict(verdict), answer=alone.mark.answer)
            )
            return Marked(mark, alone.meaning, verdict)
        except Exception:
            return Marked(replace(self._failed().mark, answer=alone.mark.answer), alone.meaning)

    def _guarded(self, raw: Json) -> Marked:
        try:
            return self._assessed(raw)
        except Unreadable as error:
            return self._plain("invalid", f"This cannot be read: {error}. Write {self.task.shape.wanted}.")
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
        answer = task.shape.read(raw)
        if task.manual:
            return self._plain("manual", "A person will mark this.")
        if self.level == "format":
            return self._plain("readable", "Readable.")
        if (sense := meaning(answer)) not in self._by_meaning:
            verdict = judge(task, answer)
            self._by_meaning[sense] = Marked(self._of_verdict(verdict), sense, verdict)
        return self._by_meaning[sense]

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
        return Mark(self.problem, self.task.id, status, score, self.task.points, text, None, misconceptions, slip)


def _spelling(raw: Any) -> str:
    try:
        return repr(raw)
    except (RecursionError, ValueError):  # nested too deep, or a number too long, to print: invalid in any case
        return ""
