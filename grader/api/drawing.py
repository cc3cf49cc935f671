"""A picture of one problem."""

from collections.abc import Mapping
from typing import Literal

from grader.api.problems import SetLike, as_set
from grader.draw.markings import BARE
from grader.draw.outline import outline_of
from grader.draw.picture import picture_of, room_for
from grader.draw.solved import solved_markings
from grader.draw.svg import as_svg
from grader.draw.tikz import as_document
from grader.errors import GraderError
from grader.exact.numbers import tidy
from grader.exact.parser import parse_number
from grader.prose import listing, quoted
from grader.questions.problem import Problem
from grader.questions.task import Task


def picture(
    problem_set: SetLike,
    problem: str | None = None,
    *,
    format: Literal["svg", "latex"] = "svg",
    solution: bool = False,
    question: str | None = None,
    iteration: int | None = None,
    at: Mapping[str, object] | None = None,
) -> str:
    """The bare tree, or with `solution` the search of one question, with the parameters' values `at`."""
    if format not in ("svg", "latex"):
        raise GraderError(f'the formats are "svg" and "latex", not {quoted(format)}')
    if not solution and (question or iteration or at):
        raise GraderError("a question, an iteration or values are for drawing a solution; ask for the solution too")
    chosen = _problem(as_set(problem_set).problems, problem)
    task = _task(chosen, question) if solution else None
    outline, frames = outline_of(chosen.as_asked_in(task) if task else chosen, solved=solution), [BARE]
    if task:
        point = {name: tidy(parse_number(str(value))) for name, value in (at or {}).items()}
        frames = solved_markings(task, outline, point)
    if iteration is not None:
        if not 1 <= iteration <= len(frames):
            raise GraderError(f"there is no iteration {iteration}; the last of this question is {len(frames)}")
        frames = [frames[iteration - 1]]
    room = room_for(frames)
    pictures = [picture_of(outline, markings, room) for markings in frames]
    return as_svg(pictures, chosen.title) + "\n" if format == "svg" else as_document(pictures)


def _problem(problems: Mapping[str, Problem], id: str | None) -> Problem:
    if id not in problems and (id is not None or len(problems) > 1):
        raise GraderError(f"name one of the set's problems: {listing(problems, 'or')}")
    problem = problems[id or next(iter(problems))]
    if problem.tree is None:
        raise GraderError(f"problem {problem.id} has no tree to draw")
    return problem


def _task(problem: Problem, id: str | None) -> Task:
    """By default the first question about a search, as that shows the most."""
    tasks = {task.id: task for task in problem.questions.values() if task.question.needs_tree}
    if not tasks:
        raise GraderError(f"no question of {problem.id} is solved on its tree")
    if id is None:
        return max(tasks.values(), key=lambda task: task.question.is_about_search(task.scene))
    if id not in tasks:
        raise GraderError(f"{quoted(id)} is not a question about the tree; choose {listing(tasks, 'or')}")
    return tasks[id]
