"""Names in order or as a set, such as a path "S -> A -> G", where the problem does not list the names there are."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction

from grader import limits
from grader.answers.answer_type import Remark, Slip, as_text, text_of
from grader.answers.by_cases import ByCases
from grader.answers.inputs import Input, TextInput
from grader.answers.scope import Scope
from grader.answers.sequence import NameSequence, Steps
from grader.answers.sets import says_nothing, set_share
from grader.errors import TooLarge, Unreadable
from grader.json_types import Json
from grader.prose import listing, quoted
from grader.symbolic.names import Names
from grader.symbolic.numbers import show_number
from grader.symbolic.parser import parse_number
from grader.symbolic.tokens import outside_brackets, plain

_NUMBER = re.compile(r"[-+]?[0-9./]{1,30}")
_FILLERS = ("to", "then", "and")


class NameReader:
    """Splits an answer into names. Those that are `known` are found whatever their case; others are kept as typed."""

    def __init__(self, known: Iterable[str]) -> None:
        self._known = {_compact(name): name for name in known}
        self._names = Names(self._known)
        outlines = [outside_brackets(plain(name)) for name in self._known.values()]
        separators = ["->", "=>", "[,;>⇒]"]
        if not any("-" in outline for outline in outlines):
            separators.append(r"(?<=\S)-+|-+(?=\s)")
        if not any(" " in outline for outline in outlines):
            separators.append(r"\s")
        self._separator = re.compile("|".join(separators))
        self._are_letters = bool(outlines) and all(len(name) == 1 and name.isalpha() for name in outlines)
        self._have_brackets = any(outline[:1] in "([{" for outline in outlines)

    def read(self, raw: Json) -> list[str]:
        """Raises Unreadable."""
        if isinstance(raw, list) and (len(raw) != 1 or isinstance(raw[0], list)):
            items = [f"({as_text(item)})" if isinstance(item, list) else plain(text_of(item)) for item in raw]
        else:
            items = self._split(text_of(raw[0] if isinstance(raw, list) else raw))
        if len(items) > limits.TABLE_ENTRIES:
            raise TooLarge(limits.TABLE_ENTRIES, "names")
        return [self._name(item) for item in items if item]

    def _split(self, typed: str) -> list[str]:
        if len(typed) > limits.TEXT_CHARACTERS:
            raise TooLarge(limits.TEXT_CHARACTERS, "characters")
        text = plain(typed.replace("\n", ", ") if "\\" not in typed else typed).rstrip(". ")
        if self._find(text):
            return [text]
        if says_nothing(text):
            return []
        is_wrapped = re.fullmatch(r"\(_*\)|\[_*\]|\{_*\}", outside_brackets(text))
        if is_wrapped and (not self._have_brackets or re.search(r"[(\[{]", text[1:])):
            text = text[1:-1].strip()
        ends = [0, *(end for gap in self._separator.finditer(outside_brackets(text)) for end in gap.span()), len(text)]
        items = [plain(text[start:end]) for start, end in zip(ends[::2], ends[1::2], strict=True)]
        items = [item for item in items if item and (item.lower() not in _FILLERS or self._find(item))]
        return list(items[0]) if self._are_letters and len(items) == 1 and items[0].isalpha() else items

    def _find(self, item: str) -> str | None:
        return self._known.get(self._names.find(_compact(item)) or "")

    def _name(self, item: str) -> str:
        if name := self._find(item):
            return name
        is_name = re.fullmatch(r"[-+]?\w[\w .'/*-]*", item) and not (self._are_letters and item[1:2].isalpha())
        if not is_name and not (self._have_brackets and item[0] in "([{"):
            raise Unreadable(f"{quoted(item)} is not one name")
        return item


def _compact(name: str) -> str:
    """Equal for "(1, 2)" and "(1,2)", and for 0.5 and 1/2."""
    text = plain(name).replace(" ", "")
    with suppress(Unreadable):
        return show_number(parse_number(text)) if _NUMBER.fullmatch(text) and not re.match("0[0-9]", text) else text
    return text


class NamesInOrder(NameSequence[Steps]):
    takes_cases = False
    wanted = 'names in order, as ["P", "Q", "R"]'

    def __init__(self, scope: Scope, known: Iterable[str]) -> None:
        super().__init__(scope)
        self.reader = NameReader(known)

    def read_one(self, raw: Json) -> Steps:
        return Steps(tuple(self.reader.read(raw)))

    def first_wrong_step(self, right: Sequence[str], slip: Slip) -> Remark:
        return super().first_wrong_step(right, slip)._replace(node=None)


class NameSet(ByCases[frozenset[str], frozenset[str]]):
    empty: frozenset[str] = frozenset()
    takes_cases = False
    wanted = 'names in any order, as ["P", "Q"], or [] for none'

    def __init__(self, scope: Scope, known: Iterable[str]) -> None:
        super().__init__(scope)
        self.reader = NameReader(known)

    def read_one(self, raw: Json) -> frozenset[str]:
        return frozenset(self.reader.read(raw))

    def write_one(self, value: frozenset[str]) -> list[str]:
        return sorted(value)

    def share(self, wanted: frozenset[str], given: frozenset[str]) -> Fraction:
        """With no list of choices, a name too many costs as much as a right one earns."""
        return set_share(wanted, given, choices=2 * len(wanted))

    def remark(self, slip: Slip, subject: str = "") -> Remark:
        if slip.given is None:
            return super().remark(slip, subject)
        extra, missed = listing(sorted(slip.given - slip.wanted)), listing(sorted(slip.wanted - slip.given))
        too_many = f"You list {extra}, which should be left out. " if extra else ""
        hint = too_many + ("At least one is missing." if missed else "")
        return Remark(hint.strip(), (too_many + (f"You miss {missed}." if missed else "")).strip())

    def input(self) -> Input:
        return TextInput("Write the names with commas between them, or none.")
