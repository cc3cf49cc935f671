"""A picture as any topic hands it over: a diagram of named nodes, and what is highlighted on it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from grader.figures.strokes import Box, Stroke


class DrawnNode(NamedTuple):
    """One node's strokes. `switches` gives those of each highlight that the sheet can turn on, such as "slip"."""

    name: str
    strokes: Sequence[Stroke]
    switches: Callable[[], Mapping[str, Iterable[Stroke]]]


class NodeBox(NamedTuple):
    """Where a node is, for the inputs that are laid over a diagram."""

    about: str  # for a screen reader
    children: Sequence[str]
    shape: Box
    room: Box  # kept free below it


@dataclass(frozen=True, eq=False)
class Diagram:
    """What stays the same, whatever is highlighted. Many figures share one, so it is rendered once."""

    title: str
    width: float
    breaks: Sequence[float]  # the heights at which a page may end; the last is that of the nodes
    nodes: Sequence[DrawnNode]
    boxes: Mapping[str, NodeBox]
    legend: Sequence[Stroke]

    @property
    def strokes(self) -> list[Stroke]:
        return [*(stroke for node in self.nodes for stroke in node.strokes), *self.legend]


class Figure(NamedTuple):
    diagram: Diagram
    height: float  # with the legend and the caption
    highlights: Sequence[Stroke] = ()
    caption: str = ""  # as text; the highlights draw it
