"""A form with blanks, laid over another shape."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from grader.answers.shape import Comparison, Json, Remark, Shape, Slip, as_text, is_blank, text_of
from grader.errors import Misstated, Unreadable
from grader.exact.names import Names
from grader.exact.parser import parse_formula, with_decimal_point
from grader.prose import counted

BLANK = re.compile(r"(?<![^\W_])_+")


def filled(form: Json, contents: Iterator[str]) -> Json:
    if isinstance(form, dict):
        cases: dict[str, Json] = {}
        for label, then in form.items():
            cases.setdefault(filled(label, contents), filled(then, contents))  # the first match wins
        return cases
    if isinstance(form, list):
        return [filled(part, contents) for part in form]
    return BLANK.sub(lambda _: f"({next(contents)})", form)


class Form(Shape):
    """A list is the contents of the blanks, in reading order. Anything else is a whole answer."""

    def __init__(self, inner: Shape, form: Json, names: Names) -> None:
        self.inner = inner
        self.form = form
        self.names = names
        self.text = as_text(form)
        self.blanks = len(BLANK.findall(self.text))
        self.wanted = f"a list of what goes into the {counted(self.blanks, 'blank')} of {self.text}"
        if not self.blanks:
            raise Misstated("the form has no blanks; write each as _", "form")
        try:
            self.read([str(number) for number in range(1, self.blanks + 1)])
        except Unreadable as error:
            raise Misstated(f"the form cannot be read with numbers in its blanks: {error}", "form") from error

    @property
    def plain(self) -> Shape:
        return self.inner

    def read(self, raw: Json) -> Any:
        if isinstance(raw, list):
            return self.inner.read(filled(self.form, iter(self._contents(raw))))
        try:
            return self.inner.read(raw)
        except Unreadable:
            if self.blanks > 1:
                raise
            return self.read([raw])

    def _contents(self, raw: Sequence[Json]) -> list[str]:
        if len(raw) != self.blanks:
            raise Unreadable(f"the form has {counted(self.blanks, 'blank')}, but the list has {len(raw)}")
        for number, content in enumerate(raw, 1):
            try:
                parse_formula("" if is_blank(content) else text_of(content), self.names)
            except Unreadable as error:
                raise Unreadable(f"in blank {number}, {error}") from error
        return [with_decimal_point(text_of(content)) for content in raw]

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
