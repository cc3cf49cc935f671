"""Scalars and truths that z3 decides. Importing this module imports z3, so it is imported late."""

import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

import z3

from grader import limits
from grader.errors import TooHard
from grader.exact.logic import Deferred, NeedsBranching, NotLinear, Scalar, Truth


class Term(Deferred):
    """A z3 expression that mixes with exact numbers and infinities. `products` allows X times Y."""

    __slots__ = ("degree", "expr", "products", "size")

    def __init__(self, expr: Any, products: bool = False, degree: int = 1, size: int = 1) -> None:
        self.expr = expr
        self.products = products
        self.degree = degree
        self.size = size  # the most terms that it has when multiplied out, which z3 does outside its budget

    def __bool__(self) -> bool:
        raise NeedsBranching

    def __add__(self, other: Scalar) -> Scalar:
        return other if isinstance(other, float) else self if other == 0 else self._with(operator.add, other)

    def __mul__(self, other: Scalar) -> Scalar:
        if isinstance(other, float) or (isinstance(other, Term) and not self.products):
            raise NotLinear
        if not isinstance(other, Term):
            return 0 if other == 0 else self if other == 1 else self._with(operator.mul, other)
        degree, size = self.degree + other.degree, self.size * other.size
        if degree > limits.POLYNOMIAL_DEGREE or size > limits.POLYNOMIAL_TERMS:
            raise TooHard("multiplied out, it is too large to compare")
        return Term(self.expr * other.expr, True, degree, size)

    __radd__ = __add__
    __rmul__ = __mul__

    def reciprocal(self) -> "Term":
        if not self.products:
            raise NotLinear
        return Term(z3.If(self.expr == 0, 0, 1 / self.expr), True, self.degree, self.size)

    def __neg__(self) -> Scalar:
        return self * -1

    def __sub__(self, other: Scalar) -> Scalar:
        return self + -other

    def __rsub__(self, other: Scalar) -> Scalar:
        return -self + other

    def __lt__(self, other: Scalar) -> Truth:
        return other > 0 if isinstance(other, float) else other is not self and self._with(operator.lt, other)

    def __le__(self, other: Scalar) -> Truth:
        return other > 0 if isinstance(other, float) else other is self or self._with(operator.le, other)

    def __gt__(self, other: Scalar) -> Truth:
        return other < 0 if isinstance(other, float) else other is not self and self._with(operator.gt, other)

    def __ge__(self, other: Scalar) -> Truth:
        return other < 0 if isinstance(other, float) else other is self or self._with(operator.ge, other)

    @property
    def is_real_variable(self) -> bool:
        return bool(z3.is_const(self.expr))

    def __invert__(self) -> "Term":
        return Term(z3.Not(self.expr), self.products)

    def join(self, others: Sequence["Term"], either: bool) -> "Term":
        if not others:
            return self
        return Term((z3.Or if either else z3.And)(self.expr, *(other.expr for other in others)), self.products)

    def choose(self, yes: Scalar, no: Scalar) -> Scalar:
        return (
            yes if yes == no else Term(z3.If(self.expr, lifted(yes), lifted(no)), self.products, self.degree, self.size)
        )

    def _with(self, operation: Callable[[Any, Any], Any], other: Scalar) -> "Term":
        degree, size = (other.degree, other.size) if isinstance(other, Term) else (0, int(operation is operator.add))
        return Term(operation(self.expr, lifted(other)), self.products, max(self.degree, degree), self.size + size)


def unknown(name: str, whole: bool = False, products: bool = False) -> Term:
    return Term(z3.ToReal(z3.Int(name)) if whole else z3.Real(name), products)


def lifted(value: Scalar) -> Any:
    """The z3 expression for a scalar or a truth."""
    if isinstance(value, Term):
        return value.expr
    if isinstance(value, float):
        raise NeedsBranching  # z3 has no infinity
    return z3.BoolVal(value) if isinstance(value, bool) else _constant(value)


@lru_cache(maxsize=4096)
def _constant(number: int | Fraction) -> Any:
    return z3.RealVal(f"{number.numerator}/{number.denominator}")


def distinct(values: Sequence[Scalar]) -> Term:
    return Term(z3.Distinct(*(lifted(value) for value in values if not isinstance(value, float))))


def exists(unknowns: Sequence[Term], truth: Truth) -> Truth:
    return Term(z3.Exists([term.expr for term in unknowns], truth.expr)) if isinstance(truth, Term) else truth
