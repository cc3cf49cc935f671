"""The parameters that an answer may mention, and the values over which it is judged."""

from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from grader.answers.shape import Json, text_of
from grader.errors import Unanswerable
from grader.exact.cases import Cases, value_at
from grader.exact.formula import COMPARISONS, Condition, Expr, Formula, all_of, comparisons_in, rewritten
from grader.exact.names import Names
from grader.exact.numbers import is_infinite, stands_for
from grader.exact.parser import parse_condition, parse_formula
from grader.exact.printer import show_point
from grader.exact.space import Point, Space

# A class spells the same few formulas again and again.
_condition = lru_cache(maxsize=4096)(parse_condition)
_formula = lru_cache(maxsize=4096)(parse_formula)


class Scope(NamedTuple):
    space: Space
    names: Names
    tolerance: Fraction | None = None

    @property
    def subject(self) -> str | None:
        """The parameter that a bare interval speaks of."""
        free = self.space.variables or tuple(self.space.pinned)
        return free[0] if len(free) == 1 else None

    def condition(self, raw: Json) -> Condition:
        return _condition(text_of(raw), self.names, self.subject)

    def formula(self, raw: Json) -> Expr:
        return _formula(text_of(raw), self.names)

    def snapped(self, condition: Condition, key: Cases) -> Condition:
        """The condition, with each end that is a fair rounding of one of the key's made exact."""
        if isinstance(condition, bool) or not (ends := _roundable_ends(key, self.tolerance)):
            return condition

        def snap(part: Formula) -> Formula:
            what, typed = _end(part)
            near = [end for other, end in ends if other == what and stands_for(typed, end, self.tolerance)]
            if not near:
                return part
            exact = min(near, key=lambda end: 0 if end == typed else abs(end - typed))
            return Formula(part.op, tuple(side if side is what else exact for side in part.args))

        snapped: Condition = rewritten(condition, snap)
        return snapped

    def away_from_edges(self, key: Cases) -> Condition:
        return all_of(Formula("!=", part.args) for when, _ in key for part in comparisons_in(when))

    def value_at(self, answer: Cases, point: Point) -> Any:
        try:
            return value_at(answer, point)
        except Unanswerable:
            return None

    def at(self, point: Point | None) -> str:
        """`at X = 3, `, to begin a sentence with."""
        free = {name: value for name, value in (point or {}).items() if name in self.space.variables}
        return f"at {show_point(free)}, " if free else ""


@lru_cache(maxsize=4096)
def _roundable_ends(key: Cases, tolerance: Fraction | None) -> list[tuple[Any, Any]]:
    ends = [_end(part) for when, _ in key for part in comparisons_in(when)]
    return [(what, end) for what, end in ends if what and not is_infinite(end) and (tolerance or end % 1)]


def _end(comparison: Formula) -> tuple[Any, Any]:
    """The formula and the number that it is compared with, if that is the comparison's form."""
    if comparison.op not in COMPARISONS:
        return None, None
    what, number = sorted(comparison.args, key=lambda side: not isinstance(side, Formula))
    return (what, number) if isinstance(what, Formula) and not isinstance(number, Formula) else (None, None)
