"""Declared parameters and their domains."""

import re
from typing import Any, NamedTuple

from grader.errors import Misstated, Unreadable
from grader.exact.formula import Condition, all_of
from grader.exact.names import Names
from grader.exact.parser import parse_condition
from grader.exact.printer import show
from grader.exact.tokens import KEYWORDS
from grader.games.rules import AGGREGATES
from grader.prose import quoted
from grader.spec.faults import Faults

_KIND = re.compile(r"\s*(?:(reals?|integers?|int)\b\s*(?:,|in\b|and\b)?)?(.*)", re.IGNORECASE | re.DOTALL)
_RESERVED = {*KEYWORDS, *AGGREGATES, "infinity", "nan", "none", "null", "true", "false", "value", "else", "all"}


class Parameters(NamedTuple):
    names: Names
    whole: list[str]
    domain: Condition
    in_words: dict[str, str]


def is_variable_name(name: str) -> bool:
    return bool(re.fullmatch(r"[^\W\d_](?:[\w.]*\w)?", name)) and name.lower() not in _RESERVED


def read_parameters(declared: dict[str, Any], faults: Faults) -> Parameters:
    names = Names(declared)
    whole, conditions, in_words = [], [], {}
    for name, domain in declared.items():
        with faults.caught("parameters", name):
            if not is_variable_name(name):
                raise Misstated(f"{quoted(name)} cannot name a parameter; use a letter, then letters or digits")
            is_whole, condition = _domain(name, domain, names)
            whole += [name] * is_whole
            conditions.append(condition)
            within = "" if condition is True else f" with {show(condition)}"
            in_words[name] = ("an integer" if is_whole else "a real number") + within
    return Parameters(names, whole, all_of(conditions), in_words)


def _domain(name: str, domain: Any, names: Names) -> tuple[bool, Condition]:
    text = f"[{', '.join(map(str, domain))}]" if isinstance(domain, list) else str(domain)
    kind, rest = _KIND.fullmatch(text).groups("")  # type: ignore[union-attr]
    try:
        return kind.lower().startswith("int"), parse_condition(rest, names, name) if rest.strip() or not kind else True
    except Unreadable as error:
        raise Misstated(
            f'the domain of {name} cannot be read: {error}. Write real, integer, "0 <= {name} <= 1" or, in quotes, '
            f'"integer, 1 <= {name} <= 9"'
        ) from error
