"""A question with the TA's own key, compared by meaning."""

import re
from contextlib import suppress
from string import ascii_letters
from typing import Any, ClassVar

from grader import limits
from grader.answers.choice import Options, SeveralOptions
from grader.answers.open import Open
from grader.answers.quantity import Quantity
from grader.answers.range import Range
from grader.answers.scope import Scope
from grader.answers.shape import Json, Shape, as_text
from grader.answers.simple import YesNo
from grader.errors import GraderError, Misstated, Unreadable, within
from grader.exact.names import Names
from grader.exact.tokens import plain
from grader.questions.question import Question
from grader.questions.scene import Scene

_LETTER = re.compile(r"(?<![^\W\d])[^\W\d_][0-9]*(?!\w)")
_EXPONENT_OR_UNION = re.compile(r"(?<=[0-9.])[eE][-+]?[0-9]|(?<=[\])] )U(?= [\[(])")
_SPARE_LETTERS = [letter for letter in ascii_letters if letter not in "eEuU"]  # these also write 1e-3 and unions


class Custom(Question):
    answer: Any

    needs_tree: ClassVar[bool] = False
    is_diagnosed: ClassVar[bool] = False

    def shape(self, scene: Scene) -> Shape:
        if self.options:
            return (SeveralOptions if isinstance(self.answer, list) else Options)(
                self.options, lambda *pair: _alike(scene, *pair)
            )
        with within("answer"):
            return _shape_for(scene, self.answer)

    def solve(self, scene: Scene) -> Any:
        with within("answer"):
            return self.shape(scene).read(self.answer)

    def try_reading(self, scene: Scene, shape: Shape, raw: Json) -> None:
        """Which letters can be read must not show which ones the key has, so here the answer brings its own."""
        if isinstance(shape, Open):
            scope = _scope_for(scene, raw)
            inner = type(shape.inner)(
                scope if scope.space.variables else scope._replace(space=scope.space.widened("x"))
            )
            shape = Open(inner, shape.wanted).for_students()
        shape.read(raw)

    def may_need_rounding(self, scene: Scene) -> bool:
        return isinstance(self.shape(scene), Open)

    def prompt(self, scene: Scene) -> str:
        return "Choose all that apply." if self.options and isinstance(self.answer, list) else "Give your answer."


def _shape_for(scene: Scene, key: Json) -> Shape:
    if isinstance(key, list):
        raise Misstated('a list is a set of options, so the question needs "options"')
    if as_text(key).strip().lower() in ("yes", "no", "true", "false"):
        return YesNo()
    if re.match(r"\s*[OΘΩ]\s*\(", as_text(key)):
        raise Misstated('orders of growth cannot be compared exactly; give "options", or ask text')
    scope = _scope_for(scene, key)
    faults = []
    for shape in (
        Open(Quantity(scope), "a number or a formula"),
        Open(Range(scope), 'a condition, as "a < b and b <= 1"'),
    ):
        try:
            shape.read(key)
            return shape
        except Unreadable as error:
            faults.append(error)
    fault = faults[any(sign in as_text(key) for sign in "<>=")]
    raise Misstated(
        f"{fault}; a key is a number, a formula or a condition in parameters and "
        'single letters, yes or no, or one of "options"'
    )


def _scope_for(scene: Scene, written: Json) -> Scope:
    """The parameters and the letters of a key. Most other letters read as variables too, and are then wrong."""
    text = _EXPONENT_OR_UNION.sub(" ", plain(as_text(written)[: limits.FORMULA_CHARACTERS]))
    own = [name for name in _LETTER.findall(text) if not scene.parameters.find(name)]
    named = Names([*scene.parameters, *own])
    names = Names([*named, *(letter for letter in _SPARE_LETTERS if not named.find(letter))])
    return scene.scope._replace(space=scene.scope.space.widened(dict.fromkeys(own)), names=names)


def _alike(scene: Scene, option: Json, raw: Json) -> bool:
    with suppress(GraderError):
        shape = _shape_for(scene, option)
        return shape.are_alike(shape.read(option), shape.read(raw))
    return False
