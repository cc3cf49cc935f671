"""What a drawn tree must be like to be worth handing out."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, TypeVar

from pydantic import AfterValidator, Field

from grader.errors import GraderError, ProblemError
from grader.models import Texts
from grader.problems.problem import Problem
from grader.problems.topic import Requirements
from grader.prose import listing, quoted, suggestion
from grader.topics.gametree.algorithms.algorithm import Algorithm, Pruning
from grader.topics.gametree.algorithms.alphabeta import AlphaBeta
from grader.topics.gametree.algorithms.run import Run
from grader.topics.gametree.misconceptions.catalog import MISCONCEPTIONS, exposes
from grader.topics.gametree.misconceptions.student_searches import NoDeepCuts
from grader.topics.gametree.questions.tree_question import TreeQuestion, kind_of, tree_questions

A = TypeVar("A", bound=Algorithm)


def _known(names: tuple[str, ...]) -> tuple[str, ...]:
    for name in names:
        if name not in MISCONCEPTIONS:
            near = suggestion(name, MISCONCEPTIONS) or f"; choose from {listing(MISCONCEPTIONS, most=99)}"
            raise ValueError(f"{quoted(name)} is not a misconception{near}")
    return names


class TreeRequirements(Requirements):
    pruned: int = Field(default=0, ge=0, description="At least this many leaves are pruned.")
    deep_cut: bool = Field(default=False, description="A cut rests on a bound from above the node's parent.")
    unique_move: bool = Field(default=False, description="The root has one best move.")
    exposes: Annotated[Texts, AfterValidator(_known)] = Field(
        default=(), description="Misconceptions, each of which must lead to a wrong answer."
    )

    def unmet(self, problem: Problem) -> Iterator[str]:
        questions = tree_questions(problem.questions.values())
        if self.unique_move:
            _, run = _first_with(Algorithm, questions, "unique_move", "")
            if not run.tree.chooses(run.tree.root):
                raise ProblemError("the root does not choose", "unique_move")
            if len(run.best_children(run.tree.root, any_tie=True)) > 1:
                yield "unique_move"
        if self.pruned:
            _, run = _first_with(Pruning, questions, "pruned", "prunes, and ")
            if run.trace.pruned_census().leaves < self.pruned:
                yield "pruned"
        if self.deep_cut:
            algorithm, run = _first_with(AlphaBeta, questions, "deep_cut", "uses alphabeta, and ")
            if run.trace.pruned == NoDeepCuts(algorithm)(run).pruned:
                yield "deep_cut"
        for name in self.exposes:
            if not any(_exposes(question, name) for question in questions):
                yield f"exposes {name}"


def _first_with(family: type[A], questions: list[TreeQuestion], requirement: str, needs: str) -> tuple[A, Run]:
    """The search of the first question with an algorithm of that family."""
    for setup in (question.setup for question in questions):
        if isinstance(setup.algorithm, family) and not setup.space.variables:
            return setup.algorithm, setup.run({})
    raise ProblemError(f"{requirement} needs a question that {needs}has no free parameter or unknown", requirement)


def _exposes(question: TreeQuestion, misconception: str) -> bool:
    """Only a question about the outcome of one search counts. Another rule would change the trees of stored seeds."""
    with suppress(GraderError):
        return not kind_of(question).usual_slips and exposes(question, misconception)
    return False
