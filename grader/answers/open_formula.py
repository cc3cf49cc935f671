"""A formula or a condition whose variables are not known in advance."""

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction

from grader.answers.answer_type import RIGHT, AnswerType, Comparison, Remark, Slip, as_text
from grader.answers.by_cases import write_cases
from grader.answers.inputs import BlanksInput, Input, TextInput
from grader.answers.meaning import IN_ANY_ORDER
from grader.answers.quantity import Quantity
from grader.answers.range import Range
from grader.answers.scope import Scope
from grader.errors import Unanswerable
from grader.json_types import Json
from grader.symbolic.cases import Cases
from grader.symbolic.formula import Condition, Formula, rewritten, variables_in
from grader.symbolic.irrational import has_irrationals
from grader.symbolic.numbers import Irrational, is_infinite, is_negligible, show_decimal, stands_for
from grader.symbolic.printer import show


class OpenFormula(AnswerType[Cases, Cases]):
    """A number or a formula, or a tuple of `width` of them. Variables other than parameters take all real values."""

    holds_formulas = True

    def __init__(self, scope: Scope, width: int = 1) -> None:
        self.scope = scope
        self.width = width
        self.wanted = "a number or a formula" if width == 1 else f"{width} values, as ({', '.join(['...'] * width)})"

    def _quantity(self, scope: Scope) -> Quantity:
        return Quantity(scope, [f"part {number}" for number in range(1, self.width + 1)] if self.width > 1 else ())

    def for_students(self) -> "OpenFormula":
        return OpenFormula(_for_students(self.scope), self.width)

    def read(self, raw: Json) -> Cases:
        return self._quantity(self.scope).read(raw)

    def compare(self, key: Cases, answer: Cases) -> Comparison:
        wanted, given = (tuple(tuple(case) for case in cases) for cases in (key, answer))
        if _in_one_order(wanted) == _in_one_order(given):
            return RIGHT  # which z3 could not show of powers such as b^(d/2)
        comparison = self._quantity(_over(self.scope, variables_in((wanted, given)))).compare(key, answer)
        if any(has_irrationals(then) for _, then in (*key, *answer)):
            _require_clear_difference(comparison)
        return comparison if comparison.right else self._at_likely_values(key, answer, comparison)

    def _at_likely_values(self, key: Cases, answer: Cases, comparison: Comparison) -> Comparison:
        """A letter has no stated domain, but b = 0 is no branching factor, and p = 3 no probability."""
        point = comparison.slips[0].point or {}
        letters = [name for name in point if name not in self.scope.declared]
        if not letters:
            return comparison
        for first in (3, 5):
            likely = {name: Fraction(1, n) if name in "pqγ" else n for n, name in enumerate(letters, first)}
            scope = self.scope._replace(space=self.scope.space.pinning(point | likely))
            with suppress(Unanswerable):
                if slips := self._quantity(scope).compare(key, answer).slips:
                    return comparison._replace(slips=slips)
        return comparison

    def remark(self, slip: Slip) -> Remark:
        return self._quantity(_over(self.scope, slip.point or ())).remark(slip)

    def write(self, key: Cases) -> Json:
        return write_cases(key, self._quantity(self.scope).write_one)

    def show(self, key: Cases) -> str:
        written = self.write(key)
        if len(key) == self.width == 1 and isinstance(number := key[0].then[0], Irrational):
            return f"{written} ≈ {show_decimal(number, 4)}" if abs(number) > 0.01 else str(written)
        return f"({as_text(written)})" if isinstance(written, list) else as_text(written)

    def as_written(self, raw: Json) -> str:
        return self._quantity(self.scope).as_written(raw)

    def blank(self) -> Json:
        return [None] * self.width if self.width > 1 else None

    def input(self) -> Input:
        if self.width == 1:
            return TextInput("Write a number or a formula, as 7/3, sqrt(2) or max(1, 2*x).")
        return BlanksInput([["(", *[", "] * (self.width - 1), ")"]], "Write a number or a formula in each box.")


def _require_clear_difference(comparison: Comparison) -> None:
    """An irrational number is known only to so many digits, and a TA may have rounded it in the key."""
    for slip in comparison.slips:
        for given, wanted in zip(slip.given or (), slip.wanted or (), strict=False):
            if None in (given, wanted) or is_infinite(given) or is_infinite(wanted) or stands_for(given, wanted):
                continue
            if is_negligible(given - wanted, beside=wanted) or stands_for(wanted, given):
                raise Unanswerable("it differs from the key by no more than a rounding")


class OpenCondition(AnswerType[Condition, Condition]):
    """A condition. Each variable that is not a parameter ranges over all real numbers."""

    holds_formulas = True
    wanted = 'a condition, as "a < b and b <= 1"'

    def __init__(self, scope: Scope) -> None:
        self.scope = scope

    def for_students(self) -> "OpenCondition":
        return OpenCondition(_for_students(self.scope))

    def read(self, raw: Json) -> Condition:
        return Range(self.scope).read(raw)

    def compare(self, key: Condition, answer: Condition) -> Comparison:
        return Range(_over(self.scope, variables_in((key, answer)))).compare(key, answer)

    def remark(self, slip: Slip) -> Remark:
        return Range(_over(self.scope, slip.point or ())).remark(slip)

    def write(self, key: Condition) -> Json:
        return show(key)


def _over(scope: Scope, names: Iterable[str]) -> Scope:
    return scope._replace(space=scope.space.widened(names))


def _for_students(scope: Scope) -> Scope:
    """The TA's own key may leave work undone, so a student's answer may too."""
    return scope.for_students()._replace(must_finish=False)


def _in_one_order(expr: object) -> object:
    return rewritten(
        expr, lambda part: Formula(part.op, tuple(sorted(part.args, key=show))) if part.op in IN_ANY_ORDER else part
    )
