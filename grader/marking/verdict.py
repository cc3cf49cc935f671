"""One answer, judged: its share of the marks and why, before any level of feedback is chosen."""

import json
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple

from grader import limits
from grader.answers.choice import Choice
from grader.answers.shape import Comparison, Json, Slip
from grader.answers.table import mean_share
from grader.errors import GraderError, Unreadable
from grader.marking.follow import NOTHING_EARLIER, Earlier, followed_comparison
from grader.questions.task import KnownMistake, Task

FOLLOWED_CEILING = Fraction(3, 4)  # full marks go only to a right answer
_AS_JSON = json.JSONEncoder(ensure_ascii=False, default=str).encode


class Verdict(NamedTuple):
    answer: Any
    comparison: Comparison
    share: Fraction
    own_slips: tuple[Slip, ...]  # those that do not follow from an earlier one
    mistake: KnownMistake | None = None

    @property
    def slips(self) -> tuple[Slip, ...]:
        return self.comparison.slips


def judge(task: Task, answer: Any) -> Verdict:
    """Raises Unanswerable where it cannot be sure."""
    comparison = task.shape.compare(task.key, answer)
    share = comparison.share if comparison.right or task.question.credit == "parts" else Fraction(0)
    verdict = Verdict(answer, comparison, share, comparison.slips)
    for mistake in () if comparison.right else task.mistakes:
        with suppress(GraderError):
            if task.shape.are_alike(mistake.answer, answer):
                return verdict._replace(mistake=mistake, share=share if mistake.credit is None else mistake.credit)
    return with_follow_through(task, verdict, NOTHING_EARLIER)


def with_follow_through(task: Task, verdict: Verdict, earlier: Earlier) -> Verdict:
    """The same verdict, unless it gains."""
    first, credit = verdict.comparison, task.follow_through
    if first.right or verdict.mistake or not credit or task.question.credit == "all" or isinstance(task.shape, Choice):
        return verdict
    if (second := followed_comparison(task, verdict.answer, first, earlier)) is None:
        return verdict
    own = tuple(slip for slip in first.slips if second.shares.get(slip.path, 1) < 1)
    shares = {path: max(share, credit * second.shares.get(path, 1)) for path, share in first.shares.items()}
    share = mean_share(shares) if shares else credit
    return verdict._replace(share=max(verdict.share, share if own else min(share, FOLLOWED_CEILING)), own_slips=own)


def check_size(raw: Json) -> None:
    if type(raw) is str and raw.isascii():
        return
    level, values = [raw], 0
    for _ in range(limits.ANSWER_NESTING):
        level = [
            part
            for item in level
            if isinstance(item, dict | list)
            for part in (item.values() if isinstance(item, dict) else item)
        ]
        if (values := values + len(level)) > limits.ANSWER_VALUES or not level:
            break
    if level:
        raise Unreadable(
            f"it is too large: the limit is {limits.ANSWER_VALUES:,} values, nested {limits.ANSWER_NESTING} deep"
        )
    try:
        _AS_JSON(raw).encode()
    except UnicodeEncodeError as error:
        raise Unreadable("it holds half of a character (a lone surrogate)") from error
    except ValueError as error:
        raise Unreadable("the number is too large") from error
