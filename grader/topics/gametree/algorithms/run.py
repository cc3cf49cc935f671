"""One run of an algorithm on a tree, with values for its variables."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cached_property
from operator import attrgetter
from types import MappingProxyType

from grader.models import Side
from grader.symbolic.formula import evaluate
from grader.symbolic.logic import Deferred, Env, Scalar, Truth, every, greatest, least, some
from grader.topics.gametree.algorithms.algorithm import Algorithm
from grader.topics.gametree.algorithms.minimax import minimax
from grader.topics.gametree.algorithms.trace import Trace
from grader.topics.gametree.rules import MAX, MIN, PlayerChoice, Value
from grader.topics.gametree.tree import Node, Tree

Search = Callable[["Run"], Trace]
Valued = Callable[[Node, "Run"], Value]
_AS_WRITTEN = attrgetter("value")


class Run:
    """`tree` is already cut at the depth limit, with children in the order of visiting.

    `own_search` takes the place of the algorithm's, and `believed` holds values that a node hands to its parent in
    place of its own. Both are how a student went about it. `valued` gives each inner node its value.
    `written` is the tree with its children from left to right.
    `settled` makes a `bool` of a truth, which on deferred values spares a split for each comparison behind it.
    """

    def __init__(
        self,
        tree: Tree,
        algorithm: Algorithm,
        env: Env,
        ties: Side | None = None,
        own_search: Search | None = None,
        believed: Mapping[str, Value] = MappingProxyType({}),
        settled: Callable[[Truth], bool] = bool,
        valued: Valued = minimax,
        written: Tree | None = None,
    ) -> None:
        self.valued = valued
        self.written = written or tree
        self.tree = tree
        self.algorithm = algorithm
        self.env = env
        self.ties = ties
        self.last_wins_ties = ties not in (None, algorithm.side)
        self.own_search = own_search
        self.believed = believed
        self.settled = settled
        self.leaf_value: Callable[[Node], Value] = (lambda leaf: evaluate(leaf.value, env)) if env else _AS_WRITTEN
        self._values: dict[Hashable, Value] = {}

    def on(self, tree: Tree) -> "Run":
        return Run(
            tree, self.algorithm, self.env, self.ties, self.own_search, {}, self.settled, self.valued, self.written
        )

    def believing(self, believed: Mapping[str, Value]) -> "Run":
        return Run(
            self.tree, self.algorithm, self.env, self.ties, self.own_search, believed, bool, self.valued, self.written
        )

    @cached_property
    def trace(self) -> Trace:
        return (self.own_search or self.algorithm.search)(self)

    def value(self, node: Node) -> Value:
        """What the node hands to its parent, whatever the pruning. It is from MAX's side."""
        if self.believed and node.name in self.believed:
            return self.believed[node.name]
        return self.backed_up_value(node)

    def backed_up_value(self, node: Node) -> Value:
        """What the node makes of its children's values."""
        if node.is_leaf:
            return self.leaf_value(node)
        key = node.name if self.believed or node.twin is None else node.twin
        if key not in self._values:
            self._values[key] = self.valued(node, self)
        return self._values[key]

    def stated(self, node: Node, value: Value) -> Value:
        """A value from MAX's side, as the algorithm states it at this node. The way back is the same."""
        return -value if self.algorithm.is_negated(node) else value

    def score(self, node: Node, value: Value) -> Scalar:
        """How much a node that chooses likes a value."""
        if isinstance(node.rule, PlayerChoice):
            return node.rule.score(value, self.env)
        return value if node.rule is MAX else -value

    def is_chosen(self, node: Node, child: Node) -> Truth:
        rivals = self.in_tie_order(node)
        place = [rival.name for rival in rivals].index(child.name)
        scores = [self.score(node, self.value(rival)) for rival in rivals]
        return every(
            scores[place] >= score if index > place else scores[place] > score
            for index, score in enumerate(scores)
            if index != place
        )

    def is_a_best(self, node: Node, child: Node) -> Truth:
        """Whether no sibling is better."""
        if node.rule is MIN:
            return self.value(child) <= least(map(self.value, node.children))
        return self.score(node, self.value(child)) >= greatest(
            self.score(node, self.value(each)) for each in node.children
        )

    def best_children(self, node: Node, any_tie: bool = False) -> list[Node]:
        """The child that the node chooses; with `any_tie`, all that are as good."""
        rivals = self.in_tie_order(node)
        scores = [self.score(node, self.value(rival)) for rival in rivals]
        top = greatest(scores)
        best = (rival for rival, score in zip(rivals, scores, strict=True) if self.settled(score >= top))
        return list(best) if any_tie else [next(best)]

    def in_tie_order(self, node: Node) -> Sequence[Node]:
        """Its children, with the one that wins a tie first."""
        children = node.children
        if self.algorithm.sorts_children:
            places = {child.name: place for place, child in enumerate(self.written[node.name].children)}
            children = sorted(children, key=lambda child: places[child.name])
        return children[::-1] if self.last_wins_ties else children

    def is_visited(self, node: Node) -> Truth:
        if self.own_search or not self.is_deferred:
            return node.name not in self.trace.pruned
        return node is self.tree.root or some(self._leaves_read.get(leaf.name, False) for leaf in node.leaves())

    @cached_property
    def is_deferred(self) -> bool:
        return any(isinstance(value, Deferred) for value in self.env.values())

    @cached_property
    def _leaves_read(self) -> Mapping[str, Truth]:
        return self.algorithm.leaves_read(self)
