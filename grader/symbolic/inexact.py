"""Numbers such as sqrt(2), for a search to compute with. Two that differ only in their last digits are equal."""

import operator
from collections.abc import Callable
from fractions import Fraction

from grader.symbolic.irrational import simplest
from grader.symbolic.logic import Scalar
from grader.symbolic.numbers import Number, is_approximate, is_negligible


def inexact(number: Number) -> Number:
    """A number that is exact stays as it is."""
    if isinstance(number, float) or not is_approximate(number):
        return number
    near = simplest(Fraction(number))
    return Inexact(near) if is_approximate(near) else near


def _arithmetic(operation: Callable[[Scalar, Scalar], Scalar]) -> Callable[[Scalar, Scalar], Scalar]:
    def method(self: Fraction, other: Scalar) -> Scalar:
        if not isinstance(other, int | Fraction):
            return operation(Fraction(self), other)
        return inexact(operation(Fraction(self), Fraction(other)))

    return method


def _comparison(test: Callable[[Scalar, Scalar], bool]) -> Callable[[Scalar, Scalar], bool]:
    def method(self: Fraction, other: Scalar) -> bool:
        if not isinstance(other, int | Fraction):
            return test(Fraction(self), other)
        difference = Fraction(self) - Fraction(other)
        return test(0 if is_negligible(difference, beside=other) else difference, 0)

    return method


class Inexact(Fraction):
    """So that (sqrt(2) + sqrt(18))/2 ties with sqrt(8), as the exam that asks it means it to."""

    __add__ = __radd__ = _arithmetic(operator.add)
    __mul__ = __rmul__ = _arithmetic(operator.mul)
    __sub__ = _arithmetic(operator.sub)
    __rsub__ = _arithmetic(lambda self, other: other - self)
    __truediv__ = _arithmetic(operator.truediv)
    __eq__ = _comparison(operator.eq)
    __ne__ = _comparison(operator.ne)
    __lt__ = _comparison(operator.lt)
    __le__ = _comparison(operator.le)
    __gt__ = _comparison(operator.gt)
    __ge__ = _comparison(operator.ge)

    def __neg__(self) -> "Inexact":
        return Inexact(-Fraction(self))

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(float(self))
