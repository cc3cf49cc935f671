"""Answers that list nodes in order."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

from grader.answers.cell import Cell
from grader.answers.node_names import Chain, chains_in, require_few_names, spanned_leaves
from grader.answers.scope import Scope
from grader.answers.shape import Json, Remark, Slip
from grader.errors import TwoReadings
from grader.exact.logic import Env
from grader.games.tree import Node, Tree
from grader.prose import sentence


class Steps(NamedTuple):
    names: tuple[str, ...]


class Walk(Cell):
    """Nodes in order."""

    names_nodes = True

    def __init__(self, scope: Scope, tree: Tree, leaves_only: bool = False) -> None:
        super().__init__(scope)
        self.tree = tree
        self.leaves_only = leaves_only
        self.wanted = 'a list of names in order, as ["L1", "L2"]'

    def read_one(self, raw: Json) -> Any:
        chains = chains_in(raw, self.tree, ("and", "then"))
        # Edge after edge, as in A-B, B-L1, each chain begins where the last one ends.
        goes_on = [False, *(len(b.nodes) > 1 and a.nodes[-1] is b.nodes[0] for a, b in pairwise(chains)), False]
        names: list[str] = []
        for place, chain in enumerate(chains):
            is_step = not chain.is_span or goes_on[place] or goes_on[place + 1]
            nodes = chain.nodes[goes_on[place] :] if is_step else self._spanned(chain, is_alone=len(chains) == 1)
            names += (node.name for node in nodes)
            require_few_names(len(names))
        return Steps(tuple(names))

    def _spanned(self, chain: Chain, is_alone: bool) -> list[Node]:
        """Among names with commas between them, L1-L4 is four leaves. Alone, it may as well be two."""
        leaves, (first, last) = spanned_leaves(chain, self.tree), chain.nodes
        if not leaves or (is_alone and len(leaves) > 2):
            raise TwoReadings(f"{first.name}-{last.name} can be two names, or all from one to the other; list each")
        return leaves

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
        rest = right[1:] if self._lacks_root(right, given.names) else right
        return Fraction(_shared_beginning(rest, given.names), max(len(right), len(given.names)))

    def _lacks_root(self, right: Sequence[str], given: Sequence[str]) -> bool:
        """That costs one step, not all that come after it."""
        return self.tree.root.name in right[:1] and bool(given) and self.tree.root.name not in given

    def remark(self, slip: Slip, subject: str = "") -> Remark:
        if slip.given is None or slip.at_edge:
            return super().remark(slip, subject)
        given, right = slip.given.names, self.nearest(slip.wanted, slip.given)
        if self._lacks_root(right, given):
            if given == right[1:]:
                text = sentence(f"{self.scope.at(slip.point)}your list is right, but leaves out the root, {right[0]}")
                return Remark(text, text, right[0])
            right = right[1:]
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
