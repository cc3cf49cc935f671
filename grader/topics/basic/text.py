"""Free text, marked by a person."""

from typing import ClassVar

from grader.answers.simple import FreeText
from grader.errors import ProblemError
from grader.models import Text
from grader.problems.question_kind import QuestionKind
from grader.problems.setup import Setup


class Essay(QuestionKind[Setup, None]):
    rubric: Text | None = None

    is_solved: ClassVar[bool] = False

    def answer_type(self, setup: Setup) -> FreeText:
        for option in ("options", "expect", "accept", "mistakes"):
            if getattr(self, option):
                raise ProblemError(
                    f'a person marks it, so it takes no "{option}"; for a key of your own, ask custom', option
                )
        return FreeText()

    def solve(self, setup: Setup) -> None:
        return None

    def prompt(self, setup: Setup) -> str:
        return "Explain your answer."

    def rubric_texts(self) -> list[str]:
        return [self.rubric] if self.rubric else []
