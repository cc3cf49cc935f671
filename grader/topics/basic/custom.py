"""A question with the TA's own key, compared by meaning."""

import re
from contextlib import suppress
from string import ascii_letters
from typing import ClassVar

from grader import limits
from grader.answers.answer_type import SomeAnswerType, as_text
from grader.answers.choice import Options, SeveralOptions
from grader.answers.open_formula import OpenCondition, OpenFormula
from grader.answers.scope import Scope
from grader.answers.simple import YesNo
from grader.errors import GraderError, ProblemError, Unreadable, within
from grader.json_types import Json
from grader.problems.question_kind import QuestionKind
from grader.problems.setup import Setup
from grader.symbolic.names import Names
from grader.symbolic.tokens import plain

_LETTER = re.compile(r"(?<![^\W\d])[^\W\d_][0-9]*(?!\w)")
_EXPONENT_OR_UNION = re.compile(r"(?<=[0-9.])[eE][-+]?[0-9]|(?<=[\])] )U(?= [\[(])")
_SPARE_LETTERS = [letter for letter in ascii_letters if letter not in "eEuU"]  # these also write 1e-3 and unions


class Custom(QuestionKind[Setup, object]):
    answer: Json

    is_solved: ClassVar[bool] = False

    def answer_type(self, setup: Setup) -> SomeAnswerType:
        if self.options:
            return (SeveralOptions if isinstance(self.answer, list) else Options)(
                self.options, lambda *pair: _alike(setup, *pair)
            )
        with within("answer"):
            return _type_for(setup, self.answer)

    def solve(self, setup: Setup) -> object:
        with within("answer"):
            return self.answer_type(setup).read(self.answer)

    def check_form(self, setup: Setup, answer_type: SomeAnswerType, raw: Json) -> str:
        """Which letters can be read must not show which ones the key has, so here the answer brings its own."""
        if isinstance(answer_type, OpenFormula | OpenCondition):
            scope = _scope_for(setup, raw)
            scope = scope if scope.space.variables else scope._replace(space=scope.space.widened("x"))
            answer_type = type(answer_type)(scope).for_students()
        return super().check_form(setup, answer_type, raw)

    def may_need_rounding(self, setup: Setup) -> bool:
        return isinstance(self.answer_type(setup), OpenFormula | OpenCondition)

    def prompt(self, setup: Setup) -> str:
        return "Choose all that apply." if self.options and isinstance(self.answer, list) else "Give your answer."


def _type_for(setup: Setup, key: Json) -> SomeAnswerType:
    if isinstance(key, list):
        raise ProblemError('a list is a set of options, so the question needs "options"')
    if as_text(key).strip().lower() in ("yes", "no", "true", "false"):
        return YesNo()
    if re.match(r"\s*[OΘΩ]\s*\(", as_text(key)):
        raise ProblemError('orders of growth cannot be compared exactly; give "options", or ask text')
    scope = _scope_for(setup, key)
    faults = []
    types: tuple[SomeAnswerType, ...] = OpenFormula(scope), OpenCondition(scope)
    for answer_type in types:
        try:
            answer_type.read(key)
            return answer_type
        except Unreadable as error:
            faults.append(error)
    fault = faults[-1] if any(sign in as_text(key) for sign in "<>=") else faults[0]
    raise ProblemError(
        f"{fault}; a key is a number, a formula or a condition in parameters and "
        'single letters, yes or no, or one of "options"'
    )


def _scope_for(setup: Setup, written: Json) -> Scope:
    """The parameters and the letters of a key. Most other letters read as variables too, and are then wrong."""
    text = _EXPONENT_OR_UNION.sub(" ", plain(as_text(written)[: limits.FORMULA_CHARACTERS]))
    own = [name for name in _LETTER.findall(text) if not setup.parameters.find(name)]
    named = Names([*setup.parameters, *own])
    names = Names([*named, *(letter for letter in _SPARE_LETTERS if not named.find(letter))])
    return setup.scope._replace(space=setup.scope.space.widened(dict.fromkeys(own)), names=names)


def _alike(setup: Setup, option: Json, raw: Json) -> bool:
    with suppress(GraderError):
        answer_type = _type_for(setup, option)
        return answer_type.are_alike(answer_type.read(option), answer_type.read(raw))
    return False
