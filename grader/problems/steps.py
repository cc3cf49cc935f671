"""A step of a worked solution: its text, and what a picture highlights at that step."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

MOST_STEPS = 80


class Step(NamedTuple):
    text: str
    nodes: tuple[str, ...] = ()  # those that it speaks of
    finishes: str | None = None  # the node whose work ends here, so that its result appears in the picture
    picture: int = -1  # which of the solution's pictures it belongs to, where there are several
    is_nested: bool = False  # it belongs under the last step that is not


def shortened(steps: Iterator[Step]) -> list[Step]:
    kept = list(islice(steps, MOST_STEPS + 1))
    return kept if len(kept) <= MOST_STEPS else [*kept[:-1], Step("And so on.")]


def as_prose(steps: Iterable[Step]) -> str:
    return " ".join(step.text for step in steps)
