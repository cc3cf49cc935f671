"""The path that one iteration walks down the search tree."""

from contextlib import suppress

from pydantic import Field

from grader import limits
from grader.answers.answer_type import Slip
from grader.errors import GraderError
from grader.problems.steps import Step
from grader.symbolic.cases import Cases
from grader.topics.gametree.algorithms.mcts import Mcts
from grader.topics.gametree.algorithms.run import Run
from grader.topics.gametree.answers.walks import Line, Lines, line_through
from grader.topics.gametree.questions.mcts import AboutMcts
from grader.topics.gametree.questions.tabulated import (
    OneAnswer,
)
from grader.topics.gametree.questions.tree_question import (
    algorithm_of,
)
from grader.topics.gametree.setup import SearchSetup


class Selection(AboutMcts[Cases], OneAnswer[Lines]):
    iteration: int = Field(default=1, ge=1, le=limits.MCTS_ITERATIONS)

    def answer_type(self, setup: SearchSetup) -> Line:
        algorithm_of(setup, Mcts)
        return Line(setup.scope, setup.tree)

    def iterations_drawn(self) -> int:
        return self.iteration

    def _path(self, setup: SearchSetup, run: Run) -> list[str]:
        algorithm = algorithm_of(setup, Mcts)
        return [node.name for node in algorithm.descend(run, algorithm.tallies_after(run, self.iteration - 1))]

    def outcome(self, setup: SearchSetup, run: Run) -> Lines:
        return line_through(self._path(setup, run))

    def prompt(self, setup: SearchSetup) -> str:
        return f"Which nodes does iteration {self.iteration} walk through?"

    def conventions(self, setup: SearchSetup) -> list[str]:
        return [*super().conventions(setup), "List them from the root down to the node where the rollout starts."]

    def evidence(self, setup: SearchSetup, slip: Slip) -> str:
        with suppress(GraderError):  # the results that are given may stop short of this iteration
            return self.story(setup, setup.run(slip.point or {}), self.iteration)[-1].text
        return ""

    def narrate(self, setup: SearchSetup, run: Run) -> list[Step]:
        path = self._path(setup, run)
        last = Step(f"Iteration {self.iteration} walks down {', '.join(path)}.", tuple(path))
        return [*self.story(setup, run, self.iteration - 1), last]
