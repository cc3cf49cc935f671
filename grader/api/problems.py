"""What can be had from a problem set alone: its key, its template and its schemas."""

import os
from typing import Any, Literal

from grader.errors import GraderError
from grader.spec.sets import ProblemSet, load

SetLike = ProblemSet | str | os.PathLike[str]


def as_set(problem_set: SetLike) -> ProblemSet:
    return problem_set if isinstance(problem_set, ProblemSet) else load(problem_set)


def solve(problem_set: SetLike) -> dict[str, Any]:
    """A submission that earns full marks on all that is computed."""
    problems = as_set(problem_set).problems
    return {
        "students": [],
        "fingerprints": {id: problem.fingerprint for id, problem in problems.items()},
        "answers": {
            id: {task.id: task.answer for task in problem.questions.values()} for id, problem in problems.items()
        },
    }


def solution(problem_set: SetLike, markdown: bool = False) -> str:
    """The key with worked steps, as text or Markdown."""
    from grader.report.solution import as_markdown, as_plain_text

    return (as_markdown if markdown else as_plain_text)(as_set(problem_set))


def template(problem_set: SetLike) -> dict[str, Any]:
    """A blank submission. Its "questions" hold the wording, for the student's eyes only."""
    problems = as_set(problem_set).problems
    return {
        "students": [],
        "answers": {
            id: {task.id: task.shape.blank() for task in problem.questions.values()} for id, problem in problems.items()
        },
        "questions": {
            id: {
                "title": problem.title,
                "about": " ".join([*(problem.text or "").split(), *problem.conventions]),
                "asked": {task.id: task.instructions for task in problem.questions.values()},
            }
            for id, problem in problems.items()
        },
        "fingerprints": {id: problem.fingerprint for id, problem in problems.items()},
    }


def schema(kind: Literal["problem", "set", "submission"], problem_set: SetLike | None = None) -> dict[str, Any]:
    """The JSON Schema of a problem file, of `set.yaml`, or of one set's submissions."""
    from grader.spec import schemas

    if (kind == "submission") != (problem_set is not None) or kind not in ("problem", "set", "submission"):
        raise GraderError('the schemas are "problem", "set", and "submission" with a problem set')
    if problem_set is not None:
        return schemas.submission_schema(as_set(problem_set))
    return schemas.problem_schema() if kind == "problem" else schemas.settings_schema()
