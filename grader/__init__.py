"""An autograder for game-tree homework. The names below are its public API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from grader.api.drawing import picture as picture
    from grader.api.gradescope import gradescope as gradescope
    from grader.api.grading import check as check
    from grader.api.grading import grade as grade
    from grader.api.problems import schema as schema
    from grader.api.problems import solution as solution
    from grader.api.problems import solve as solve
    from grader.api.problems import template as template
    from grader.api.problems import variant as variant
    from grader.api.starter import new as new
    from grader.api.validation import validate as validate
    from grader.errors import GraderError as GraderError
    from grader.errors import InvalidSet as InvalidSet
    from grader.spec.sets import ProblemSet as ProblemSet
    from grader.spec.sets import load as load
    from grader.web.handout import handout as handout

# Each is imported on first use, so that a command starts with only what it needs.
_MODULES = {
    "api.drawing": ["picture"],
    "api.gradescope": ["gradescope"],
    "api.grading": ["check", "grade"],
    "api.problems": ["schema", "solution", "solve", "template", "variant"],
    "api.starter": ["new"],
    "api.validation": ["validate"],
    "errors": ["GraderError", "InvalidSet"],
    "spec.sets": ["ProblemSet", "load"],
    "web.handout": ["handout"],
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'grader' has no attribute {name!r}")
    return getattr(import_module(f"grader.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(_HOMES)
