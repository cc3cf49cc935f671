"""The nodes that a search arrives at, in order."""

from collections.abc import Iterable
from typing import Literal

from grader.answers.answer_type import Slip
from grader.answers.sequence import Steps
from grader.problems.steps import Step
from grader.symbolic.logic import Truth
from grader.topics.gametree.algorithms.run import Run
from grader.topics.gametree.answers.walks import Walk
from grader.topics.gametree.explanations.cuts import search_steps, why_pruned
from grader.topics.gametree.questions.tabulated import (
    OneAnswer,
)
from grader.topics.gametree.questions.tree_question import (
    require_depth_first,
)
from grader.topics.gametree.setup import SearchSetup


class Visited(OneAnswer[Steps]):
    unit: Literal["leaves", "nodes"] = "leaves"

    def answer_type(self, setup: SearchSetup) -> Walk[Steps]:
        require_depth_first(setup)
        return Walk(setup.scope, setup.tree, leaves_only=self.unit == "leaves")

    def outcome(self, setup: SearchSetup, run: Run) -> Steps:
        return Steps(tuple(node.name for node in run.trace.visited() if node.is_leaf or self.unit == "nodes"))

    def truths(self, setup: SearchSetup, run: Run) -> Iterable[Truth]:
        return map(run.is_visited, run.tree.leaves)

    def is_about_search(self, setup: SearchSetup) -> bool:
        return True

    def prompt(self, setup: SearchSetup) -> str:
        return f"List the {self.unit} that the search visits, in order of arrival."

    def conventions(self, setup: SearchSetup) -> list[str]:
        unit = "List leaves only." if self.unit == "leaves" else "Begin with the root, and list leaves too."
        return [*super().conventions(setup), unit]

    def narrate(self, setup: SearchSetup, run: Run) -> list[Step]:
        return search_steps(run.trace)

    def evidence(self, setup: SearchSetup, slip: Slip) -> str:
        run = setup.run(slip.point or {})
        pruned = [name for name in (slip.given.names if slip.given else ()) if name in run.trace.pruned]
        return why_pruned(run.trace, run.tree[pruned[0]]).text if pruned else ""
