"""The parameters that an answer may mention, and the values over which it is judged."""

from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from grader.answers.shape import Json, text_of
from grader.errors import Unanswerable
from grader.exact.cases import Cases, value_at
from grader.exact.formula import COMPARISONS, Condition, Expr, Formula, all_of, comparisons_in, parts_of, rewritten
from grader.exact.names import Names
from grader.exact.numbers import stands_for
from grader.exact.parser import parse_condition, parse_formula
from grader.exact.printer import show_point
from grader.exact.space import Point, Space

# A class spells the same few formulas again and again.
_condition = lru_cache(maxsize=4096)(parse_condition)
_formula = lru_cache(maxsize=4096)(parse_formula)
_ADDITIVE = ("+", "min", "max")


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

    def snapped(self, expr: Any, key: Cases) -> Any:
        """With each number that is a fair rounding of one of the key's made exact. Coefficients stay as they are."""
        if not (constants := _roundable(key, self.tolerance)):
            return expr

        def exact(number: Any, tolerance: Fraction | None) -> Any:
            near = [] if isinstance(number, Formula) else [k for k in constants if stands_for(number, k, tolerance)]
            return min(near, key=lambda k: abs(k - number), default=number)

        def snap(part: Formula) -> Formula:
            # With a tolerance, values are compared within it already; only the ends of cases need it here.
            if part.op in COMPARISONS or (part.op in _ADDITIVE and self.tolerance is None):
                return Formula(part.op, tuple(exact(arg, self.tolerance) for arg in part.args))
            return part

        return rewritten(expr, snap)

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
def _roundable(key: Cases, tolerance: Fraction | None) -> list[Any]:
    """With both signs, since a number may stand on either side."""
    parts = parts_of(tuple(tuple(case) for case in key))
    numbers = (arg for part in parts if part.op in (*COMPARISONS, *_ADDITIVE) for arg in part.args)
    wholes = (part for _, then in key if type(then) is tuple for part in then)
    finite = [number for number in (*numbers, *wholes) if isinstance(number, int | Fraction)]
    return sorted({sign * number for number in finite if tolerance or number * 100 % 1 for sign in (1, -1)})
