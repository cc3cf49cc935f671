r"""LaTeX between double quotes, where YAML reads the \a of "\alpha" as a control character."""

import re
from collections.abc import Iterator

import yaml

from grader.errors import Fault
from grader.problems.document import USE_SINGLE_QUOTES, Document
from grader.symbolic.latex import COMMANDS

_LETTERS = dict(zip("\a\b\t\n\v\f\r\x1b\0\x85\u2028\u2029", "abtnvfre0NLP", strict=True))
_ESCAPE = re.compile(f"([{''.join(_LETTERS)}])([A-Za-z]*)")
_MATH = re.compile(r"\$[^$\s][^$]*\$|\$[\t\n\r][^$]*\$")


def escape_faults(document: Document) -> Iterator[Fault]:
    if "\\" not in document.text:
        return
    for node in document.scalars():
        if node.style == '"' and (command := _swallowed_command(node)):
            message = f"between double quotes, YAML reads the start of \\{command} as a control character"
            yield document.fault_at(node.start_mark, f"{message}. {USE_SINGLE_QUOTES}")


def _swallowed_command(node: yaml.ScalarNode) -> str | None:
    r"""A \n or a \t may be meant, unless it stands in math or begins a command."""
    maths = [range(*math.span()) for math in _MATH.finditer(node.value)]
    for escape in _ESCAPE.finditer(node.value):
        command = _LETTERS[escape[1]] + escape[2]
        is_in_math = escape[2].islower() and any(escape.start() in math for math in maths)
        if escape[1] not in "\t\n\r" or (command in COMMANDS and len(command) > 2) or is_in_math:
            return command
    return None
