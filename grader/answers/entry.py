"""One entry of a TA's own table or blanks: a number, a formula, a condition or words, as its key has it."""

import re
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from grader.answers.answer_type import word_of
from grader.answers.by_cases import ByCases
from grader.answers.open_formula import OpenCondition, OpenFormula
from grader.answers.quantity import Numbers, Quantity
from grader.answers.scope import Scope
from grader.answers.simple import YES_NO
from grader.answers.words import says, short_text, spelling
from grader.errors import Unanswerable, Unreadable
from grader.json_types import Json
from grader.prose import quoted
from grader.symbolic.cases import Cases, always
from grader.symbolic.formula import Formula, name_of
from grader.symbolic.latex import GREEK
from grader.symbolic.logic import Env
from grader.symbolic.names import Names
from grader.symbolic.syntax import CALLED
from grader.symbolic.tokens import is_keyword, plain_formula

_NAME = re.compile(r"(?<![^\W\d])(?!(?<=[0-9.])[eE][-+]?[0-9])[^\W\d]\w*")
_SIDE_BY_SIDE = re.compile(r"(?<![\w.])([^\W\d]\w+)(?: ?(?=\()| (?=([^\W\d]\w*)))")
_PLAIN_WORDS = re.compile(r"[\w '.-]+|\W+")


class Written(NamedTuple):
    """An entry that is not a plain number."""

    text: str
    formula: Cases | None = None
    condition: Formula | None = None

    @property
    def is_words(self) -> bool:
        """A lone name is a word too."""
        if self.formula:
            return len(self.formula) == 1 and name_of(self.formula[0].then[0]) is not None
        return self.condition is None


Content = Numbers | Written


class OwnEntry(ByCases[Content, Content]):
    """A name of several letters is one variable. `vocabulary` has the names that the question and its keys use."""

    takes_cases = False
    wanted = "a number, a formula, a condition or words"

    def __init__(self, scope: Scope, key: str | None, vocabulary: Names) -> None:
        """Without a `key`, it reads whatever may be an entry."""
        super().__init__(scope._replace(must_finish=False))
        self.vocabulary = vocabulary
        self.own_names = names_in(key or "")
        self.key = None if key is None else self._content(key)

    def read_one(self, raw: Json) -> Content:
        text, key = short_text(raw), self.key
        if key is None or (isinstance(key, Written) and key.is_words):
            if len(re.findall(r"[(\[{]", text)) != len(re.findall(r"[)\]}]", text)) and not self._is_the_key(text):
                raise Unreadable("a bracket is not closed")
            return self._content(text)
        if isinstance(key, Written) and self._is_the_key(text):
            return key
        if isinstance(key, Written) and key.condition:
            return self._condition(text)
        return self._formula(text) if isinstance(key, Written) else self._number(text)

    def _number(self, text: str) -> Content:
        """A name that the question uses is a wrong answer. Any other, such as "three", may be a right one."""
        try:
            return Quantity(self.scope._replace(names=Names())).read_one(text)
        except Unreadable:
            if not all(self.vocabulary.find(name) for name in names_in(text)):
                raise
        return self._formula(text)

    def _is_the_key(self, text: str) -> bool:
        is_cased = len({name.casefold() for name in self.own_names}) < len(set(self.own_names))  # as v and V
        return isinstance(self.key, Written) and not is_cased and spelling(text) == spelling(self.key.text)

    def _content(self, text: str) -> Content:
        if not _is_prose_or_code(text):
            with suppress(Unreadable):
                return self._formula(text)
            with suppress(Unreadable):
                return self._condition(text)
        return Written(text)

    def _formula(self, text: str) -> Content:
        cases = OpenFormula(self._scope_for(text)).read(self._spelt_out(text))
        if len(cases) == 1 and cases[0].when is True and not isinstance(cases[0].then[0], Formula):
            number: Numbers = cases[0].then
            return number
        return Written(text, formula=cases)

    def _condition(self, text: str) -> Written:
        condition = OpenCondition(self._scope_for(text)).read(self._spelt_out(text))
        return Written(text, condition=condition if isinstance(condition, Formula) else None)

    def _spelt_out(self, text: str) -> str:
        """With beta for β, unless that is a parameter."""
        return _in_latin_letters(text, but=self.scope.names) if not text.isascii() or "\\" in text else text

    def _scope_for(self, text: str) -> Scope:
        own = Names([*self.scope.names, *(name for name in self.own_names if not self.scope.names.find(name))])

        def is_new(name: str) -> bool:
            is_product = len(name) == 2 and all(map(own.find, name))
            return not own.find(name) and not is_product and name != "pi"

        return self.scope._replace(names=Names([*own, *filter(is_new, names_in(text))]))

    def matches(self, wanted: Content, given: Content, part: int, env: Env) -> bool:
        if isinstance(wanted, Written) and wanted.is_words:
            return _are_the_same_words(self.scope, wanted, given)
        if isinstance(wanted, Written) and wanted.condition:
            condition = given.condition if isinstance(given, Written) else None
            return condition is not None and OpenCondition(self.scope).matches_whole(wanted.condition, condition)
        key, answer = _as_cases(wanted), _as_cases(given)
        return key is not None and answer is not None and OpenFormula(self.scope).matches_whole(key, answer)

    def write_one(self, value: Content) -> Json:
        return value.text if isinstance(value, Written) else Quantity(self.scope).write_one(value)

    def show_one(self, value: Content | None) -> str:
        if isinstance(value, Written):
            return quoted(value.text) if value.is_words else value.text
        return Quantity(self.scope).show_one(value)


def names_in(text: str) -> list[str]:
    words = _NAME.findall(_in_latin_letters(text, but=()))
    return [word for word in words if word == "u" or not (is_keyword(word) or word.lower() in CALLED)]


def _in_latin_letters(text: str, but: Collection[str] | Names) -> str:
    text = plain_formula(text)
    for name, letter in GREEK.items():
        if letter in text and letter not in but:
            text = re.sub(f"{letter}(?=[0-9_])", f" {name}", text).replace(letter, f" {name} ")
    return text


def _is_prose_or_code(text: str) -> bool:
    """As "depth first" and "value(child)" are, which a formula would take for products."""
    pairs = _SIDE_BY_SIDE.findall(plain_formula(text))
    return any(names_in(first) and (not second or names_in(second)) for first, second in pairs)


def _as_cases(content: Content) -> Cases | None:
    return content.formula if isinstance(content, Written) else always(content)


def _are_the_same_words(scope: Scope, wanted: Written, given: Content) -> bool:
    if not isinstance(given, Written):
        return False
    if word_of(wanted.text) in ("yes", "no", "true", "false") and word_of(given.text) in YES_NO:
        return YES_NO[word_of(wanted.text)] == YES_NO[word_of(given.text)]
    if wanted.formula and given.formula:
        if OpenFormula(scope).matches_whole(wanted.formula, given.formula):
            return True
        if not given.is_words:
            return False
    if says([wanted.text], given.text):
        return True
    if not _PLAIN_WORDS.fullmatch(wanted.text):
        raise Unanswerable("it may be another way to write the same thing")
    return False
