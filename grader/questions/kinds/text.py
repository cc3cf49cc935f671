"""Free text, marked by a person."""

from typing import Any, ClassVar

from grader.answers.shape import Shape
from grader.answers.simple import FreeText
from grader.errors import Misstated
from grader.models import Text
from grader.questions.question import Question
from grader.questions.scene import Scene


class Essay(Question):
    rubric: Text | None = None

    needs_tree: ClassVar[bool] = False

    def shape(self, scene: Scene) -> Shape:
        for option in ("options", "expect", "accept", "mistakes"):
            if getattr(self, option):
                raise Misstated(
                    f'a person marks it, so it takes no "{option}"; for a key of your own, ask custom', option
                )
        return FreeText()

    def solve(self, scene: Scene) -> None:
        return None

    def prompt(self, scene: Scene) -> str:
        return "Explain your answer."

    def steps(self, scene: Scene, key: Any) -> list[str]:
        return [f"Rubric: {self.rubric}"] if self.rubric else []
