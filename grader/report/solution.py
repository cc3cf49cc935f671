"""Worked solutions that a TA could publish."""

import re
import textwrap
from collections.abc import Iterator

from grader.draw.text import tree_with_values
from grader.errors import GraderError
from grader.questions.task import Task
from grader.spec.sets import ProblemSet

WIDTH = 100


def as_plain_text(problem_set: ProblemSet) -> str:
    lines: list[str] = []
    for problem in problem_set.problems.values():
        heading = f"{problem.title} ({problem.id})" if problem.title != problem.id else problem.id
        lines += [heading, "=" * len(heading), *_wrapped(" ".join([problem.text or "", *problem.conventions]), ""), ""]
        if tree := tree_with_values(problem):
            lines += [*tree, ""]
        for task in problem.questions.values():
            lines += [f"{task.id}  ({_points(task)})", *_wrapped(task.wording, "  ")]
            for step in _steps(task):
                lines += _wrapped(step, "      " if step.startswith("  ") else "    ", hanging="  ")
            key = task.shown_key
            lines += ["  Answer:", textwrap.indent(key, "    "), ""] if "\n" in key else [f"  Answer: {key}", ""]
    return "\n".join(lines)


def as_markdown(problem_set: ProblemSet) -> str:
    blocks = [f"# {_escaped(problem_set.title)}: solutions"]
    for problem in problem_set.problems.values():
        blocks += [
            f"## {_escaped(problem.title)}",
            (problem.text or "").strip(),
            _escaped(" ".join(problem.conventions)),
            textwrap.indent("\n".join(tree_with_values(problem)), "    "),
        ]
        for task in problem.questions.values():
            prompt = task.prompt if task.question.text else _escaped(task.prompt)
            steps = [f"{'  ' * step.startswith('  ')}- {_escaped(step.strip())}" for step in _steps(task)]
            key = task.shown_key
            blocks += [
                f"### {_escaped(task.id)} ({_points(task)})",
                prompt,
                _escaped(task.wording[len(task.prompt) :].strip()),
            ]
            blocks += [
                "\n".join(steps),
                "**Answer:**" + (f"\n\n{textwrap.indent(key, '    ')}" if "\n" in key else f" {_escaped(key)}"),
            ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _points(task: Task) -> str:
    return task.shown_points + ", void" * task.void


def _steps(task: Task) -> list[str]:
    try:
        return task.steps()
    except GraderError as error:
        return [f"There are no worked steps, as {error}."]


def _wrapped(text: str, indent: str, hanging: str = "") -> Iterator[str]:
    yield from textwrap.wrap(
        " ".join(text.split()), WIDTH, initial_indent=indent, subsequent_indent=indent + hanging, break_on_hyphens=False
    )


def _escaped(text: str) -> str:
    return re.sub(
        r"[\\`*\[\]$]|<(?=\S)(?!=)|(?<![^\W_])_|_(?![^\W_])|&(?=\w)|^[#>+-]", r"\\\g<0>", " ".join(text.split())
    )
