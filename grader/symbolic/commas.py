"""A comma between digits: a decimal mark, as in much of Europe, or a separator. No reading is guessed."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import combinations
from typing import TypeVar

from grader.errors import TwoReadings, Unreadable
from grader.prose import quoted

T = TypeVar("T")

MOST_COMMAS = 5  # with more, only the reading in which all are decimal marks is tried

_BETWEEN_DIGITS = re.compile(r"(?<![\w.])(?P<whole>[0-9]+)(?=(?P<comma>,)(?P<decimals>[0-9]+)(?![0-9]|\.[0-9]))")
_AFTER_EQUALS = re.compile(r"(?<![<>])= ?-?$")
_INNERMOST_BRACKETS = re.compile(r"(?P<function>(?:min|max) ?)?[(\[{](?P<inside>[^()\[\]{}]*)[)\]}]", re.IGNORECASE)


def only_reading(text: str, read: Callable[[str], T]) -> T:
    """Commas separate wherever that can be read. Otherwise those that must be decimal marks are."""
    numbers = [match for match in _BETWEEN_DIGITS.finditer(text) if not _may_group_thousands(match)]
    if not numbers:
        return _read_with_thousands(text, read)
    if ";" in text:  # then that is the separator
        with suppress(Unreadable):
            return read(_with_points(text, tuple(numbers)))
    try:
        return read(text)
    except TwoReadings:
        raise
    except Unreadable:
        for number in numbers:
            if _AFTER_EQUALS.search(text, 0, number.start()):  # X = 2,5 may list two values
                raise _two_readings(number) from None
        readings = list(_decimal_readings(text, numbers, read))
        if not readings:
            raise
    if len(readings) > 1:
        raise _two_readings(numbers[0])
    return readings[0]


def refuse_mixed_commas(text: str) -> None:
    """In min(X, 2,5), the one comma without a space may be a decimal mark."""
    while ";" not in text and (brackets := _INNERMOST_BRACKETS.search(text)):
        number = _BETWEEN_DIGITS.search(brackets["inside"])
        if number and brackets["function"] and ", " in brackets["inside"]:
            raise _two_readings(number)
        text = f"{text[: brackets.start()]}_{text[brackets.end() :]}"


def _read_with_thousands(text: str, read: Callable[[str], T]) -> T:
    try:
        return read(text)
    except Unreadable:
        if not (number := _BETWEEN_DIGITS.search(text)) or not list(_decimal_readings(text, [number], read)):
            raise
    whole, rest = number["whole"], number["decimals"]
    raise TwoReadings(
        f"{quoted(f'{whole},{rest}')} can be {whole}.{rest} or {whole}{rest}; write the one that you mean"
    )


def _may_group_thousands(number: re.Match[str]) -> bool:
    return len(number["decimals"]) == 3 and len(number["whole"]) <= 3 and number["whole"] != "0"


def _decimal_readings(text: str, numbers: list[re.Match[str]], read: Callable[[str], T]) -> Iterator[T]:
    for size in range(1 if len(numbers) <= MOST_COMMAS else len(numbers), len(numbers) + 1):
        for chosen in combinations(numbers, size):
            try:
                yield read(_with_points(text, chosen))
            except TwoReadings:
                raise
            except Unreadable:
                continue


def _with_points(text: str, numbers: tuple[re.Match[str], ...]) -> str:
    characters = list(text)
    for number in numbers:
        characters[number.start("comma")] = "."
    return "".join(characters)


def _two_readings(number: re.Match[str]) -> TwoReadings:
    whole, decimals = number["whole"], number["decimals"]
    return TwoReadings(
        f"{quoted(f'{whole},{decimals}')} can be one number or two; write a decimal with a point, as "
        f'{quoted(f"{whole}.{decimals}")}, and keep two numbers apart with ", " or, in a condition, with "or"'
    )
