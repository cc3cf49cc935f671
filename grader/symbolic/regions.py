"""Regions of the variables' values, and the linear inequalities that cut them."""

import math
from collections.abc import Iterable
from fractions import Fraction
from itertools import count
from typing import NamedTuple, TypeVar

from grader.symbolic.formula import Formula, linear
from grader.symbolic.numbers import INF, Number, is_approximate, tidy

T = TypeVar("T")
Terms = tuple[tuple[str, int | Fraction], ...]  # (variable, coefficient), sorted by variable
# An end of an interval is its value and a nudge: (3, 1) is just above 3, and (3, -1) just below.
End = tuple[Number, int]

_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "=": "="}
_NUDGE = {"<": -1, "<=": 0, ">": 1, ">=": 0}


class Inequality(NamedTuple):
    """`terms op bound`, scaled to whole coefficients without a common factor, the first of them positive."""

    terms: Terms
    op: str
    bound: Number

    @staticmethod
    def scaled(terms: Terms, op: str, bound: Number) -> "Inequality":
        if len(terms) == 1:
            unit, whole = terms[0][1], ((terms[0][0], 1),)
        else:
            unit = Fraction(math.gcd(*(k.numerator for _, k in terms)), math.lcm(*(k.denominator for _, k in terms)))
            unit = unit if terms[0][1] > 0 else -unit
            whole = tuple((name, int(k / unit)) for name, k in terms)  # type: ignore[assignment]
        bound = bound if unit == 1 else -bound if unit == -1 else tidy(Fraction(bound) / unit)
        return Inequality(whole, op if unit > 0 else _MIRRORED[op], bound)

    def opposite(self) -> "Inequality":
        return Inequality(self.terms, _OPPOSITE[self.op], self.bound)

    def condition(self) -> Formula:
        """With each variable on the side where it is positive: B < C, not B - C < 0."""
        left = linear(0, [(name, k) for name, k in self.terms if k > 0])
        return Formula(self.op, (left, linear(self.bound, [(name, -k) for name, k in self.terms if k < 0])))


class Interval(NamedTuple):
    low: End = (-INF, 1)
    high: End = (INF, -1)

    def cut(self, inequality: Inequality, whole: bool) -> "Interval | None":
        """The part where the inequality holds, if any. `whole` says that only whole numbers count."""
        _, op, bound = inequality
        end: End = (bound, _NUDGE[op])
        if op[0] == "<":
            end = (math.ceil(bound) - 1 if end[1] else math.floor(bound), 0) if whole else end
            return None if end < self.low else self if self.high <= end else Interval(self.low, end)
        end = (math.floor(bound) + 1 if end[1] else math.ceil(bound), 0) if whole else end
        return None if end > self.high else self if self.low >= end else Interval(end, self.high)

    def sample(self) -> Number:
        """A round value, away from the ends where there is room."""
        low, high = self.low[0], self.high[0]
        if low == high:
            return low
        first = -INF if low == -INF else math.floor(low) + 1
        last = INF if high == INF else math.ceil(high) - 1
        if first <= last:
            return first if first > -INF else last if last < INF else 0
        if isinstance(low, int) and isinstance(high, int) and not self.low[1]:
            return low
        middle = Fraction(low + high) / 2
        if is_approximate(middle):
            return next(near for places in count(1) if low < (near := round(middle, places)) < high)
        return tidy(middle)


class Region(NamedTuple):
    """Where all of `cuts` hold. `known` has the interval that each sum of terms is known to lie in there."""

    cuts: tuple[Inequality, ...]
    known: dict[Terms, Interval]

    def interval(self) -> Interval:
        """Of the only variable."""
        return next(iter(self.known.values()), Interval())

    def is_thin(self) -> bool:
        return any(interval.low == interval.high for interval in self.known.values())


def rejoined(results: Iterable[tuple[Region, T]]) -> list[tuple[Region, T]]:
    """Undo each split whose two sides have one result. The regions come in the order in which they were found."""
    joined: list[tuple[Region, T]] = []
    for region, result in results:
        while joined and joined[-1][1] == result and _are_halves(other := joined[-1][0], region):
            shared = {
                terms: _hull(interval, other.known[terms])
                for terms, interval in region.known.items()
                if terms in other.known
            }
            region = Region(region.cuts[:-1], shared)
            joined.pop()
        joined.append((region, result))
    return joined


def _are_halves(first: Region, second: Region) -> bool:
    return bool(first.cuts) and second.cuts == (*first.cuts[:-1], first.cuts[-1].opposite())


def _hull(first: Interval, second: Interval) -> Interval:
    return Interval(min(first.low, second.low), max(first.high, second.high))
