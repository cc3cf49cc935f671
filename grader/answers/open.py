"""A formula or a condition whose variables are not known in advance."""

from copy import copy
from typing import Any

from grader.answers.cell import write_cases
from grader.answers.meaning import IN_ANY_ORDER
from grader.answers.quantity import Quantity
from grader.answers.range import Range
from grader.answers.shape import RIGHT, Comparison, Json, Remark, Shape, Slip
from grader.exact.formula import Formula, rewritten, variables_in
from grader.exact.printer import show


class Open(Shape):
    """Each variable that is not a parameter ranges over all real numbers."""

    def __init__(self, inner: Quantity | Range, wanted: str) -> None:
        self.inner = inner
        self.wanted = wanted

    def _over(self, names: list[str]) -> Shape:
        shape = copy(self.inner)
        shape.scope = shape.scope._replace(space=shape.scope.space.widened(names))
        return shape

    def for_students(self) -> "Open":
        shape = copy(self)
        shape.inner = self.inner.for_students()
        shape.inner.scope = shape.inner.scope._replace(must_finish=False)
        return shape

    def read(self, raw: Json) -> Any:
        return self.inner.read(raw)

    def compare(self, key: Any, answer: Any) -> Comparison:
        both = (key, answer) if isinstance(self.inner, Range) else tuple(tuple(case) for case in (*key, *answer))
        if isinstance(self.inner, Quantity) and _in_one_order(both[: len(key)]) == _in_one_order(both[len(key) :]):
            return RIGHT  # which z3 could not show of powers such as b^(d/2)
        return self._over(variables_in(both)).compare(key, answer)

    def remark(self, slip: Slip) -> Remark:
        return self._over(list(slip.point or ())).remark(slip)

    def write(self, key: Any) -> Json:
        return self.inner.write(key) if isinstance(self.inner, Range) else write_cases(key, self.inner.write_one)


def _in_one_order(expr: Any) -> Any:
    return rewritten(
        expr, lambda part: Formula(part.op, tuple(sorted(part.args, key=show))) if part.op in IN_ANY_ORDER else part
    )
