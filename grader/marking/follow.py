"""One slip costs once: the credit for steps that are right given the student's own earlier ones."""

from functools import lru_cache
from typing import Any, NamedTuple

from grader.answers.meaning import meaning
from grader.answers.shape import Comparison, Slip
from grader.answers.table import has_one_value
from grader.errors import GraderError
from grader.exact.cases import always
from grader.exact.numbers import Number
from grader.questions.question import Beliefs
from grader.questions.scene import Scene
from grader.questions.task import Task

SLIPS_ALLOWED = 3  # one step in this many may be a slip of its own; more looks like guessing, and earns nothing by it


class Earlier(NamedTuple):
    """The values that the student gave in other questions on this tree, and how many of them were slips."""

    beliefs: Beliefs
    steps: int = 0
    slips: int = 0


NOTHING_EARLIER = Earlier({})


def followed_comparison(task: Task, answer: Any, first: Comparison, earlier: Earlier) -> Comparison | None:
    """The answer against the key that its own earlier steps lead to, if that earns it anything."""
    is_table = bool(first.shares)
    is_credible = len(set(map(meaning, earlier.beliefs.values()))) > 1 and _is_sound(earlier.slips, earlier.steps)
    beliefs = earlier.beliefs if is_credible and earlier.slips else {}
    if not beliefs and len(first.slips) < 2:
        return None
    if is_table and has_one_value(answer, len(task.key)):
        return None
    try:
        if not is_table and not _follows_at(task, answer, beliefs, first.slips[0]):
            return None
        key = task.question.followed(task.scene, answer, beliefs)
        second = None if key is None else task.shape.compare(key, answer)
    except GraderError:
        return None
    if second is None or not is_table:
        return second if second and second.right else None
    own = {slip.path for slip in second.slips} & {slip.path for slip in first.slips}
    return second if len(own) < len(first.slips) and _is_sound(len(own), len(task.key)) else None


def _follows_at(task: Task, answer: Any, beliefs: Beliefs, slip: Slip) -> bool:
    """Most wrong answers fail this test at one point, which is far quicker than all."""
    if not slip.point:
        return True
    key = task.question.followed(_pinned(task.scene, tuple(slip.point.items())), answer, beliefs)
    return key is not None and task.shape.plain.matches_whole(key, always(slip.given))


@lru_cache(maxsize=1024)
def _pinned(scene: Scene, point: tuple[tuple[str, Number], ...]) -> Scene:
    return scene.but(space=scene.space.pinning(dict(point)))


def _is_sound(slips: int, steps: int) -> bool:
    return slips <= max(1, steps // SLIPS_ALLOWED)
