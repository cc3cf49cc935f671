"""What a depth-first search did."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

from grader.exact.logic import Scalar
from grader.games.tree import Census, Node, census


class Visit(NamedTuple):
    """What alpha-beta knew as it left a node. Values are MAX's."""

    node: Node
    value: Scalar
    alpha: Scalar
    beta: Scalar
    alpha_in: Scalar
    beta_in: Scalar
    read: int  # how many of its children were looked at
    cuts: bool  # the cut test held, if only at the last child


class Search:
    """`skipped` holds the highest nodes that were never looked at. `visits` come in the order of leaving."""

    def __init__(self, root: Node, skipped: Iterable[Node], visits: Callable[[], Iterable[Visit]] = tuple) -> None:
        self.root = root
        self._skipped = skipped
        self._visits = visits

    @cached_property
    def skipped(self) -> list[Node]:
        return list(self._skipped)

    @cached_property
    def visits(self) -> list[Visit]:
        return list(self._visits())

    @cached_property
    def pruned(self) -> frozenset[str]:
        """The names of all nodes that were never looked at."""
        return frozenset(node.name for top in self.skipped for node in top.walk())

    def pruned_census(self) -> Census:
        nodes, leaves = census(Node("", children=self.skipped))
        return Census(nodes - 1, leaves)

    def visited(self) -> list[Node]:
        """In order of arrival."""
        tops = {node.name for node in self.skipped}
        found, stack = [], [self.root]
        while stack:
            node = stack.pop()
            if node.name not in tops:
                found.append(node)
                stack += node.children[::-1]
        return found
