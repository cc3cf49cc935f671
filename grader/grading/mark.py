"""The mark for one answer."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from grader.answers.answer_type import Path
from grader.json_types import Json

# "readable" stands in for every verdict at the `format` level.
Status = Literal["correct", "partial", "wrong", "unanswered", "invalid", "manual", "readable"]
QuestionId = tuple[str, str]  # the ids of a problem and of one of its questions


@dataclass(frozen=True)
class Mark:
    """Holds nothing above the feedback level that it was made for. Equal answers share one Mark."""

    problem: str
    question: str
    status: Status
    score: Fraction | None  # None at the `format` level; while a person has yet to mark it, what is sure so far
    max_score: Fraction
    feedback: str
    answer: Json = None  # as the student gave it
    misconceptions: tuple[str, ...] = ()  # ids of those that give this very answer
    slip: str | None = None  # the node of the first slip
    bonus: bool = False  # its points are not part of the maximum
    slip_entry: Path = ()  # in a table, the entry of the first slip
    is_explained: bool = True  # the feedback says more than the status does
