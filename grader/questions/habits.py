"""The misconceptions that change the course of a search itself."""

from grader.exact.logic import Scalar
from grader.exact.numbers import INF
from grader.games.rules import MAX
from grader.games.tree import Node
from grader.search.habits import Bounds, Habits
from grader.search.record import Search, Visit
from grader.search.run import Run


class NoDeepCuts(Habits):
    def handed_down(self, child: Node, bounds: Bounds) -> Bounds:
        return (-INF, bounds[1]) if child.rule is MAX else (bounds[0], INF)


class FreshStart(Habits):
    def __init__(self, root: Node) -> None:
        self.first_level = {child.name for child in root.children}

    def handed_down(self, child: Node, bounds: Bounds) -> Bounds:
        return (-INF, INF) if child.name in self.first_level else bounds


class BoundsPassedUp(Habits):
    def kept(self, child: Visit, bounds: Bounds) -> Bounds:
        return max(bounds[0], child.alpha), min(bounds[1], child.beta)


class DecidingLeafPruned(Habits):
    def reported(self, run: Run, search: Search) -> Search:
        skipped, deciding = set(search.skipped), []
        for top in search.skipped:
            siblings = run.tree.parents[top.name].children
            place = siblings.index(top)
            if place and (before := siblings[place - 1]).is_leaf and before not in skipped:
                deciding.append(before)
        return Search(search.root, [*search.skipped, *deciding], lambda: search.visits)


class TrueValues(Habits):
    def reported(self, run: Run, search: Search) -> Search:
        return Search(search.root, search.skipped, lambda: (v._replace(value=run.value(v.node)) for v in search.visits))


class SumsWritten(Habits):
    def written_utility(self, total: Scalar, visits: int) -> Scalar:
        return total


class Sums(Habits):
    def utility(self, total: Scalar, visits: int) -> Scalar:
        return total
