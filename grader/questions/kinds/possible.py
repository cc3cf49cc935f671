"""Whether a claim holds for some values, or for all."""

from typing import ClassVar

from grader.answers.shape import Shape, Slip
from grader.answers.simple import YesNo
from grader.exact.logic import agree
from grader.exact.printer import show_point
from grader.exact.space import Point
from grader.questions.claims import AboutClaim
from grader.questions.scene import Scene


class Possible(AboutClaim):
    is_diagnosed: ClassVar[bool] = False
    settled_by: ClassVar[bool] = True  # one point at which the claim has this truth settles the question

    def shape(self, scene: Scene) -> Shape:
        self.claim(scene)
        return YesNo()

    def solve(self, scene: Scene) -> bool:
        return (self._example(scene, round_values=False) is not None) == self.settled_by

    def _example(self, scene: Scene, round_values: bool = True) -> Point | None:
        holds = self.claim(scene).holds
        return scene.space.find(lambda env: agree(holds(scene.run(env)), self.settled_by), round_values)

    def prompt(self, scene: Scene) -> str:
        return f"Are there values for which {self.claim(scene).text}?"

    def steps(self, scene: Scene, key: bool) -> list[str]:
        point = self._example(scene)
        if point is None:
            return [self._no_example()]
        return [f"Take {show_point(point)}.", *self.narrate(scene, scene.run(point))]

    def evidence(self, scene: Scene, slip: Slip) -> str:
        point = self._example(scene)
        if point is None:
            return self._no_example()
        return " ".join([f"Take {show_point(point)}.", *self.claim(scene).facts(scene.run(point))])

    def _no_example(self) -> str:
        return (
            f"An exact search of all values finds none for which the claim {'holds' if self.settled_by else 'fails'}."
        )


class Certain(Possible):
    settled_by: ClassVar[bool] = False

    def prompt(self, scene: Scene) -> str:
        return f"Is it true for all values that {self.claim(scene).text}?"
