"""The names of nodes in a list or a text: alone, as edges (C-L5), as chains (A -> B) or as spans (L1-L4)."""

import re
from collections.abc import Collection
from itertools import pairwise
from typing import NamedTuple

from grader import limits
from grader.answers.answer_type import text_of
from grader.answers.sets import says_nothing
from grader.errors import TooLarge, Unreadable
from grader.json_types import Json
from grader.prose import quoted
from grader.symbolic.tokens import plain
from grader.topics.gametree.tree import Node, Tree

_ARROW = re.compile(r" ?-{0,3}> ?")
_DASH = re.compile(r"(?:, ?| )?\.{2,3}(?:, ?| )?(?=\w)| ?-+ ?| (?:to|through) ")
_PAIR = re.compile(r"\( ?([\w.]+) ?, ?([\w.]+) ?\)")
_SEPARATOR = re.compile(r"[\s,;&\[\]{}()'\"]+")
_SHORT_SPAN = re.compile(r"\b([^\W\d]{1,9})([0-9]{1,9})-([0-9]{1,9})\b")  # L5-6
_JOINT = re.compile(r"(?<=.)[->]")


class Chain(NamedTuple):
    """Names that are joined by dashes or arrows, or one name alone."""

    nodes: list[Node]
    is_span: bool = False  # two names and a dash, but no edge: it may stand for all from the one to the other


def chains_in(raw: Json, tree: Tree, fillers: Collection[str] = ("and",)) -> list[Chain]:
    """A pair (C, L5) is a chain too. `fillers` are words to pass over, unless a node has that name."""
    items = raw if isinstance(raw, list) else [raw]
    texts = [
        ">".join(map(text_of, item)) if isinstance(item, list) and len(item) == 2 else text_of(item)
        for item in items
        if item is not None
    ]
    texts = list(map(tree.game.spelled, texts)) if tree.game else texts
    if len(texts) == 1 and says_nothing(texts[0]) and not tree.find(texts[0]):
        return []

    def as_edge(pair: re.Match[str]) -> str:
        parent, child = tree.find(pair[1]), tree.find(pair[2])
        return f" {pair[1]}>{pair[2]} " if parent and child in parent.children else pair[0]

    def as_dash(dash: re.Match[str]) -> str:
        return dash[0] if tree.find(dash[0].strip()) else "-"

    text = _PAIR.sub(as_edge, _DASH.sub(as_dash, _ARROW.sub(">", plain(",".join(texts)))))
    text = _SHORT_SPAN.sub(lambda span: span[0] if tree.find(span[3]) else span.expand(r"\1\2-\1\3"), text)
    # In L1-L4 -> L7-L9, the arrow parts two spans.
    words = [part for word in _SEPARATOR.split(text) for part in (word.split(">") if "-" in word else [word]) if part]
    require_few_names(len(words))
    return [_chain(word, tree) for word in words if word.lower().strip(".:") not in fillers or tree.find(word)]


def named_nodes(raw: Json, tree: Tree, fillers: Collection[str] = ("and",)) -> list[Node]:
    """An edge names the node at its lower end, and a span of leaves names each of them."""
    nodes: list[Node] = []
    for chain in chains_in(raw, tree, fillers):
        nodes += spanned_leaves(chain, tree) or [_lower_end(chain.nodes)]
        require_few_names(len(nodes))
    return nodes


def spanned_leaves(chain: Chain, tree: Tree) -> list[Node]:
    """From the first to the last, in either direction. None unless the chain is a span from leaf to leaf."""
    if not (chain.is_span and all(node.is_leaf for node in chain.nodes)):
        return []
    first, last = (tree.leaf_places[node.name] for node in chain.nodes)
    return tree.leaves[first : last + 1] if first <= last else tree.leaves[last : first + 1][::-1]


def require_few_names(count: int) -> None:
    if count > limits.ANSWER_VALUES:
        raise TooLarge(limits.ANSWER_VALUES, "names")


def _chain(word: str, tree: Tree) -> Chain:
    require_few_names(len(names := _JOINT.split(word)))
    nodes = [_node(name, tree) for name in names]
    return Chain(nodes, is_span=len(nodes) == 2 and "-" in word and nodes[1] not in nodes[0].children)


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
