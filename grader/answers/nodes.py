"""Answers that name nodes: one child, or a set of leaves."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

from grader import limits
from grader.answers.cell import Cell
from grader.answers.scope import Scope
from grader.answers.shape import Json, text_of, word_of
from grader.errors import Unreadable
from grader.exact.logic import Env
from grader.exact.tokens import plain
from grader.games.tree import Node, Tree
from grader.prose import listing, quoted

NOTHING = ("none", "not possible", "impossible", "nothing", "{}", "[]")
_EDGE = re.compile(r" ?(?:-+>|-+|>) ?")
_PAIR = re.compile(r"\( ?([\w.]+) ?, ?([\w.]+) ?\)")
_SEPARATOR = re.compile(r"[\s,;\[\]{}()'\"]+")


def set_share(wanted: frozenset[Any], given: frozenset[Any], choices: int) -> Fraction:
    """The share of the key listed, less the share of the other choices listed."""
    extra = len(given - wanted)
    found = Fraction(len(given & wanted), len(wanted) or 1)
    return max(found - Fraction(extra, max(choices - len(wanted), extra, 1)), Fraction(0))


def chains_in(raw: Json, tree: Tree) -> list[list[Node]]:
    """The names in a list or a text. Names joined by dashes or arrows form a chain, and so does a pair (C, L5)."""
    items = raw if isinstance(raw, list) else [raw]
    texts = [
        "-".join(map(text_of, item)) if isinstance(item, list) and len(item) == 2 else text_of(item)
        for item in items
        if item is not None
    ]
    if len(texts) == 1 and word_of(texts[0]) in NOTHING:
        return []

    def as_edge(pair: re.Match[str]) -> str:
        parent, child = tree.find(pair[1]), tree.find(pair[2])
        return f" {pair[1]}-{pair[2]} " if parent and child in parent.children else pair[0]

    text = _PAIR.sub(as_edge, _EDGE.sub("-", plain(",".join(texts))))
    words = [word for word in _SEPARATOR.split(text) if word and (word != "and" or tree.find(word))]
    if len(words) > limits.ANSWER_VALUES:
        raise Unreadable(f"it is too large: the limit is {limits.ANSWER_VALUES:,} names")
    return [
        [_node(name, tree) for name in word.split("-")] if "-" in word[1:] else [_node(word, tree)] for word in words
    ]


def named_nodes(raw: Json, tree: Tree) -> list[Node]:
    """An edge, such as "C-L5", names the node at its lower end."""
    return [_lower_end(chain) for chain in chains_in(raw, tree)]


def _node(name: str, tree: Tree) -> Node:
    if (node := tree.find(name) or tree.find(name.rstrip("."))) is not None:
        return node
    if re.fullmatch(r"-?[0-9./]+", name):
        raise Unreadable(f"{quoted(name)} is a value, but nodes go by name (the leaves are L1, L2, ... from the left)")
    return tree.require(name)


def _lower_end(chain: list[Node]) -> Node:
    for parent, child in pairwise(chain):
        if child not in parent.children:
            raise Unreadable(f"there is no edge from {parent.name} down to {child.name}")
    return chain[-1]


class Tied(NamedTuple):
    """Names, any of which is right."""

    names: tuple[str, ...]


class Child(Cell):
    """A move."""

    def __init__(self, scope: Scope, tree: Tree, parent: Node, alone: bool = True) -> None:
        super().__init__(scope)
        self.tree = tree
        self.choices = [child.name for child in parent.children]
        self._by_move = {str(getattr(child, "move", child.name)).casefold(): child.name for child in parent.children}
        self.wanted = "the name of the chosen child" + f": {listing(self.choices, 'or')}" * (
            alone and not tree.is_secret
        )

    def read_one(self, raw: Json) -> Tied:
        if self.tree.game and isinstance(raw, str | int) and (name := self._by_move.get(word_of(raw))):
            return Tied((name,))
        nodes = named_nodes(raw, self.tree)
        if len(nodes) != 1:
            raise Unreadable("one name is wanted")
        return Tied((nodes[0].name,))

    def matches(self, wanted: Tied, given: Tied, part: int, env: Env) -> bool:
        return given.names[0] in wanted.names

    def representative(self, wanted: Tied) -> Tied:
        return Tied(wanted.names[:1])

    def write_one(self, value: Tied) -> str:
        return value.names[0]

    def show_one(self, value: Any) -> str:
        return listing(value.names, "or") if value else "nothing"


class LeafSet(Cell):
    """A name, or an edge down to it, stands for the leaves below it. `searched` is the tree as cut at its depth."""

    def __init__(self, scope: Scope, tree: Tree, searched: Tree, among: Sequence[str] | None) -> None:
        super().__init__(scope)
        self.tree = tree
        self.searched = searched
        self.is_limited = among is not None
        self.choices = [leaf.name for leaf in searched.leaves] if among is None else list(among)
        self._places = {name: place for place, name in enumerate(self.choices)}
        self.wanted = 'a list of names of leaves or nodes, as ["L1", "L2"], or [] for none'

    def read_one(self, raw: Json) -> frozenset[str]:
        names = {node.name for node in named_nodes(raw, self.tree)}
        beyond = names - self.searched.nodes.keys()  # below the depth limit, so neither visited nor pruned
        leaves = {leaf.name for name in names - beyond for leaf in self.searched[name].leaves()}
        return frozenset(leaves & self._places.keys() if self.is_limited else leaves | beyond)

    def share(self, wanted: frozenset[str], given: frozenset[str]) -> Fraction:
        return set_share(wanted, given, len(self.choices))

    def write_one(self, value: frozenset[str]) -> list[str]:
        return sorted(value, key=lambda name: (self._places.get(name, len(self._places)), name))
