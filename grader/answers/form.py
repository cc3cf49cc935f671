"""A form with blanks, laid over another shape."""

import re
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from functools import partial
from typing import Any

from grader.answers.parts import Parts
from grader.answers.quantity import Quantity
from grader.answers.range import Range
from grader.answers.shape import Comparison, Json, Remark, Shape, Slip, as_text, is_left_blank
from grader.errors import Misstated, Unreadable
from grader.exact.cases import Case
from grader.exact.formula import COMPARISONS, Expr, Formula, rewritten, variables_in
from grader.exact.names import Names
from grader.exact.parser import formula_from
from grader.exact.tokens import plain
from grader.prose import counted

BLANK = re.compile(r"(?<![^\W_])_+")
LONGEST_COPY = 200
_CONTENT = r"(-?[\w.]+(?:/[\w.]+)?)"  # one number or parameter


class Form(Shape):
    """A list is the contents of the blanks, in reading order. Anything else is a whole answer."""

    def __init__(self, inner: Quantity | Range, form: Json) -> None:
        self.inner = inner
        self.form = form
        self.text = as_text(form)
        self.blanks = len(BLANK.findall(self.text))
        self.wanted = f"a list of what goes into the {counted(self.blanks, 'blank')} of {self.text}"
        if not self.blanks:
            raise Misstated("the form has no blanks; write each as _", "form")
        self.holes = [f"blank{number}" for number in range(1, self.blanks + 1)]
        reader = copy(inner)
        reader.scope = inner.scope._replace(names=Names([*inner.scope.names, *self.holes]))
        try:
            self.pattern: Any = reader.read(_with_names(form, iter(self.holes)))  # an answer with a variable per blank
        except Unreadable as error:
            raise Misstated(f"the form cannot be read with a value in each blank: {error}", "form") from error

    @property
    def plain(self) -> Shape:
        return self.inner

    def for_students(self) -> "Form":
        form = copy(self)
        form.inner = self.inner.for_students()
        return form

    def read(self, raw: Json) -> Any:
        if isinstance(raw, list):
            return self._read_contents(raw)
        try:
            return self.inner.read(raw)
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

    def filled(self, contents: Mapping[str, Expr]) -> Any:
        """A case whose condition has an empty blank never applies; a value with one is left blank."""
        empty = set(self.holes) - contents.keys()
        if empty and type(self.inner) is not Quantity:
            raise Unreadable(f"blank {min(map(self.holes.index, empty)) + 1} is empty")
        if isinstance(self.inner, Range):
            return self.substituted(self.pattern, contents)

        def fill(expr: Any, if_empty: Any) -> Any:
            return if_empty if empty and empty & set(variables_in(expr)) else self.substituted(expr, contents)

        return tuple(
            Case(fill(when, False), then and tuple([fill(part, None) for part in then])) for when, then in self.pattern
        )

    def substituted(self, expr: Any, contents: Mapping[str, Expr]) -> Any:
        def fill(part: Formula) -> Any:
            if part.op in (*COMPARISONS, "and", "or", "not") or any(isinstance(arg, Formula) for arg in part.args):
                return part
            if part.op == "name":
                return contents.get(part.args[0], part)
            is_call = part.op in ("min", "max", "abs")
            return formula_from(Formula("call", (part.op, *part.args)) if is_call else part, self.inner.scope.names)

        return rewritten(expr, fill)

    def _read_contents(self, raw: Sequence[Json]) -> Any:
        if len(raw) != self.blanks:
            raise Unreadable(f"the form has {counted(self.blanks, 'blank')}, but the list has {len(raw)}")
        parts, contents = Parts(), {}
        read = partial(self.inner.scope.formula, is_range=isinstance(self.inner, Range))
        for number, (hole, item) in enumerate(zip(self.holes, raw, strict=True), 1):
            if not is_left_blank(item) and (content := parts.read(read, item, f"in blank {number}, ")) is not None:
                contents[hole] = content
        if parts.faults and type(self.inner) is not Quantity:  # only a value earns credit in parts
            raise Unreadable(parts.faults[0])
        return parts.whole(self.filled(contents))

    def compare(self, key: Any, answer: Any) -> Comparison:
        return self.inner.compare(key, answer)

    def remark(self, slip: Slip) -> Remark:
        return self.inner.remark(slip)

    def write(self, key: Any) -> Json:
        written = self.inner.write(key)
        return f"({as_text(written)})" if isinstance(written, list) else written

    def show(self, key: Any) -> str:
        return self.inner.show(key)

    def blank(self) -> Json:
        return [None] * self.blanks


def _with_names(form: Json, names: Iterator[str]) -> Json:
    if isinstance(form, dict):
        return {_with_names(label, names): _with_names(then, names) for label, then in form.items()}
    if isinstance(form, list):
        return [_with_names(part, names) for part in form]
    return BLANK.sub(lambda _: f"({next(names)})", form)
