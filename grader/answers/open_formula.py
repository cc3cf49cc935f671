"""A formula or a condition whose variables are not known in advance."""

from collections.abc import Iterable

from grader.answers.answer_type import RIGHT, AnswerType, Comparison, Remark, Slip
from grader.answers.by_cases import write_cases
from grader.answers.meaning import IN_ANY_ORDER
from grader.answers.quantity import Quantity
from grader.answers.range import Range
from grader.answers.scope import Scope
from grader.json_types import Json
from grader.symbolic.cases import Cases
from grader.symbolic.formula import Condition, Formula, rewritten, variables_in
from grader.symbolic.printer import show


class OpenFormula(AnswerType[Cases, Cases]):
    """A number or a formula. Each variable that is not a parameter ranges over all real numbers."""

    wanted = "a number or a formula"

    def __init__(self, scope: Scope) -> None:
        self.scope = scope

    def for_students(self) -> "OpenFormula":
        return OpenFormula(_for_students(self.scope))

    def read(self, raw: Json) -> Cases:
        return Quantity(self.scope).read(raw)

    def compare(self, key: Cases, answer: Cases) -> Comparison:
        wanted, given = (tuple(tuple(case) for case in cases) for cases in (key, answer))
        if _in_one_order(wanted) == _in_one_order(given):
            return RIGHT  # which z3 could not show of powers such as b^(d/2)
        return Quantity(_over(self.scope, variables_in((wanted, given)))).compare(key, answer)

    def remark(self, slip: Slip) -> Remark:
        return Quantity(_over(self.scope, slip.point or ())).remark(slip)

    def write(self, key: Cases) -> Json:
        return write_cases(key, Quantity(self.scope).write_one)


class OpenCondition(AnswerType[Condition, Condition]):
    """A condition. Each variable that is not a parameter ranges over all real numbers."""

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
