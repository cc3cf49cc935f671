"""Worked solutions that a TA could publish."""

import re
import textwrap
from collections.abc import Iterator

from grader.problems.question import SomeQuestion
from grader.sets.problem_set import ProblemSet

WIDTH = 100


def as_plain_text(problem_set: ProblemSet) -> str:
    lines: list[str] = []
    for problem in problem_set.problems.values():
        heading = f"{problem.title} ({problem.id})" if problem.title != problem.id else problem.id
        lines += [heading, "=" * len(heading), *_wrapped(" ".join([problem.text or "", *problem.conventions]), ""), ""]
        if picture := problem.drawing.solved_in_terminal():
            lines += [*picture, ""]
        for question in problem.questions.values():
            lines += [f"{question.id}  ({_points(question)})", *_wrapped(question.wording, "  ")]
            for step in question.steps():
                lines += _wrapped(step.text, "      " if step.is_nested else "    ", hanging="  ")
            key = question.shown_key
            lines += ["  Answer:", textwrap.indent(key, "    "), ""] if "\n" in key else [f"  Answer: {key}", ""]
    return "\n".join(lines)


def as_markdown(problem_set: ProblemSet) -> str:
    blocks = [f"# {_escaped(problem_set.title)}: solutions"]
    for problem in problem_set.problems.values():
        blocks += [
            f"## {_escaped(problem.title)}",
            (problem.text or "").strip(),
            _escaped(" ".join(problem.conventions)),
            textwrap.indent("\n".join(problem.drawing.solved_in_terminal()), "    "),
        ]
        for question in problem.questions.values():
            prompt = question.prompt if question.kind.text else _escaped(question.prompt)
            steps = [f"{'  ' if step.is_nested else ''}- {_escaped(step.text)}" for step in question.steps()]
            key = question.shown_key
            blocks += [
                f"### {_escaped(question.id)} ({_points(question)})",
                prompt,
                _escaped(" ".join(question.small_print)),
            ]
            blocks += [
                "\n".join(steps),
                "**Answer:**" + (f"\n\n{textwrap.indent(key, '    ')}" if "\n" in key else f" {_escaped(key)}"),
            ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _points(question: SomeQuestion) -> str:
    return f"{question.shown_points}, void" if question.void else question.shown_points


def _wrapped(text: str, indent: str, hanging: str = "") -> Iterator[str]:
    yield from textwrap.wrap(
        " ".join(text.split()), WIDTH, initial_indent=indent, subsequent_indent=indent + hanging, break_on_hyphens=False
    )


def _escaped(text: str) -> str:
    return re.sub(
        r"[\\`*\[\]$]|<(?=\S)(?!=)|(?<![^\W_])_|_(?![^\W_])|&(?=\w)|^[#>+-]", r"\\\g<0>", " ".join(text.split())
    )
