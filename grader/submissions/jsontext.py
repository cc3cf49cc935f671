"""JSON as students save it. Numbers stay as typed, and nothing is guessed."""

import json
import re
from collections.abc import Callable

from grader import limits
from grader.answers.answer_type import is_blank
from grader.errors import TooLarge, Unreadable
from grader.json_types import Json, JsonObject
from grader.prose import quoted
from grader.text import decode

Pairs = list[tuple[str, Json]]

_STRING = re.compile(r'"(?P<number>-?[\d.]+)"(?!:)|"(?:[^"\\]|\\.)*"')
_FENCE = re.compile(r"\A```\w*$|^```\n*\Z", re.MULTILINE)  # copied along from a page
_ESCAPE = re.compile(r"""(?P<valid>\\(?:["'\\/bfnrt\n]|u[0-9A-Fa-f]{4}))|\\""")


def parse(data: bytes) -> tuple[Json, list[str]]:
    """The value, and the keys that one object gives twice with different values."""
    text = decode(data).replace("\r\n", "\n").replace("\r", "\n")
    text = _FENCE.sub("", text)
    if not text.strip():
        raise Unreadable("the file is empty")
    if text.startswith("{\\rtf"):
        raise Unreadable("line 1, column 1: this is rich text (RTF); save it as plain text")
    if sum(map(text.count, ",[{")) > limits.SUBMISSION_VALUES:
        raise TooLarge(limits.SUBMISSION_VALUES, "commas and opening brackets")
    try:
        return _strict_or_lenient(text)
    except RecursionError:
        raise Unreadable("brackets are nested too deeply") from None


def as_text(value: Json) -> str:
    """An answer for a person to read, without the quotes that reading put around its numbers."""
    if value is None or isinstance(value, str):
        return value or ""
    return _STRING.sub(lambda match: match["number"] or match[0], json.dumps(value, ensure_ascii=False))


class _Objects:
    """Builds objects, and remembers the keys that `dict` would silently drop."""

    def __init__(self) -> None:
        self.repeated: list[str] = []

    def __call__(self, pairs: Json) -> JsonObject:
        built = dict(pairs)
        return built if len(built) == len(pairs) else self._with_repeats(pairs)

    def _with_repeats(self, pairs: Pairs) -> JsonObject:
        built: JsonObject = {}
        for key, value in pairs:
            if key in built and is_blank(value):
                continue
            if not is_blank(built.get(key)) and value != built[key]:
                self.repeated.append(key)
            built[key] = value
        return built


def _load(loads: Callable[..., Json], text: str) -> tuple[Json, list[str]]:
    objects = _Objects()
    value = loads(text, strict=False, object_pairs_hook=objects, parse_float=str, parse_int=_digits, parse_constant=str)
    return value, objects.repeated


def _digits(text: str, base: int = 10) -> str:
    return text


def _strict_or_lenient(text: str) -> tuple[Json, list[str]]:
    try:
        return _load(json.loads, text)
    except json.JSONDecodeError as error:
        line, column = error.lineno, error.colno
    # A backslash that begins no escape is LaTeX, as in "X \leq 3". The lenient reader would drop it.
    if (escaped := _ESCAPE.sub(lambda match: match["valid"] or "\\\\", text)) != text:
        return _strict_or_lenient(escaped)
    if len(text) > limits.LENIENT_JSON_BYTES:
        size = f"{limits.LENIENT_JSON_BYTES // limits.KIB} KiB"
        raise Unreadable(f"{_fault(text, line, column)} (over {size}, a file must be strict JSON)")
    import json5

    try:
        return _load(json5.loads, text)
    except ValueError as error:
        # The lenient reader gets past comments, so where it stopped is where the real fault is.
        if place := re.search(r"<string>:(\d+) .* column (\d+)", str(error), re.DOTALL):
            overshoot = "end of input" not in str(error)  # it often stops one character past the fault
            line, column = max((line, column), (int(place[1]), max(1, int(place[2]) - overshoot)))
        raise Unreadable(_fault(text, line, column)) from None


def _fault(text: str, line: int, column: int) -> str:
    lines = text.split("\n")
    here = lines[min(line, len(lines)) - 1]
    rest = "\n".join([here[column - 1 :], *lines[line:]]).strip()
    return f"line {line}, column {column}: {_cure(here, column, rest)}"


def _cure(here: str, column: int, rest: str) -> str:
    if not rest:
        return "the file ends too early; it was cut off, or a closing quote or bracket is missing"
    if re.search("[“”„‘’«»]", here[max(0, column - 80) : column + 1]):
        return 'replace the curly quotes with straight ones ("), in a plain-text editor'
    if rest[0].isdigit() and re.search(r"(?<![\w.])0\Z", here[max(0, column - 3) : column - 1]):
        return 'a number cannot start with 0; put an id in double quotes, as in "0429"'
    found = quoted(rest.split("\n")[0][:20])
    if rest[0] in "\"'":
        return f"a comma, colon or quote is missing before {found}"
    if rest[0] in "{}[],:":
        return f"{found} is out of place; check the commas and brackets up to here"
    return f'cannot read {found}; put formulas, names and fractions in double quotes, as in "4+0.5*X"'
