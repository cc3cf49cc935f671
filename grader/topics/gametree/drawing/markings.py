"""What is written on a tree: a solution, or a student's answer."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from grader.topics.gametree.answers.node_table import COLUMNS


class Correction(str):
    """A note on an entry that is wrong."""


class Markings(NamedTuple):
    """An edge goes by the node at its lower end."""

    notes: Mapping[str, tuple[str, ...]] = MappingProxyType({})
    cuts: frozenset[str] = frozenset()
    chosen: frozenset[str] = frozenset()
    focus: frozenset[str] = frozenset()
    slip: str | None = None
    caption: str = ""
    slip_counts: Mapping[str, int] = MappingProxyType({})  # of a class


BARE = Markings()


def field_note(field: str, text: str) -> str:
    return f"{COLUMNS[field].label} = {text}"
