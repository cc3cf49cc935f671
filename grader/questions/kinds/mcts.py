"""The result and the search tree after each iteration of Monte Carlo tree search."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Field

from grader import limits
from grader.answers.iterations import Iterations
from grader.answers.quantity import Quantity
from grader.answers.shape import Path, Shape, Slip
from grader.answers.table import Entries, Table, number_table
from grader.exact.cases import Cases, always
from grader.exact.logic import Scalar, quotient
from grader.exact.printer import show
from grader.games.tree import census
from grader.models import as_list
from grader.prose import counted, listing
from grader.questions.carrying import Beliefs, Carry, numbers_at
from grader.questions.follow_mcts import followed_iterations
from grader.questions.question import algorithm_of, tie_rule
from grader.questions.scene import Scene
from grader.questions.tabulated import Outcome, Tabulated, require_table_size, tabulate
from grader.search.mcts import Iteration, Mcts, Tallies, Tally
from grader.search.run import Run

Fields = Annotated[tuple[Literal["utility", "total", "visits"], ...], BeforeValidator(as_list), Field(min_length=1)]


class AboutMcts(Tabulated):
    def is_about_search(self, scene: Scene) -> bool:
        return True

    def conventions(self, scene: Scene) -> list[str]:
        return [*super().conventions(scene), tie_rule(scene)]

    def story(self, scene: Scene, run: Run, count: int) -> list[str]:
        steps = algorithm_of(scene, Mcts).iterations(run, count)
        return [f"Iteration {number} {told(step)}" for number, step in enumerate(steps, 1)]


def told(step: Iteration) -> str:
    tallies = (
        f"{node.name} {show(step.tallies[node.name].total)}/{step.tallies[node.name].visits}" for node in step.path
    )
    return (
        f"walks down {', '.join(node.name for node in step.path)} and gets {show(step.result)}. "
        f"Totals/visits become {listing(tallies)}."
    )


def tally_table(scene: Scene, fields: Sequence[str], iterations: int) -> Table:
    """Offers every node; in a large tree, every node that so many iterations could reach."""
    start = algorithm_of(scene, Mcts).first_tallies(scene.searched)
    is_large = census(scene.searched.root).nodes > limits.TABLE_ENTRIES
    depth = max(len(scene.searched.path_to(name)) for name in start) + iterations if is_large else limits.TREE_DEPTH + 1
    names, level = [], [scene.searched.root]
    for _ in range(depth):
        names += [node.name for node in level]
        level = [child for node in level for child in node.children]
    return number_table(scene.scope, scene.tree, names, list(dict.fromkeys(fields)))


def tally_entries(run: Run, tallies: Tallies, fields: Sequence[str]) -> dict[Path, tuple[Scalar]]:
    return {
        (name, field): (run.habits.written_utility(*tally) if field == "utility" else getattr(tally, field),)
        for name, tally in tallies.items()
        if tally.visits
        for field in fields
    }


class AboutTallies(AboutMcts):
    """Asks for a table of the search tree."""

    fields: Fields

    is_table: ClassVar[bool] = True

    @property
    def main_field(self) -> str:
        """The one that tells most of the results."""
        return next(field for field in ("total", "utility", "visits") if field in self.fields)

    def is_given(self, scene: Scene, path: Path, entry: Cases) -> bool:
        """Visits mostly follow from the shape of the tree, and a node of the start may never change."""
        name, field = path
        if field == "visits":
            return self.main_field != "visits" or name == scene.tree.root.name
        start = algorithm_of(scene, Mcts).first_tallies(scene.tree).get(name, Tally())
        if not start.visits:
            return False
        stated = quotient(*start) if field == "utility" else start.total
        return Quantity(scene.scope).matches_whole(always((stated,)), entry)

    def may_need_rounding(self, scene: Scene) -> bool:
        return "utility" in self.fields or scene.has_fractions


class Iterate(AboutTallies):
    iterations: int = Field(ge=1, le=limits.MCTS_ITERATIONS)
    fields: Fields = ("utility", "visits")

    readings_stand_alone: ClassVar[bool] = True

    def shape(self, scene: Scene) -> Shape:
        return Iterations(tally_table(scene, self.fields, self.iterations), self.iterations)

    def outcome(self, scene: Scene, run: Run) -> Outcome:
        entries: dict[Path, Any] = {}
        for number, step in enumerate(algorithm_of(scene, Mcts).iterations(run, self.iterations), 1):
            entries |= self._entries(run, number, step)
            require_table_size(len(entries))
        return entries

    def _entries(self, run: Run, number: int, step: Iteration) -> dict[Path, tuple[Scalar]]:
        """In the order of the work: the result, then its way back up."""
        tallies = {node.name: step.tallies[node.name] for node in step.path[::-1]} | dict(step.tallies)
        below = {(number, *path): entry for path, entry in tally_entries(run, tallies, self.fields).items()}
        return {(number, "result"): (step.result,), **below}

    def prompt(self, scene: Scene) -> str:
        return (
            f"Run {counted(self.iterations, 'iteration')}. For each, give its result, and then the "
            f"{listing(self.fields)} of every node in the search tree."
        )

    def conventions(self, scene: Scene) -> list[str]:
        return [*super().conventions(scene), "Leave a node blank while it has no visits."]

    def narrate(self, scene: Scene, run: Run) -> list[str]:
        return self.story(scene, run, self.iterations)

    def evidence(self, scene: Scene, slip: Slip) -> str:
        return self.story(scene, scene.run(slip.point or {}), slip.path[0])[-1] if slip.path else ""

    def is_reading(self, scene: Scene, path: Path) -> bool:
        """A result; where the question gives those, what they make of the root."""
        if algorithm_of(scene, Mcts).results is None:
            return path[1:] == ("result",)
        return path[1:] == (scene.tree.root.name, self.main_field)

    def is_given(self, scene: Scene, path: Path, entry: Cases) -> bool:
        if path[1:] == ("result",):
            return algorithm_of(scene, Mcts).results is not None
        return super().is_given(scene, path[1:], entry)

    def followed(self, scene: Scene, answer: Entries, beliefs: Beliefs, carry: Carry) -> Entries:
        def outcome(run: Run) -> Outcome:
            tables: list[dict[Path, Scalar]] = [{} for _ in range(self.iterations)]
            for path, number in numbers_at(answer, run.env).items():
                tables[path[0] - 1][path[1:]] = number
            entries: dict[Path, Any] = {}
            steps = followed_iterations(run, algorithm_of(scene, Mcts), tables, carry)
            for number, (step, has_strayed) in enumerate(steps, 1):
                entries |= self._entries(run, number, step)
                if has_strayed:  # one entry pays for the wrong selection
                    del entries[number, step.path[-1].name, self.fields[-1]]
            return entries

        return tabulate(scene, outcome, checked=False)
