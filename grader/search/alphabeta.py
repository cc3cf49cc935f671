"""Alpha-beta, in each of the ways that textbooks write it."""

import operator
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, Literal

from pydantic import Field

from grader.errors import Misstated
from grader.exact.formula import evaluate
from grader.exact.logic import Scalar, Truth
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
        env, habits = run.env, None if run.habits is TEXTBOOK else run.habits
        passes = operator.ge if self.prune_on_equality else operator.gt
        updates_first = self.update == "before"
        log: list[Any] = []  # the fields of each Visit: plain tuples keep the search fast
        skipped: list[Node] = []

        def visit(node: Node, alpha_in: Scalar, beta_in: Scalar) -> Scalar:
            alpha, beta, read = alpha_in, beta_in, 0
            maximizing = node.rule is MAX
            best = -INF if maximizing else INF
            for child in node.children:
                read += 1
                if (value := child.value) is not None:
                    value = evaluate(value, env) if env else value
                elif habits is None:
                    value = visit(child, alpha, beta)
                else:
                    visit(child, *habits.handed_down(child, (alpha, beta)))
                    value = habits.returned(Visit(*log[-1]))
                if value > best if maximizing else value < best:
                    best = value
                    cut = passes(best, beta) if maximizing else passes(alpha, best)
                    if updates_first or not cut:
                        if maximizing:
                            alpha = best if best > alpha else alpha
                        else:
                            beta = best if best < beta else beta
                    if cut:
                        skipped.extend(node.children[read:])
                        break
                if habits and not child.is_leaf:
                    alpha, beta = habits.kept(Visit(*log[-1]), (alpha, beta))
            log.append((node, best, alpha, beta, alpha_in, beta_in, read))
            return best

        def visits() -> Iterator[Visit]:
            soft = map(Visit._make, log)
            return soft if self.fail == "soft" else map(_failed_hard, soft)

        if not run.tree.root.is_leaf:
            visit(run.tree.root, -INF, INF)
        return Search(run.tree.root, skipped, visits)

    def leaves_read(self, run: Run) -> Mapping[str, Truth]:
        return self.windows().leaves_read(run)

    def one_pass(self, run: Run) -> Run:
        return run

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
        ]

    def trace_conventions(self) -> list[str]:
        return [
            "A node updates its own bound before the cut test."
            if self.update == "before"
            else "A node updates its own bound only when there is no cut.",
            "It returns the best value that it saw, even outside its window (fail-soft)."
            if self.fail == "soft"
            else "For a value outside its window, an inner node returns the nearer bound (fail-hard); "
            "its parent's cut test still counts the value as outside.",
        ]


def _failed_hard(visit: Visit) -> Visit:
    def clamped(value: Scalar) -> Scalar:
        return max(visit.alpha_in, min(value, visit.beta_in))

    if not visit.node.children[visit.read - 1].is_leaf:  # that child had already returned a clamped value
        visit = visit._replace(alpha=clamped(visit.alpha), beta=clamped(visit.beta))
    return visit._replace(value=clamped(visit.value))
