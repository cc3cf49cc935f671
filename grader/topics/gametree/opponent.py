"""Another opponent than the tree is written with, such as one who plays at random."""

from typing import NamedTuple

from grader.topics.gametree.rules import Chance, Rule
from grader.topics.gametree.tree import Node, Tree
from grader.topics.gametree.utility import Utility


class Opponent(NamedTuple):
    """The kind that the opponent's nodes take."""

    kind: str
    rule: Rule | None  # None for chance, whose rule depends on the number of children

    def rule_for(self, children: int) -> Rule:
        return self.rule or Chance.uniform(children)

    def describe(self) -> str:
        """What follows "each node takes"."""
        return self.rule.describe() if self.rule else "the mean of its children, which are equally likely"


def opponents_kind(tree: Tree) -> str | None:
    """The opponent's nodes are the `min` nodes, or the `chance` nodes of a tree that has no `min`."""
    kinds = {rule.kind for rule in tree.rules}
    return next((kind for kind in ("min", "chance") if kind in kinds), None)


def altered(tree: Tree, opponent: Opponent | None, utility: Utility | None) -> Tree:
    """A written tree in which the opponent's nodes take that kind, and each leaf is worth its utility."""
    replaced = opponents_kind(tree)

    def rule_of(node: Node) -> Rule:
        return opponent.rule_for(len(node.children)) if opponent and node.rule.kind == replaced else node.rule

    return tree.with_root(tree.root.changed(rule_of, utility) if utility else tree.root.changed(rule_of))
