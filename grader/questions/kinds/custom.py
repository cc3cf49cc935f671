"""A question with the TA's own key, compared by meaning."""

import re
from contextlib import suppress
from string import ascii_letters
from typing import Any, ClassVar

from grader.answers.choice import Options, SeveralOptions
from grader.answers.open import Open
from grader.answers.quantity import Quantity
from grader.answers.range import Range
from grader.answers.shape import Json, Shape, as_text
from grader.answers.simple import YesNo
from grader.errors import GraderError, Misstated, Unreadable, within
from grader.exact.names import Names
from grader.questions.question import Question
from grader.questions.scene import Scene

_LETTER = re.compile(r"(?<![^\W\d])[^\W\d_][0-9]*(?!\w)")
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

    def prompt(self, scene: Scene) -> str:
        return "Choose all that apply." if self.options and isinstance(self.answer, list) else "Give your answer."


def _shape_for(scene: Scene, key: Json) -> Shape:
    if isinstance(key, list):
        raise Misstated('a list is a set of options, so the question needs "options"')
    if as_text(key).strip().lower() in ("yes", "no", "true", "false"):
        return YesNo()
    if re.match(r"\s*[OΘΩ]\s*\(", as_text(key)):
        raise Misstated('orders of growth cannot be compared exactly; give "options", or ask text')
    text = re.sub(r"(?<=[0-9.])[eE][-+]?[0-9]|(?<=[\])] )U(?= [\[(])", " ", as_text(key))
    own = [name for name in _LETTER.findall(text) if not scene.parameters.find(name)]
    named = Names([*scene.parameters, *own])
    # Any letter reads as a variable, so that an "unreadable" tells nothing about which ones the key has.
    names = Names([*named, *(letter for letter in _SPARE_LETTERS if not named.find(letter))])
    scope = scene.scope._replace(space=scene.scope.space.widened(own), names=names)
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
    raise Misstated(
        f"{faults[any(sign in text for sign in '<>=')]}; a key is a number, a formula or a condition in parameters and "
        'single letters, yes or no, or one of "options"'
    )


def _alike(scene: Scene, option: Json, raw: Json) -> bool:
    with suppress(GraderError):
        shape = _shape_for(scene, option)
        return shape.are_alike(shape.read(option), shape.read(raw))
    return False
