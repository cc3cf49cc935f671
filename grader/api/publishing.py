"""What a TA publishes beside the sheet: worked solutions, and JSON Schemas."""

from typing import Literal

from grader.api.problems import SetLike, as_set
from grader.errors import GraderError
from grader.json_types import JsonObject
from grader.problems.schema import problem_schema
from grader.reports.solution import as_markdown, as_plain_text
from grader.reports.solution_page import solution_page
from grader.sets.schemas import settings_schema, submission_schema

SchemaKind = Literal["problem", "set", "submission"]


def solution(problem_set: SetLike, markdown: bool = False, *, html: bool = False) -> str:
    """The key with worked steps, as text, as Markdown or as a page."""
    if html:
        return solution_page(as_set(problem_set))
    return (as_markdown if markdown else as_plain_text)(as_set(problem_set))


def schema(kind: SchemaKind, problem_set: SetLike | None = None) -> JsonObject:
    """The JSON Schema of a problem file, of `set.yaml`, or of one set's submissions."""
    if (kind == "submission") != (problem_set is not None) or kind not in ("problem", "set", "submission"):
        raise GraderError('the schemas are "problem", "set", and "submission" with a problem set')
    if problem_set is not None:
        return submission_schema(as_set(problem_set))
    return problem_schema() if kind == "problem" else settings_schema()
