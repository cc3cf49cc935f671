"""A form with blanks, laid over another type of answer."""

import re
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from functools import partial
from typing import Any, TypeVar

from grader.answers.answer_type import AnswerType, Comparison, Remark, Slip, SomeAnswerType, as_text, is_left_blank
from grader.answers.inputs import BlanksInput, Input
from grader.answers.parts import Parts
from grader.answers.quantity import Quantity
from grader.answers.range import Range
from grader.errors import ProblemError, Unreadable
from grader.json_types import Json
from grader.prose import counted
from grader.symbolic.cases import Case, Cases
from grader.symbolic.formula import COMPARISONS, Condition, Expr, Formula, rewritten, variables_in
from grader.symbolic.names import Names
from grader.symbolic.parser import formula_from
from grader.symbolic.tokens import plain

Filled = Cases | Condition  # a whole answer, of a value or of a range

BLANK = re.compile(r"(?<![^\W_])_+")
LONGEST_COPY = 200
T = TypeVar("T")
_CONTENT = r"(-?[\w.]+(?:/[\w.]+)?)"  # one number or parameter


class Form(AnswerType[Filled, Filled]):
    """A list is the contents of the blanks, in reading order. Anything else is a whole answer."""

    holds_formulas = True

    def __init__(self, inner: Quantity | Range, form: Json) -> None:
        self.inner: SomeAnswerType = inner
        self.scope = inner.scope
        self.form = form
        self.text = as_text(form)
        self.blanks = len(BLANK.findall(self.text))
        self.wanted = f"a list of what goes into the {counted(self.blanks, 'blank')} of {self.text}"
        if not self.blanks:
            raise ProblemError("the form has no blanks; write each as _", "form")
        self.holes = [f"blank{number}" for number in range(1, self.blanks + 1)]
        reader = copy(inner)
        reader.scope = inner.scope._replace(names=Names([*inner.scope.names, *self.holes]))
        try:
            self.pattern: Any = reader.read(_with_names(form, iter(self.holes)))  # an answer with a variable per blank
        except Unreadable as error:
            raise ProblemError(f"the form cannot be read with a value in each blank: {error}", "form") from error

    @property
    def plain(self) -> SomeAnswerType:
        return self.inner

    def for_students(self) -> "Form":
        form = copy(self)
        form.inner, form.scope = self.inner.for_students(), self.scope.for_students()
        return form

    def read(self, raw: Json) -> Filled:
        if isinstance(raw, list):
            return self._read_contents(raw)
        try:
            whole: Filled = self.inner.read(raw)
            return whole
        except Unreadable:
            if (contents := self._contents_in(raw)) is None:
                raise
        return self._read_contents(contents)

    def _contents_in(self, raw: Json) -> list[Json] | None:
        """What is in the blanks, if the form itself was copied out around them. A single blank may stand alone."""
        if isinstance(raw, str) and len(raw) <= LONGEST_COPY:
            around = (re.escape("".join(text.split())) for text in BLANK.split(plain(self.text)))
            if copied := re.fullmatch(_CONTENT.join(around), "".join(plain(raw).split())):
                return list(copied.groups())
        return [raw] if self.blanks == 1 else None

    def filled(self, contents: Mapping[str, Expr]) -> Filled:
        """A case whose condition has an empty blank never applies; a value with one is left blank."""
        empty = set(self.holes) - contents.keys()
        if empty and type(self.inner) is not Quantity:
            raise Unreadable(f"blank {min(map(self.holes.index, empty)) + 1} is empty")
        if isinstance(self.inner, Range):
            condition: Condition = self.pattern
            return self.substituted(condition, contents)

        def fill(expr: T, if_empty: T) -> T:
            return if_empty if empty and empty & set(variables_in(expr)) else self.substituted(expr, contents)

        return tuple(
            Case(fill(when, False), then and tuple([fill(part, None) for part in then])) for when, then in self.pattern
        )

    def substituted(self, expr: T, contents: Mapping[str, Expr]) -> T:
        def fill(part: Formula) -> Expr:
            if part.op in (*COMPARISONS, "and", "or", "not") or any(isinstance(arg, Formula) for arg in part.args):
                return part
            if part.op == "name":
                return contents.get(part.args[0], part)
            is_call = part.op in ("min", "max", "abs")
            return formula_from(Formula("call", (part.op, *part.args)) if is_call else part, self.scope.names)

        return rewritten(expr, fill)

    def _read_contents(self, raw: Sequence[Json]) -> Filled:
        if len(raw) != self.blanks:
            raise Unreadable(f"the form has {counted(self.blanks, 'blank')}, but the list has {len(raw)}")
        parts, contents = Parts(), {}
        read = partial(self.scope.formula, is_range=isinstance(self.inner, Range))
        for number, (hole, item) in enumerate(zip(self.holes, raw, strict=True), 1):
            if not is_left_blank(item) and (content := parts.read(read, item, f"in blank {number}, ")) is not None:
                contents[hole] = content
        if parts.faults and type(self.inner) is not Quantity:  # only a value earns credit in parts
            raise Unreadable(parts.faults[0])
        return parts.whole(self.filled(contents))

    def compare(self, key: Filled, answer: Filled) -> Comparison:
        return self.inner.compare(key, answer)

    def remark(self, slip: Slip) -> Remark:
        return self.inner.remark(slip)

    def write(self, key: Filled) -> Json:
        written = self.inner.write(key)
        return f"({as_text(written)})" if isinstance(written, list) else written

    def show(self, key: Filled) -> str:
        return self.inner.show(key)

    def as_written(self, raw: Json) -> str:
        if not isinstance(raw, list) or len(raw) != self.blanks:
            return self.inner.as_written(raw)
        contents = ("_" if is_left_blank(item) else as_text(item) for item in raw)
        return BLANK.sub(lambda _: next(contents), self.inner.as_written(self.form))

    def blank(self) -> Json:
        return [None] * self.blanks

    def is_empty(self, answer: Filled) -> bool:
        return self.inner.is_empty(answer)

    def input(self) -> Input:
        cases = self.form.items() if isinstance(self.form, dict) else ()
        lines = [as_text({label: then}) for label, then in cases] or [self.text]
        return BlanksInput([BLANK.split(line) for line in lines])


def _with_names(form: Json, names: Iterator[str]) -> Json:
    if isinstance(form, dict):
        return {_with_names(label, names): _with_names(then, names) for label, then in form.items()}
    if isinstance(form, list):
        return [_with_names(part, names) for part in form]
    return BLANK.sub(lambda _: f"({next(names)})", form)
