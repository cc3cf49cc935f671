"""The move that is played when Monte Carlo tree search stops."""

from typing import Literal

from pydantic import Field

from grader import limits
from grader.answers.answer_type import Slip
from grader.errors import ProblemError
from grader.problems.steps import Step
from grader.prose import counted, listing
from grader.symbolic.cases import Cases
from grader.symbolic.printer import show
from grader.topics.gametree.algorithms.mcts import Mcts, Tally
from grader.topics.gametree.algorithms.run import Run
from grader.topics.gametree.answers.nodes import Child, Tied
from grader.topics.gametree.questions.mcts import AboutMcts
from grader.topics.gametree.questions.move import chooser
from grader.topics.gametree.questions.tabulated import (
    OneAnswer,
)
from grader.topics.gametree.questions.tree_question import (
    algorithm_of,
)
from grader.topics.gametree.setup import SearchSetup


class FinalMove(AboutMcts[Cases], OneAnswer[Tied]):
    iterations: int = Field(default=0, ge=0, le=limits.MCTS_ITERATIONS)
    by: Literal["visits", "mean"] = "visits"

    def answer_type(self, setup: SearchSetup) -> Child:
        algorithm_of(setup, Mcts)
        chooser(setup, None)
        return Child(setup.scope, setup.tree, setup.searched.root)

    def iterations_drawn(self) -> int:
        return self.iterations

    def _visited(self, setup: SearchSetup, run: Run) -> dict[str, Tally]:
        algorithm = algorithm_of(setup, Mcts)
        tallies = algorithm.tallies_after(run, self.iterations)
        names = (child.name for child in algorithm.rivals(run, run.tree.root))
        if not (visited := {name: tallies[name] for name in names if tallies.get(name, Tally()).visits}):
            raise ProblemError('no child of the root has a visit yet; set "iterations"')
        return visited

    def outcome(self, setup: SearchSetup, run: Run) -> Tied:
        liking = algorithm_of(setup, Mcts).liking
        scores = {
            name: tally.visits if self.by == "visits" else liking(run.tree.root, tally)
            for name, tally in self._visited(setup, run).items()
        }
        top = max(scores.values())
        best = tuple(name for name, score in scores.items() if score >= top)
        return Tied(best if setup.ties is None else best[:1])

    def prompt(self, setup: SearchSetup) -> str:
        when = f" after {counted(self.iterations, 'iteration')}" if self.iterations else ""
        return f"Which move is played if the search stops{when or ' now'}?"

    def conventions(self, setup: SearchSetup) -> list[str]:
        best = "most visits" if self.by == "visits" else "best utility for the player at the root"
        tied = "" if setup.ties else "; if several tie, any is right"
        return [*super().conventions(setup), f"The move played is the child with the {best}{tied}."]

    def narrate(self, setup: SearchSetup, run: Run) -> list[Step]:
        visited = self._visited(setup, run)
        tallies = (f"{name} {show(total)}/{visits}" for name, (total, visits) in visited.items())
        return [
            *self.story(setup, run, self.iterations),
            Step(f"The root's children end at {listing(tallies)}.", tuple(visited)),
        ]

    def evidence(self, setup: SearchSetup, slip: Slip) -> str:
        return self.narrate(setup, setup.run(slip.point or {}))[-1].text
