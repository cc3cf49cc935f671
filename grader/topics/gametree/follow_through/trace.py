"""Alpha-beta as one student went through it: at each entry, what was due given their earlier ones."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from grader.answers.answer_type import Path
from grader.problems.carrying import Carry
from grader.symbolic.logic import Scalar, equal
from grader.symbolic.numbers import INF
from grader.topics.gametree.algorithms.alphabeta import AlphaBeta
from grader.topics.gametree.algorithms.run import Run
from grader.topics.gametree.algorithms.trace import Visit
from grader.topics.gametree.rules import MAX
from grader.topics.gametree.tree import Node

_FOR_THE_OTHER_SIDE = {"value": "value", "alpha": "beta", "beta": "alpha", "alpha_in": "beta_in", "beta_in": "alpha_in"}


class Taken(NamedTuple):
    """What the student goes on from, once a node is done."""

    value: Scalar
    window: dict[str, Scalar]  # alpha and beta, as the node got them


class TraceFollower:
    """`written` has the student's numbers by (node, field), and `asked` the nodes that have a row."""

    def __init__(
        self, run: Run, algorithm: AlphaBeta, written: Mapping[Path, Scalar], asked: Collection[str], carry: Carry
    ) -> None:
        self.run = run
        self.algorithm = algorithm
        self.written = dict(_for_max(run, path, number) for path, number in written.items())
        self.filled_in = {name for name, _ in written}
        self.asked = asked
        self.carry = carry
        self.due: list[Visit] = []
        self.past_a_cut: set[str] = set()  # each is where the student went on though they should have cut
        alpha, beta = algorithm.window_for_max(run.tree.root)
        self._visit(run.tree.root, {"alpha": alpha, "beta": beta})

    def _visit(self, node: Node, handed: dict[str, Scalar]) -> Taken:
        own, other = ("alpha", "beta") if node.rule is MAX else ("beta", "alpha")
        entry = {bound: self._carried(node, f"{bound}_in", due) for bound, due in handed.items()}
        last = dict(entry)
        entry[other] = self._carried(node, other, entry[other])  # a node never changes this one
        best, last[own], last_child = self._look_at_children(node, entry, own, other)
        cuts = self.algorithm.cuts(node, best, entry[other])
        if self.algorithm.fail == "hard":
            best = max(entry["alpha"], min(best, entry["beta"]))
        value = self._carried(node, "value", best)
        if not equal(value, best) and not equal(self._carried(node, own, last[own]), last[own]):
            last[own] = self._bound_set_by(node, value, entry, own, other)
        due = Visit(node, handed["alpha"], handed["beta"], best, last["alpha"], last["beta"], last_child, cuts)
        self.due.append(due.negated() if self.algorithm.is_negated(node) else due)
        return Taken(value, entry)

    def _look_at_children(
        self, node: Node, entry: dict[str, Scalar], own: str, other: str
    ) -> tuple[Scalar, Scalar, Node]:
        """The best value, the node's own bound at the end, and the last child that was looked at."""
        better, worse = (max, min) if node.rule is MAX else (min, max)
        best, bound = -INF if node.rule is MAX else INF, entry[own]
        for read, child in enumerate(node.children, 1):
            if child.is_leaf:
                value = self.run.value(child)
            else:
                value, window = self._visit(child, {**entry, own: bound})
                if not equal(window[own], bound):  # the child's row shows the bound that the student had here
                    bound = window[own]
                    best = worse(best, bound) if equal(better(bound, entry[own]), entry[own]) else bound
            best = better(best, value)
            cuts = self.algorithm.cuts(node, best, entry[other])
            if self.algorithm.update == "before" or not cuts:
                bound = better(bound, value)
            if self._stops(node, node.children[read - 1 :], cuts, entry[other]):
                break
        return best, bound, child

    def _stops(self, node: Node, children: Sequence[Node], cuts: bool, limit: Scalar) -> bool:
        """Whether the student stops after the first of these children."""
        last, *later = children
        following = next((child.name for child in later if child.name in self.asked), None)
        if following is None or not self.carry.slips:
            return cuts
        if following in self.filled_in:
            if cuts:
                self.past_a_cut.add(following)
            return False
        # A leaf that was misread can make the student cut where the search does not.
        value = self.written.get((node.name, "value"))
        return cuts or (
            last.is_leaf
            and later[0].name == following
            and value is not None
            and self.algorithm.cuts(node, value, limit)
        )

    def _bound_set_by(self, node: Node, value: Scalar, entry: dict[str, Scalar], own: str, other: str) -> Scalar:
        """A wrong value and the bound that it sets are one slip."""
        hides_bound = self.algorithm.update == "after" or self.algorithm.fail == "hard"
        if hides_bound and self.algorithm.cuts(node, value, entry[other]):
            return self.written[node.name, own]  # the value that it returns does not tell what the node held
        return max(entry[own], value) if node.rule is MAX else min(entry[own], value)

    def _carried(self, node: Node, field: str, due: Scalar) -> Scalar:
        return self.carry(self.written.get((node.name, field)), due)


def _for_max(run: Run, path: Path, number: Scalar) -> tuple[Path, Scalar]:
    name, field = path
    return ((name, _FOR_THE_OTHER_SIDE[field]), -number) if run.algorithm.is_negated(run.tree[name]) else (path, number)
