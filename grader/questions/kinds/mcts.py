"""The result and the search tree after each iteration of Monte Carlo tree search."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Field

from grader import limits
from grader.answers.iterations import Iterations
from grader.answers.shape import Path, Shape, Slip
from grader.answers.table import Entries, Table, number_table
from grader.exact.cases import value_at
from grader.exact.logic import Scalar, Symbolic, product
from grader.exact.numbers import stands_for
from grader.exact.printer import show
from grader.games.tree import census
from grader.models import as_list
from grader.prose import counted, listing
from grader.questions.question import Beliefs, algorithm_of, tie_rule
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


class Iterate(AboutMcts):
    iterations: int = Field(ge=1, le=limits.MCTS_ITERATIONS)
    fields: Fields = ("utility", "visits")

    is_table: ClassVar[bool] = True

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

    def followed(self, scene: Scene, answer: Entries, beliefs: Beliefs) -> Entries:
        algorithm = algorithm_of(scene, Mcts)

        def outcome(run: Run) -> Outcome:
            given: dict[int, dict[Path, Scalar]] = {number: {} for number in range(1, self.iterations + 1)}
            for path, cases in answer.items():
                given[path[0]] |= {path[1:]: value[0]} if (value := value_at(cases, run.env)) else {}
            entries: dict[Path, Any] = {}
            tallies = algorithm.first_tallies(run.tree)
            for number, written in given.items():
                step = algorithm.iterate(run, tallies, number - 1, written.get(("result",)))
                entries |= self._entries(run, number, step)
                tallies = _as_written(run.tree.root.name, step.tallies, written)
            return entries

        return tabulate(scene, outcome, checked=False)


def _as_written(root: str, due: Tallies, written: Mapping[Path, Scalar]) -> Tallies:
    """The student's search tree, exact wherever they rounded fairly."""
    names = dict.fromkeys(path[0] for path in written if len(path) == 2)
    if not names:
        return due
    tallies = {root: due[root]}
    for name in names:
        total, visits = due.get(name, Tally())
        stated = written.get((name, "visits"), visits)
        if isinstance(stated, int) and stated > 0:
            mean = product(total, Fraction(1, visits or 1))
            utility = written.get((name, "utility"), mean)
            if not isinstance(utility, Symbolic) and not isinstance(mean, Symbolic) and stands_for(utility, mean):
                utility = mean
            tallies[name] = Tally(written.get((name, "total"), product(utility, stated)), stated)
    return tallies
