"""What a leaf, or an estimate, is worth."""

import re
from typing import Any

from grader.errors import Key, Misstated, Unreadable, within
from grader.exact.formula import Expr, Formula, variable
from grader.exact.names import Names
from grader.exact.numbers import tidy
from grader.exact.parser import parse_formula
from grader.exact.tokens import plain
from grader.games.rules import Value
from grader.prose import quoted
from grader.spec.parameters import is_variable_name

_ONE_NUMBER = re.compile(r"[-+]? ?(?:[\w.,]|(?<=[eE])[-+])+(?: ?/ ?[\w.]+)?")
At = tuple[Key, ...]


class Leaves:
    """Reads values, and notes the unknowns among them."""

    def __init__(self, parameters: Names, players: tuple[str, ...]) -> None:
        self.parameters = parameters
        self.players = players
        self.unknowns: dict[str, At] = {}
        self.has_tuples = False

    def value(self, raw: Any, owner: str, at: At) -> Value:
        """`owner` names the unknown that a _ stands for."""
        if self.players and isinstance(raw, str) and raw.startswith("(") and raw.endswith(")") and "," in raw:
            raw = raw[1:-1].split(",")
        if not isinstance(raw, list):
            number = self._scalar(raw, owner, at)
            return (number,) * len(self.players) if self.players else number
        if len(raw) != len(self.players) or not raw:
            wanted = f"{len(self.players)} values, one for each player" if self.players else '"players" to be listed'
            raise Misstated(f"a tuple needs {wanted}")
        self.has_tuples = True
        parts = []
        for index, player in enumerate(self.players):
            with within(index):
                parts.append(self._scalar(raw[index], f"{owner}.{player}", (*at, index)))
        return tuple(parts)

    def _scalar(self, raw: Any, owner: str, at: At) -> Expr:
        if not isinstance(raw, str) or not raw.strip():
            raise Misstated("a number, a formula or an unknown is wanted here")
        text = raw.strip()
        try:
            expr = parse_formula(text, self.parameters)
        except Unreadable as error:
            if text == "_" or is_variable_name(text):
                return self._unknown(owner if text == "_" else text, at)
            raise Misstated(f"{quoted(text)} is not a leaf: {error}") from error
        if isinstance(expr, Formula):
            return expr
        if not _ONE_NUMBER.fullmatch(plain(text)):
            raise Misstated(f"{quoted(text)} is not one number; is a comma missing?")
        return tidy(expr)

    def _unknown(self, name: str, at: At) -> Formula:
        if name in self.unknowns:
            raise Misstated(f"{name} is used twice, so it must be declared, as in parameters: {{{name}: real}}")
        self.unknowns[name] = at
        return variable(name)
