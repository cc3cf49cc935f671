"""Alpha-beta, in each of the ways that textbooks write it."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, Literal

from pydantic import Field

from grader.errors import Misstated
from grader.exact.formula import evaluate
from grader.exact.logic import NeedsBranching, Scalar, Truth
from grader.exact.numbers import INF
from grader.games.rules import MAX, MIN
from grader.games.tree import Node, Tree
from grader.search.habits import TEXTBOOK
from grader.search.record import Search, Visit
from grader.search.run import Algorithm, Run
from grader.search.windows import Windows


class AlphaBeta(Algorithm):
    prune_on_equality: bool = True
    update: Literal["before", "after"] = Field(
        default="before",
        description="Whether a node updates its own bound before the cut test, or only when there is no cut.",
    )
    fail: Literal["soft", "hard"] = "soft"

    prunes: ClassVar[bool] = True

    def check(self, tree: Tree) -> None:
        others = sorted(rule.kind for rule in tree.rules - {MAX, MIN})
        if others or tree.players:
            found = f"{others[0]} nodes" if others else "tuples"
            raise Misstated(f"alphabeta works on max and min over numbers, but the tree has {found}; use ideal")

    def search(self, run: Run) -> Search:
        """Most questions need only the cuts, so the visits come from a second run, when asked for."""
        log: list[Visit] | None = None if run.habits is TEXTBOOK else []

        def visits() -> list[Visit]:
            found: list[Visit] = []
            self._cuts(run, found)
            return found

        cuts = self._cuts(run, log)
        return Search(run.tree.root, (later for node, child in cuts.items() for later in _after(child, node)), visits)

    def _cuts(self, run: Run, log: list[Visit] | None) -> dict[Node, Node]:
        """Each node that cuts, with the child that made it."""
        env, habits = run.env, None if run.habits is TEXTBOOK else run.habits
        on_equality, updates_first, fails_hard = self.prune_on_equality, self.update == "before", self.fail == "hard"
        cuts: dict[Node, Node] = {}

        def visit(node: Node, alpha_in: Scalar, beta_in: Scalar) -> Scalar:
            alpha, beta = alpha_in, beta_in
            maximizing = node.rule is MAX
            best = -INF if maximizing else INF
            for child in node.children:
                if (value := child.value) is None:
                    value = visit_as_student(child, alpha, beta) if habits else visit(child, alpha, beta)
                elif env:
                    value = evaluate(value, env)
                if value > best if maximizing else value < best:
                    best = value
                elif not habits:
                    continue
                if maximizing:
                    cut = best >= beta if on_equality else best > beta
                    alpha = best if best > alpha and (updates_first or not cut) else alpha
                else:
                    cut = best <= alpha if on_equality else best < alpha
                    beta = best if best < beta and (updates_first or not cut) else beta
                if cut:
                    cuts[node] = child
                    break
                if habits and log and not child.is_leaf:
                    alpha, beta = habits.kept(log[-1], (alpha, beta))
            if fails_hard:
                best = max(alpha_in, min(best, beta_in))
            if log is not None:
                log.append(
                    Visit(node, best, alpha, beta, alpha_in, beta_in, node.children.index(child) + 1, node in cuts)
                )
            return best

        def visit_as_student(node: Node, alpha: Scalar, beta: Scalar) -> Scalar:
            return visit(node, *run.habits.handed_down(node, (alpha, beta)))

        if not run.tree.root.is_leaf:
            visit(run.tree.root, -INF, INF)
        return cuts

    def cuts(self, node: Node, value: Scalar, bound: Scalar) -> bool:
        """The cut test: of a MAX node's value against beta, or a MIN node's against alpha."""
        low, high = (bound, value) if node.rule is MAX else (value, bound)
        return bool(low <= high if self.prune_on_equality else low < high)

    def leaves_read(self, run: Run) -> Mapping[str, Truth]:
        if self._hides_cuts:
            raise NeedsBranching
        return self.windows().leaves_read(run)

    def one_pass(self, run: Run) -> Run | None:
        return None if self._hides_cuts else run

    @property
    def _hides_cuts(self) -> bool:
        """A clamped value only ever equals the bound that it passed."""
        return self.fail == "hard" and not self.prune_on_equality

    def windows(self) -> Windows:
        """On max and min, alpha-beta reads just the leaves that can still move the root."""
        return Windows(closed=not self.prune_on_equality)

    def conventions(self) -> list[str]:
        test = "at least beta (at MIN, at most alpha)" if self.prune_on_equality else "above beta (at MIN, below alpha)"
        equality = "also cuts" if self.prune_on_equality else "does not cut"
        return [
            "Use alpha-beta pruning.",
            *super().conventions(),
            f"A MAX node cuts when its value is {test}, so it {equality} on equality.",
            *[self._on_failing()] * self._hides_cuts,
        ]

    def trace_conventions(self) -> list[str]:
        when = "before the cut test" if self.update == "before" else "only when there is no cut"
        return [f"A node updates its own bound {when}.", self._on_failing()]

    def _on_failing(self) -> str:
        if self.fail == "soft":
            return "A node returns the best value that it saw, even outside its window (fail-soft)."
        return "For a value outside its window, an inner node returns the nearer bound (fail-hard)."


def _after(child: Node, parent: Node) -> Sequence[Node]:
    return parent.children[parent.children.index(child) + 1 :]
