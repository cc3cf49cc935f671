"""What can be had from a problem set alone: its key, its template and its schemas."""

import os
from typing import Any, Literal

from grader.errors import GraderError
from grader.spec.sets import ProblemSet, load
from grader.spec.variants import for_student

SetLike = ProblemSet | str | os.PathLike[str]


def as_set(problem_set: SetLike) -> ProblemSet:
    return problem_set if isinstance(problem_set, ProblemSet) else load(problem_set)


def variant(problem_set: SetLike, student: str | None) -> ProblemSet:
    """The set with the graded trees of the student or team with this id; for None, the set as it loads."""
    return as_set(problem_set) if student is None else for_student(as_set(problem_set), student)


def solve(problem_set: SetLike) -> dict[str, Any]:
    """A submission that earns full marks on all that is computed."""
    problems = (loaded := as_set(problem_set)).problems
    return {
        "students": [],
        **_identity(loaded),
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
    problems = (loaded := as_set(problem_set)).problems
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
        **_identity(loaded),
    }


def schema(kind: Literal["problem", "set", "submission"], problem_set: SetLike | None = None) -> dict[str, Any]:
    """The JSON Schema of a problem file, of `set.yaml`, or of one set's submissions."""
    from grader.spec import schemas

    if (kind == "submission") != (problem_set is not None) or kind not in ("problem", "set", "submission"):
        raise GraderError('the schemas are "problem", "set", and "submission" with a problem set')
    if problem_set is not None:
        return schemas.submission_schema(as_set(problem_set))
    return schemas.problem_schema() if kind == "problem" else schemas.settings_schema()


def _identity(problem_set: ProblemSet) -> dict[str, Any]:
    fingerprints = {id: problem.fingerprint for id, problem in problem_set.problems.items()}
    return {"fingerprints": fingerprints} | ({"variant": problem_set.variant} if problem_set.variant else {})
