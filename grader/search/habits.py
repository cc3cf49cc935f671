"""The points at which a student's way of searching can part from the textbook's."""

from typing import TYPE_CHECKING

from grader.exact.logic import Scalar, quotient
from grader.games.tree import Node
from grader.search.record import Search, Visit

if TYPE_CHECKING:
    from grader.search.run import Run

Bounds = tuple[Scalar, Scalar]  # alpha and beta


class Habits:
    """As they stand, the textbook's. A misconception overrides one."""

    def handed_down(self, child: Node, bounds: Bounds) -> Bounds:
        return bounds

    def kept(self, child: Visit, bounds: Bounds) -> Bounds:
        """The parent's bounds as it goes on from an inner child to the next."""
        return bounds

    def reported(self, run: "Run", search: Search) -> Search:
        return search

    def utility(self, total: Scalar, visits: int) -> Scalar:
        return quotient(total, visits)

    def written_utility(self, total: Scalar, visits: int) -> Scalar:
        return self.utility(total, visits)


TEXTBOOK = Habits()
