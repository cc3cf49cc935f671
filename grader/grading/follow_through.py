"""One slip costs once: an answer held against what follows from the student's own earlier numbers."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, cast

from grader.answers.answer_type import RIGHT, Comparison, Path, Slip
from grader.answers.table import mean_share
from grader.errors import GraderError
from grader.grading.table_credit import Reading
from grader.problems.carrying import EVERYTHING, ROUNDINGS, SLIPS, Beliefs, Carry
from grader.problems.question import SomeQuestion
from grader.problems.setup import Setup
from grader.symbolic.cases import Cases, always
from grader.symbolic.numbers import Number, Typed


class Earlier(NamedTuple):
    """The values that the student gave in other questions of the problem."""

    beliefs: Beliefs
    reading: Reading = Reading()
    has_slipped: bool = False


NOTHING_EARLIER = Earlier({})


def entries_of(answer: object) -> list[Cases]:
    """Of a table, or of an answer that is one entry."""
    return list(answer.values()) if isinstance(answer, dict) else [cast(Cases, answer)]


def has_decimals(entries: Iterable[Cases]) -> bool:
    return any(type(part) is Typed for cases in entries for _, then in cases if type(then) is tuple for part in then)


def with_roundings(question: SomeQuestion, answer: object, first: Comparison, beliefs: Beliefs) -> Comparison:
    """The comparison in which an accepted rounding that is carried on is right."""
    if question.setup.tolerance is not None or not _may_round(answer, first, beliefs):
        return first
    second = _compared(question, answer, first, beliefs, ROUNDINGS)
    if second is None or not first.shares:
        return second if second and second.right else first
    shares = {path: max(share, second.shares.get(path, share)) for path, share in first.shares.items()}
    slips = tuple(slip for slip in first.slips if shares[slip.path] < 1)
    return Comparison(mean_share(shares), slips, shares) if slips else RIGHT


def followed_shares(
    question: SomeQuestion, answer: object, first: Comparison, beliefs: Beliefs
) -> dict[Path, Fraction]:
    """What each entry would earn if the student's earlier ones were right. A single answer has the path ()."""
    shares: dict[Path, Fraction] = {}
    if not beliefs and len(first.slips) < 2:
        return shares
    for carry in (EVERYTHING, SLIPS) if _may_round(answer, first, beliefs) else (EVERYTHING,):
        if (second := _compared(question, answer, first, beliefs, carry)) is not None:
            found = {path: second.shares.get(path, Fraction(1)) for path in first.shares}
            for path, share in (found or {(): Fraction(second.right)}).items():
                shares[path] = max(share, shares.get(path, share))
    return shares


def _may_round(answer: object, first: Comparison, beliefs: Beliefs) -> bool:
    return has_decimals(beliefs.values()) or (bool(first.shares) and has_decimals(entries_of(answer)))


def _compared(
    question: SomeQuestion, answer: object, first: Comparison, beliefs: Beliefs, carry: Carry
) -> Comparison | None:
    with suppress(GraderError):
        if first.shares or _follows_at(question, answer, beliefs, carry, first.slips[0]):
            key = question.kind.followed(question.setup, answer, beliefs, carry)
            return None if key is None else question.answer_type.compare(key, answer)
    return None


def _follows_at(question: SomeQuestion, answer: object, beliefs: Beliefs, carry: Carry, slip: Slip) -> bool:
    """Most wrong answers fail this test at one point, which is far quicker than all."""
    if not slip.point:
        return True
    key = question.kind.followed(_pinned(question.setup, tuple(slip.point.items())), answer, beliefs, carry)
    return key is not None and question.answer_type.plain.matches_whole(key, always(slip.given))


@lru_cache(maxsize=1024)
def _pinned(setup: Setup, point: tuple[tuple[str, Number], ...]) -> Setup:
    return replace(setup, space=setup.space.pinning(dict(point)))
