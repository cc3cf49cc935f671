"""The search tree's totals and visits after the last backup."""

from pydantic import Field

from grader import limits
from grader.answers.shape import Path, Shape, Slip
from grader.answers.table import Entries
from grader.prose import counted, listing
from grader.questions.carrying import Beliefs, Carry, numbers_at
from grader.questions.follow_mcts import CountsFollower
from grader.questions.kinds.mcts import AboutTallies, Fields, tally_entries, tally_table
from grader.questions.question import algorithm_of
from grader.questions.scene import Scene
from grader.questions.tabulated import Outcome, tabulate
from grader.search.mcts import Mcts
from grader.search.run import Run


class Counts(AboutTallies):
    iterations: int = Field(default=1, ge=1, le=limits.MCTS_ITERATIONS)
    fields: Fields = ("total", "visits")

    def shape(self, scene: Scene) -> Shape:
        return tally_table(scene, self.fields, self.iterations)

    def outcome(self, scene: Scene, run: Run) -> Outcome:
        tallies = algorithm_of(scene, Mcts).tallies_after(run, self.iterations)
        return tally_entries(run, dict(reversed(list(tallies.items()))), self.fields)

    def prompt(self, scene: Scene) -> str:
        iterations = counted(self.iterations, "iteration")
        return f"After {iterations}, give the {listing(self.fields)} of every node in the search tree."

    def conventions(self, scene: Scene) -> list[str]:
        return [
            *super().conventions(scene),
            "A total is the sum of a node's results, or its wins. Leave a node blank if it has no visits.",
        ]

    def narrate(self, scene: Scene, run: Run) -> list[str]:
        return self.story(scene, run, self.iterations)

    def evidence(self, scene: Scene, slip: Slip) -> str:
        steps = algorithm_of(scene, Mcts).iterations(scene.run(slip.point or {}), self.iterations)
        numbers = [n for n, step in enumerate(steps, 1) if any((node.name,) == slip.path[:1] for node in step.path)]
        return f"The iterations that pass through {slip.path[0]}: {listing(numbers) or 'none'}." if slip.path else ""

    def is_reading(self, scene: Scene, path: Path) -> bool:
        return bool(path[1] == self.main_field)

    def followed(self, scene: Scene, answer: Entries, beliefs: Beliefs, carry: Carry) -> Entries | None:
        def outcome(run: Run) -> Outcome:
            follower = CountsFollower(run, algorithm_of(scene, Mcts), numbers_at(answer, run.env), self.iterations)
            slips = {(name, self.main_field) for name in follower.wrong_results}
            slips |= {(name, "visits") for name in follower.wrong_selections}
            return {
                path: due for path, due in tally_entries(run, follower.due, self.fields).items() if path not in slips
            }

        return tabulate(scene, outcome, checked=False) if carry.slips else None
