"""The search tree's totals and visits after the last backup."""

from pydantic import Field

from grader import limits
from grader.answers.answer_type import Path, Slip
from grader.answers.table import Entries
from grader.problems.carrying import Beliefs, Carry, numbers_at
from grader.problems.steps import Step
from grader.prose import counted, listing
from grader.topics.gametree.algorithms.mcts import Mcts
from grader.topics.gametree.algorithms.run import Run
from grader.topics.gametree.answers.node_table import NodeTable
from grader.topics.gametree.follow_through.mcts import CountsFollower
from grader.topics.gametree.questions.mcts import AboutTallies, Fields, tally_entries, tally_table
from grader.topics.gametree.questions.tabulated import (
    Outcome,
    tabulate,
)
from grader.topics.gametree.questions.tree_question import (
    algorithm_of,
)
from grader.topics.gametree.setup import SearchSetup


class Counts(AboutTallies):
    iterations: int = Field(default=1, ge=1, le=limits.MCTS_ITERATIONS)
    fields: Fields = ("total", "visits")

    def answer_type(self, setup: SearchSetup) -> NodeTable:
        return tally_table(setup, self.fields, self.iterations)

    def iterations_drawn(self) -> int:
        return self.iterations

    def outcome(self, setup: SearchSetup, run: Run) -> Outcome:
        tallies = algorithm_of(setup, Mcts).tallies_after(run, self.iterations)
        return tally_entries(setup, dict(reversed(list(tallies.items()))), self.fields)

    def prompt(self, setup: SearchSetup) -> str:
        iterations = counted(self.iterations, "iteration")
        return f"After {iterations}, give the {listing(self.fields)} of every node in the search tree."

    def conventions(self, setup: SearchSetup) -> list[str]:
        return [
            *super().conventions(setup),
            "A total is the sum of a node's results, or its wins. Leave a node blank if it has no visits.",
        ]

    def narrate(self, setup: SearchSetup, run: Run) -> list[Step]:
        return self.story(setup, run, self.iterations)

    def evidence(self, setup: SearchSetup, slip: Slip) -> str:
        steps = algorithm_of(setup, Mcts).iterations(setup.run(slip.point or {}), self.iterations)
        numbers = [n for n, step in enumerate(steps, 1) if any((node.name,) == slip.path[:1] for node in step.path)]
        if not slip.path:
            return ""
        story = self.story(setup, setup.run(slip.point or {}), self.iterations)
        told = [story[number - 1].text for number in numbers[-2:]]
        return " ".join([f"The iterations that pass through {slip.path[0]}: {listing(numbers) or 'none'}.", *told])

    def is_reading(self, setup: SearchSetup, path: Path) -> bool:
        return bool(path[1] == self.main_field)

    def followed(self, setup: SearchSetup, answer: Entries, beliefs: Beliefs, carry: Carry) -> Entries | None:
        def outcome(run: Run) -> Outcome:
            follower = CountsFollower(run, algorithm_of(setup, Mcts), numbers_at(answer, run.env), self.iterations)
            slips = {(name, self.main_field) for name in follower.wrong_results}
            slips |= {(name, "visits") for name in follower.wrong_selections}
            return {
                path: due for path, due in tally_entries(setup, follower.due, self.fields).items() if path not in slips
            }

        return tabulate(setup, outcome, checked=False) if carry.slips else None
