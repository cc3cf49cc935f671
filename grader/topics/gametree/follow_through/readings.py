"""Which entries of a table come straight from the leaves, and whether a wrong one shows that they were looked at."""

from fractions import Fraction
from functools import lru_cache

from grader.symbolic.cases import Cases
from grader.symbolic.numbers import INF, Number
from grader.topics.gametree.rules import components
from grader.topics.gametree.setup import SearchSetup
from grader.topics.gametree.tree import Tree


def reads_leaves(setup: SearchSetup, rows: tuple[str, ...] | None, name: str) -> bool:
    """Whether a node's value needs more than the rows of its children. `rows` are as the TA wrote them, if at all."""
    node = setup.searched[name]
    if rows is None:
        return any(child.is_leaf for child in node.children)
    return node.is_leaf or not _rows(setup, rows).issuperset(child.name for child in node.children)


def is_leaf_of(setup: SearchSetup, name: str, entry: Cases) -> bool:
    """Whether the numbers in an entry are those of one of the node's own leaves."""
    node, numbers = setup.searched[name], _numbers_in(entry)
    leaves = [set(components(child.value)) for child in node.children if child.is_leaf]
    if setup.algorithm.is_negated(node):
        leaves += [{-part for part in leaf if isinstance(part, int | Fraction)} for leaf in leaves]
    return any(numbers <= leaf for leaf in leaves)


def lies_beyond_the_leaves(setup: SearchSetup, entry: Cases) -> bool:
    """Whether an entry holds a number below the least leaf or above the greatest."""
    least, greatest = _range_of_leaves(setup.searched)
    if setup.algorithm.negates_at_min:
        least, greatest = min(least, -greatest), max(greatest, -least)
    return any(isinstance(number, int | Fraction) and not least <= number <= greatest for number in _numbers_in(entry))


def _numbers_in(entry: Cases) -> set[object]:
    return {part for _, then in entry for part in then or () if not isinstance(part, str)}


@lru_cache(maxsize=64)
def _range_of_leaves(tree: Tree) -> tuple[Number, Number]:
    parts = [part for leaf in tree.leaves for part in components(leaf.value)]
    numbers = [part for part in parts if isinstance(part, int | Fraction)]
    return (min(numbers), max(numbers)) if len(numbers) == len(parts) else (-INF, INF)


@lru_cache(maxsize=64)
def _rows(setup: SearchSetup, typed: tuple[str, ...]) -> frozenset[str]:
    return frozenset(setup.names(typed))
