"""What a drawn tree must be like to be worth handing out."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated

from pydantic import AfterValidator, Field

from grader.errors import GraderError, Misstated
from grader.models import Model, Texts
from grader.prose import listing, quoted, suggestion
from grader.questions.diagnosis import changes_key
from grader.questions.habits import NoDeepCuts
from grader.questions.misconceptions import MISCONCEPTIONS
from grader.questions.problem import Problem
from grader.questions.task import Task
from grader.search.alphabeta import AlphaBeta
from grader.search.run import Algorithm, Run


def _known(names: tuple[str, ...]) -> tuple[str, ...]:
    for name in names:
        if name not in MISCONCEPTIONS:
            near = suggestion(name, MISCONCEPTIONS) or f"; choose from {listing(MISCONCEPTIONS, most=99)}"
            raise ValueError(f"{quoted(name)} is not a misconception{near}")
    return names


class Requirements(Model):
    distinct: bool = Field(default=False, description="No two drawn numbers are equal.")
    pruned: int = Field(default=0, ge=0, description="At least this many leaves are pruned.")
    deep_cut: bool = Field(default=False, description="A cut rests on a bound from above the node's parent.")
    unique_move: bool = Field(default=False, description="The root has one best move.")
    exposes: Annotated[Texts, AfterValidator(_known)] = Field(
        default=(), description="Misconceptions, each of which must lead to a wrong answer."
    )

    def unmet(self, problem: Problem) -> Iterator[str]:
        """Raises Misstated where a requirement does not apply to the problem."""
        tasks = [task for task in problem.questions.values() if task.question.needs_tree]
        if self.unique_move:
            run = _run(tasks, "unique_move", Algorithm)
            if not run.tree.chooses(run.tree.root):
                raise Misstated("the root does not choose", "unique_move")
            if len(run.best_children(run.tree.root, any_tie=True)) > 1:
                yield "unique_move"
        if self.pruned and _run(tasks, "pruned", None).search.pruned_census().leaves < self.pruned:
            yield "pruned"
        if self.deep_cut:
            run = _run(tasks, "deep_cut", AlphaBeta)
            if run.search.pruned == run.with_habits(NoDeepCuts()).search.pruned:
                yield "deep_cut"
        yield from (f"exposes {name}" for name in self.exposes if not any(_exposes(task, name) for task in tasks))


def _run(tasks: list[Task], requirement: str, kind: type[Algorithm] | None) -> Run:
    """Of the first question with that kind of algorithm; None stands for any that prunes."""
    for task in tasks:
        algorithm = task.scene.algorithm
        if not task.scene.space.variables and (isinstance(algorithm, kind) if kind else algorithm.prunes):
            return task.scene.run({})
    needs = {AlphaBeta: "uses alphabeta, and ", None: "prunes, and "}.get(kind, "")  # type: ignore[arg-type]
    raise Misstated(f"{requirement} needs a question that {needs}has no free parameter or unknown", requirement)


def _exposes(task: Task, misconception: str) -> bool:
    with suppress(GraderError):
        return task.question.is_diagnosed and changes_key(task, MISCONCEPTIONS[misconception])
    return False
