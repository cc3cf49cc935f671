"""An algorithm, and one run of it on a tree with values for its variables."""

from collections.abc import Callable, Hashable, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import ClassVar

from pydantic import Field

from grader.exact.formula import Condition, evaluate
from grader.exact.logic import Deferred, Env, Scalar, Truth, choose, every, greatest, some
from grader.games.rules import MAX, Choice, Value
from grader.games.tree import Node, Tree
from grader.models import Model, Side
from grader.search.habits import TEXTBOOK, Habits
from grader.search.record import Search


class Algorithm(Model):
    name: str
    order: Side = Field(default="left", description="The side from which children are visited.")
    depth: int | None = Field(default=None, ge=0, description="Nodes this deep count as leaves, worth their estimate.")

    prunes: ClassVar[bool] = False

    def check(self, tree: Tree) -> None:
        """Raises Misstated if the algorithm does not apply to the tree."""

    def fitted(self, tree: Tree) -> "Algorithm":
        """With the defaults that depend on the tree filled in."""
        return self

    def domain(self, tree: Tree) -> Condition:
        """What the algorithm is told about the leaves."""
        return True

    def search(self, run: "Run") -> Search:
        return Search(run.tree.root, [])

    def leaves_read(self, run: "Run") -> Mapping[str, Truth]:
        """Whether each leaf is read, without branching on a comparison. Leaves that never are may be left out."""
        return {leaf.name: True for leaf in run.tree.leaves}

    def tie_side(self, ties: Side | None) -> str:
        return ties or self.order

    def conventions(self) -> list[str]:
        """Sentences for students, on all that decides which nodes are looked at."""
        return [f"Children are visited from {self.order} to {'right' if self.order == 'left' else 'left'}."]


class Run:
    """`tree` is already cut at the depth limit, with children in the order of visiting.

    `believed` holds values that a node hands to its parent in place of its own, such as a student's.
    `settled` makes a `bool` of a truth, which on deferred values spares a split for each comparison behind it.
    """

    def __init__(
        self,
        tree: Tree,
        algorithm: Algorithm,
        env: Env,
        ties: Side | None = None,
        habits: Habits = TEXTBOOK,
        believed: Mapping[str, Value] = MappingProxyType({}),
        settled: Callable[[Truth], bool] = bool,
    ) -> None:
        self.tree = tree
        self.algorithm = algorithm
        self.env = env
        self.ties = ties
        self.last_wins_ties = ties not in (None, algorithm.order)
        self.habits = habits
        self.believed = believed
        self.settled = settled
        self._values: dict[Hashable, Value] = {}

    def on(self, tree: Tree) -> "Run":
        return Run(tree, self.algorithm, self.env, self.ties, self.habits, settled=self.settled)

    def believing(self, believed: Mapping[str, Value]) -> "Run":
        return Run(self.tree, self.algorithm, self.env, self.ties, self.habits, believed)

    def with_habits(self, habits: Habits) -> "Run":
        return Run(self.tree, self.algorithm, self.env, self.ties, habits)

    def value(self, node: Node) -> Value:
        """What the node hands to its parent, whatever the pruning."""
        if self.believed and node.name in self.believed:
            return self.believed[node.name]
        return self.worth(node)

    def worth(self, node: Node) -> Value:
        """What the node makes of its children's values."""
        if node.value is not None:
            return evaluate(node.value, self.env) if self.env else node.value
        key = node.name if self.believed or node.twin is None else node.twin
        if key not in self._values:
            values = [self.value(child) for child in node.children]
            if isinstance(node.rule, Choice):
                self._values[key] = self._best_value(node, values)
            else:
                self._values[key] = node.rule.value(values, self.env)
        return self._values[key]

    def score(self, node: Node, value: Value) -> Scalar:
        """How much a node that chooses likes a value."""
        if isinstance(node.rule, Choice):
            return node.rule.score(value, self.env)
        return value if node.rule is MAX else -value

    def is_chosen(self, node: Node, child: Node) -> Truth:
        rivals = self._in_tie_order(list(node.children))
        place = rivals.index(child)
        scores = [self.score(node, self.value(rival)) for rival in rivals]
        return every(
            scores[place] >= score if index > place else scores[place] > score
            for index, score in enumerate(scores)
            if index != place
        )

    def best_children(self, node: Node, any_tie: bool = False) -> list[Node]:
        """The child that the node chooses; with `any_tie`, all that are as good."""
        rivals = self._in_tie_order(list(node.children))
        scores = [self.score(node, self.value(rival)) for rival in rivals]
        top = greatest(scores)
        best = (rival for rival, score in zip(rivals, scores, strict=True) if self.settled(score >= top))
        return list(best) if any_tie else [next(best)]

    def _best_value(self, node: Node, values: list[Value]) -> Value:
        best, *others = self._in_tie_order(values)
        for value in others:
            best = choose(self.score(node, value) > self.score(node, best), value, best)
        return best

    def _in_tie_order(self, items: list[Value]) -> list[Value]:
        return items[::-1] if self.last_wins_ties else items

    @cached_property
    def search(self) -> Search:
        return self.habits.reported(self, self.algorithm.search(self))

    def is_visited(self, node: Node) -> Truth:
        if not self.is_deferred or self.habits is not TEXTBOOK:
            return node.name not in self.search.pruned
        return node is self.tree.root or some(self._leaves_read.get(leaf.name, False) for leaf in node.leaves())

    @cached_property
    def is_deferred(self) -> bool:
        return any(isinstance(value, Deferred) for value in self.env.values())

    @cached_property
    def _leaves_read(self) -> Mapping[str, Truth]:
        return self.algorithm.leaves_read(self)
