"""One slip costs once: an answer held against what follows from the student's own earlier numbers."""

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from grader.answers.shape import RIGHT, Comparison, Path, Slip
from grader.answers.table import mean_share
from grader.errors import GraderError
from grader.exact.cases import Cases, always
from grader.exact.numbers import Number, Typed
from grader.marking.credit import Reading
from grader.questions.carrying import EVERYTHING, ROUNDINGS, SLIPS, Beliefs, Carry
from grader.questions.scene import Scene
from grader.questions.task import Task


class Earlier(NamedTuple):
    """The values that the student gave in other questions on this tree."""

    beliefs: Beliefs
    reading: Reading = Reading()
    has_slipped: bool = False


NOTHING_EARLIER = Earlier({})


def has_decimals(entries: Iterable[Cases]) -> bool:
    return any(type(part) is Typed for cases in entries for _, then in cases if type(then) is tuple for part in then)


def with_roundings(task: Task, answer: Any, first: Comparison, beliefs: Beliefs) -> Comparison:
    """The comparison in which an accepted rounding that is carried on is right."""
    if task.scene.tolerance is not None or not _may_round(answer, first, beliefs):
        return first
    second = _compared(task, answer, first, beliefs, ROUNDINGS)
    if second is None or not first.shares:
        return second if second and second.right else first
    shares = {path: max(share, second.shares.get(path, share)) for path, share in first.shares.items()}
    slips = tuple(slip for slip in first.slips if shares[slip.path] < 1)
    return Comparison(mean_share(shares), slips, shares) if slips else RIGHT


def followed_shares(task: Task, answer: Any, first: Comparison, beliefs: Beliefs) -> dict[Path, Fraction]:
    """What each entry would earn if the student's earlier ones were right. A single answer has the path ()."""
    shares: dict[Path, Fraction] = {}
    if not beliefs and len(first.slips) < 2:
        return shares
    for carry in (EVERYTHING, SLIPS) if _may_round(answer, first, beliefs) else (EVERYTHING,):
        if (second := _compared(task, answer, first, beliefs, carry)) is not None:
            found = {path: second.shares.get(path, Fraction(1)) for path in first.shares}
            for path, share in (found or {(): Fraction(second.right)}).items():
                shares[path] = max(share, shares.get(path, share))
    return shares


def _may_round(answer: Any, first: Comparison, beliefs: Beliefs) -> bool:
    return has_decimals(beliefs.values()) or (bool(first.shares) and has_decimals(answer.values()))


def _compared(task: Task, answer: Any, first: Comparison, beliefs: Beliefs, carry: Carry) -> Comparison | None:
    with suppress(GraderError):
        if first.shares or _follows_at(task, answer, beliefs, carry, first.slips[0]):
            key = task.question.followed(task.scene, answer, beliefs, carry)
            return None if key is None else task.shape.compare(key, answer)
    return None


def _follows_at(task: Task, answer: Any, beliefs: Beliefs, carry: Carry, slip: Slip) -> bool:
    """Most wrong answers fail this test at one point, which is far quicker than all."""
    if not slip.point:
        return True
    key = task.question.followed(_pinned(task.scene, tuple(slip.point.items())), answer, beliefs, carry)
    return key is not None and task.shape.plain.matches_whole(key, always(slip.given))


@lru_cache(maxsize=1024)
def _pinned(scene: Scene, point: tuple[tuple[str, Number], ...]) -> Scene:
    return scene.but(space=scene.space.pinning(dict(point)))
