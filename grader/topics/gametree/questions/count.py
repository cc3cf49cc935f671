"""How many nodes or leaves a search visits or prunes."""

from collections.abc import Iterable
from typing import Literal

from grader.answers.answer_type import Slip
from grader.answers.quantity import Numbers, Quantity
from grader.problems.steps import Step
from grader.prose import counted, listing
from grader.symbolic.logic import Truth
from grader.topics.gametree.algorithms.algorithm import Pruning
from grader.topics.gametree.algorithms.run import Run
from grader.topics.gametree.explanations.cuts import search_steps
from grader.topics.gametree.questions.tabulated import (
    OneAnswer,
)
from grader.topics.gametree.questions.tree_question import (
    pruning_of,
    require_depth_first,
)
from grader.topics.gametree.setup import SearchSetup
from grader.topics.gametree.tree import census


class Count(OneAnswer[Numbers]):
    of: Literal["visited_nodes", "visited_leaves", "pruned_nodes", "pruned_leaves"]

    def answer_type(self, setup: SearchSetup) -> Quantity:
        if self.of.startswith("pruned"):
            pruning_of(setup)
        require_depth_first(setup)
        return Quantity(setup.scope)

    def _totals(self, run: Run) -> tuple[int, int]:
        """All, and those pruned."""
        unit = self.of.partition("_")[2]
        return getattr(census(run.tree.root), unit), getattr(run.trace.pruned_census(), unit)

    def outcome(self, setup: SearchSetup, run: Run) -> tuple[int]:
        everything, pruned = self._totals(run)
        return (pruned if self.of.startswith("pruned") else everything - pruned,)

    def truths(self, setup: SearchSetup, run: Run) -> Iterable[Truth]:
        return map(run.is_visited, run.tree.leaves)

    def is_about_search(self, setup: SearchSetup) -> bool:
        return True

    def prompt(self, setup: SearchSetup) -> str:
        verb, unit = self.of.split("_")
        return f"How many {unit} are {verb}?"

    def conventions(self, setup: SearchSetup) -> list[str]:
        unit = "Count leaves only." if self.of.endswith("leaves") else "The root and the leaves count as nodes."
        return [*super().conventions(setup), unit]

    def narrate(self, setup: SearchSetup, run: Run) -> list[Step]:
        return [*(search_steps(run.trace) if isinstance(setup.algorithm, Pruning) else []), self._summary(run)]

    def evidence(self, setup: SearchSetup, slip: Slip) -> str:
        return self._summary(setup.run(slip.point or {})).text

    def _summary(self, run: Run) -> Step:
        everything, pruned = self._totals(run)
        size = counted(everything, "leaf", "leaves") if self.of.endswith("leaves") else counted(everything, "node")
        skipped = tuple(node.name for node in run.trace.skipped)
        how_many = f"{pruned:,} (at or below {listing(skipped)})" if skipped else "none"
        return Step(f"Of {size}, the search skips {how_many}.", skipped)
