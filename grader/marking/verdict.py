"""One answer, judged: its share of the marks and why, before any level of feedback is chosen."""

import json
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple

from grader import limits
from grader.answers.choice import Choice
from grader.answers.shape import Json, Slip
from grader.answers.table import mean_share
from grader.errors import GraderError, Unreadable
from grader.marking.follow import Earlier, followed_comparison
from grader.questions.task import KnownMistake, Task

FOLLOWED_CEILING = Fraction(3, 4)  # full marks go only to a right answer


class Verdict(NamedTuple):
    answer: Any
    share: Fraction
    slips: tuple[Slip, ...]  # all that differ from the key
    own_slips: tuple[Slip, ...]  # those that do not follow from an earlier one
    parts: int
    mistake: KnownMistake | None = None

    @property
    def right(self) -> bool:
        return not self.slips


def judge(task: Task, answer: Any, earlier: Earlier) -> Verdict:
    """Raises Unanswerable where it cannot be sure."""
    first = task.shape.compare(task.key, answer)
    verdict = Verdict(answer, first.share, first.slips, first.slips, len(first.shares) or 1)
    if first.right:
        return verdict
    if task.question.credit == "all":
        verdict = verdict._replace(share=Fraction(0))
    elif (
        task.follow_through
        and not isinstance(task.shape, Choice)
        and (second := followed_comparison(task, answer, first, earlier))
    ):
        if first.shares:
            shares = {
                path: max(share, task.follow_through * second.shares.get(path, 1))
                for path, share in first.shares.items()
            }
            share, own = mean_share(shares), tuple(slip for slip in first.slips if second.shares.get(slip.path, 1) < 1)
        else:
            share, own = task.follow_through, ()
        verdict = verdict._replace(
            share=max(first.share, share if own else min(share, FOLLOWED_CEILING)), own_slips=own
        )
    for mistake in task.mistakes:
        with suppress(GraderError):
            if task.shape.are_alike(mistake.answer, answer):
                return verdict._replace(
                    mistake=mistake, share=verdict.share if mistake.credit is None else mistake.credit
                )
    return verdict


def check_size(raw: Json) -> None:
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
        json.dumps(raw, ensure_ascii=False, default=str).encode()
    except UnicodeEncodeError as error:
        raise Unreadable("it holds half of a character (a lone surrogate)") from error
    except ValueError as error:
        raise Unreadable("the number is too large") from error
