"""Whether a claim holds for some values, or for all."""

from typing import ClassVar

from grader.answers.answer_type import Slip
from grader.answers.simple import YesNo
from grader.problems.steps import Step, as_prose
from grader.symbolic.logic import agree
from grader.symbolic.space import Point
from grader.topics.gametree.questions.claims import AboutClaim, taking
from grader.topics.gametree.setup import SearchSetup


class Possible(AboutClaim[bool]):
    usual_slips: ClassVar[tuple[str, ...]] = ("equality", "pruned_too", "some_for_all")
    settled_by: ClassVar[bool] = True  # one point at which the claim has this truth settles the question

    def answer_type(self, setup: SearchSetup) -> YesNo:
        self.claim(setup)
        return YesNo()

    def solve(self, setup: SearchSetup) -> bool:
        return (self._example(setup, round_values=False) is not None) == self.settled_by

    def _example(self, setup: SearchSetup, round_values: bool = True) -> Point | None:
        holds = self.claim(setup).holds
        return setup.space.find(lambda env: agree(holds(setup.run(env)), self.settled_by), round_values)

    def prompt(self, setup: SearchSetup) -> str:
        return f"Are there values for which {self.claim(setup).text}?"

    def steps(self, setup: SearchSetup, key: bool) -> list[Step]:
        point = self._example(setup)
        if point is None:
            return [Step(self._no_example())]
        return [taking(point), *self.narrate(setup, setup.run(point))]

    def evidence(self, setup: SearchSetup, slip: Slip) -> str:
        point = self._example(setup)
        if point is None:
            return self._no_example()
        return as_prose([taking(point), *self.claim(setup).facts(setup.run(point))])

    def _no_example(self) -> str:
        return (
            f"An exact search of all values finds none for which the claim {'holds' if self.settled_by else 'fails'}."
        )


class Certain(Possible):
    settled_by: ClassVar[bool] = False

    def prompt(self, setup: SearchSetup) -> str:
        return f"Is it true for all values that {self.claim(setup).text}?"
