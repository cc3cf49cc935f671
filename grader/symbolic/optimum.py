"""The greatest value of a function of one variable that is a polynomial piece by piece, and where it is taken."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import NamedTuple

from grader.errors import Unanswerable
from grader.symbolic.affine import Affine
from grader.symbolic.inexact import inexact
from grader.symbolic.logic import Env, Scalar
from grader.symbolic.numbers import INF, Number, is_infinite, tidy
from grader.symbolic.regions import Interval
from grader.symbolic.roots import Coefficients, coefficients_of, real_roots, value_of
from grader.symbolic.space import Space


class Candidate(NamedTuple):
    value: Number
    where: Interval  # one point, or a stretch on which the function is flat
    is_taken: bool = True  # else the value is only approached


class Maximum(NamedTuple):
    value: Number
    where: list[Interval]
    candidates: list[Candidate]  # from left to right


def maximum(space: Space, function: Callable[[Env], Scalar]) -> Maximum:
    """The space has one variable. Raises Unanswerable if no value is the greatest."""
    is_whole = space.variables[0] in space.whole
    found: list[Candidate] = []
    for region, result in space.split(function):
        if isinstance(result, Affine):
            found += _candidates(coefficients_of(result.constant, result.terms), region.interval(), is_whole)
        else:
            found.append(Candidate(result, region.interval()))
    top = max(candidate.value for candidate in found)
    taken = sorted({each for each in found if each.is_taken}, key=lambda each: each.where)
    if not (where := [each.where for each in taken if each.value == top]):
        raise Unanswerable("no value of the parameter is the best; close its domain at both ends")
    return Maximum(top, where, taken)


def _candidates(coefficients: Coefficients, interval: Interval, is_whole: bool) -> Iterator[Candidate]:
    """The ends of one piece, and the points between them at which it is level."""
    slope = tuple(degree * k for degree, k in enumerate(coefficients))[1:]
    level = real_roots(slope) if len(slope) > 1 else []
    if is_whole:
        level = [near for root in level for near in (math.floor(root), math.ceil(root))]
    for at, nudge in (
        interval.low,
        interval.high,
        *((at, 0) for at in level if interval.low <= (at, 0) <= interval.high),
    ):
        if is_infinite(at):
            rises = (coefficients[-1] > 0) == (at > 0 or len(slope) % 2 == 0)
            value: Number = INF if rises else -INF
        else:
            value = inexact(tidy(Fraction(value_of(coefficients, at))))
        yield Candidate(value, Interval((at, 0), (at, 0)), is_taken=not nudge)
