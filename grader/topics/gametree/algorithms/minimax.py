"""Minimax, and with it expectiminimax and max^n: each node takes its value from its children's, by its own rule."""

from typing import TYPE_CHECKING, ClassVar

from grader.symbolic.logic import choose
from grader.topics.gametree.algorithms.algorithm import Algorithm
from grader.topics.gametree.algorithms.trace import Trace
from grader.topics.gametree.rules import PlayerChoice, Value
from grader.topics.gametree.tree import Node, census

if TYPE_CHECKING:
    from grader.topics.gametree.algorithms.run import Run


def minimax(node: Node, run: "Run") -> Value:
    """The node's value, from MAX's side or as a tuple. `run.value` calls this for each child, and remembers it."""
    if node.is_leaf:
        return run.leaf_value(node)
    if not isinstance(node.rule, PlayerChoice):
        values = [run.value(child) for child in node.children]
        return node.rule.value(values, run.env)  # their max, min, weighted mean or the like
    best, *others = map(run.value, run.in_tie_order(node))
    for value in others:
        best = choose(run.score(node, value) > run.score(node, best), value, best)
    return best


class Minimax(Algorithm):
    def conventions(self) -> list[str]:
        return ["The search visits every node.", *super().conventions()]

    def conclusion(self, trace: Trace) -> str:
        return f"The search visits all {census(trace.run.tree.root).nodes:,} nodes."


class Expectimax(Minimax):
    implied_opponent: ClassVar[str | None] = "chance"
