"""Answers that list nodes in order."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

from grader.answers.cell import Cell
from grader.answers.nodes import chains_in
from grader.answers.scope import Scope
from grader.answers.shape import Json, Remark, Slip
from grader.exact.logic import Env
from grader.games.tree import Tree
from grader.prose import sentence


class Steps(NamedTuple):
    names: tuple[str, ...]


class Walk(Cell):
    """Nodes in order."""

    def __init__(self, scope: Scope, tree: Tree, leaves_only: bool = False) -> None:
        super().__init__(scope)
        self.tree = tree
        self.leaves_only = leaves_only
        self.wanted = 'a list of names in order, as ["L1", "L2"]'

    def read_one(self, raw: Json) -> Any:
        names: list[str] = []
        for chain in chains_in(raw, self.tree):
            goes_on = len(chain) > 1 and names[-1:] == [chain[0].name]  # edge after edge: A-B, B-L1
            names += (node.name for node in chain[goes_on:])
        return Steps(tuple(names))

    def write_one(self, value: Any) -> list[str]:
        return list(value.names)

    def nearest(self, wanted: Any, given: Steps) -> tuple[str, ...]:
        """The right sequence that the answer follows furthest."""
        names: tuple[str, ...] = wanted.names
        return names

    def matches(self, wanted: Any, given: Any, part: int, env: Env) -> bool:
        return bool(self.nearest(wanted, given) == given.names)

    def share(self, wanted: Any, given: Any) -> Fraction:
        right = self.nearest(wanted, given)
        return Fraction(_shared_beginning(right, given.names), max(len(right), len(given.names)))

    def remark(self, slip: Slip, subject: str = "") -> Remark:
        if slip.given is None or slip.at_edge:
            return super().remark(slip, subject)
        given, right = slip.given.names, self.nearest(slip.wanted, slip.given)
        shared = _shared_beginning(right, given)
        last = given[shared - 1] if shared else None
        start = self.scope.at(slip.point) + (f"your list is right as far as {last}, but " if last else "your list ")
        if shared == len(given):
            hint = f"{start}{'stops too soon' if last else 'is empty'}"
        else:
            hint = f"{start}{f'{given[shared]} does not come next' if last else f'should not begin with {given[0]}'}"
        rest = f"{'Next' if last else 'First'} comes {right[shared]}." if shared < len(right) else "It ends there."
        return Remark(sentence(hint), f"{sentence(hint)} {rest}", last)


class Lines(NamedTuple):
    """Paths down from the root, as each node's right next steps. A path ends at a node that has none."""

    steps: tuple[tuple[str, tuple[str, ...]], ...]


class Line(Walk):
    """A path down from the root, which may be named first or left out."""

    def __init__(self, scope: Scope, tree: Tree) -> None:
        super().__init__(scope, tree)
        self.wanted = 'the nodes on the way down from the root, as ["B", "L1"]'

    def read_one(self, raw: Json) -> Steps:
        names = super().read_one(raw).names
        return Steps(names[1:] if names[:1] == (self.tree.root.name,) else names)

    def nearest(self, wanted: Lines | Steps, given: Steps) -> tuple[str, ...]:
        if isinstance(wanted, Steps):
            return wanted.names
        steps, path = dict(wanted.steps), [self.tree.root.name]
        while choices := steps.get(path[-1]):
            taken = given.names[len(path) - 1 : len(path)]
            path.append(taken[0] if taken and taken[0] in choices else choices[0])
        return tuple(path[1:])

    def representative(self, wanted: Lines) -> Lines:
        return line_through([self.tree.root.name, *self.write_one(wanted)])

    def write_one(self, value: Any) -> list[str]:
        return list(self.nearest(value, Steps(())))


def line_through(names: Sequence[str]) -> Lines:
    return Lines(tuple((name, (after,)) for name, after in pairwise(names)))


def _shared_beginning(first: Sequence[str], second: Sequence[str]) -> int:
    return next(
        (i for i, pair in enumerate(zip(first, second, strict=False)) if pair[0] != pair[1]),
        min(len(first), len(second)),
    )
