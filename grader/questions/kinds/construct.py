"""Values that make a claim true."""

from typing import ClassVar

from grader.answers.judged import IMPOSSIBLE, Assignment, Judge
from grader.answers.shape import Remark, Shape
from grader.errors import Misstated
from grader.exact.formula import name_of
from grader.exact.logic import negation
from grader.exact.printer import show_point
from grader.exact.space import Point
from grader.prose import listing
from grader.questions.claims import AboutClaim, Claim
from grader.questions.scene import Scene


class Construct(AboutClaim):
    is_diagnosed: ClassVar[bool] = False

    def shape(self, scene: Scene) -> Shape:
        self.claim(scene)
        if not scene.space.variables:
            raise Misstated("given leaves no value to choose")
        aliases = {
            alias: name
            for position, leaf in enumerate(scene.tree.leaves, 1)
            if (name := name_of(leaf.value))
            for alias in (leaf.name, f"L{position}")
        }
        return Assignment(scene.space.variables, aliases | {name: name for name in scene.space.pinned})

    def solve(self, scene: Scene) -> Judge:
        claim = self.claim(scene)
        example = scene.space.find(lambda env: claim.holds(scene.run(env)), round_values=True)

        def objection(answer: Point | str) -> Remark | None:
            if not isinstance(answer, str):
                return _objection(scene, claim, answer)
            hint = "There are values that make the claim true."
            return None if example is None else Remark("That is not right.", f"{hint} Take {show_point(example)}.")

        return Judge(example, objection)

    def prompt(self, scene: Scene) -> str:
        names = listing(scene.space.variables, most=26)
        return f'Give values for {names} such that {self.claim(scene).text}, or answer "{IMPOSSIBLE}".'

    def steps(self, scene: Scene, key: Judge) -> list[str]:
        if key.example is None:
            return ["An exact search of all values finds none for which the claim holds."]
        return [f"Take {show_point(key.example)}.", *self.narrate(scene, scene.run(key.example))]


def _objection(scene: Scene, claim: Claim, given: Point) -> Remark | None:
    """Values that are left out must not matter."""
    space = scene.space.pinning(given)
    point = space.point_where()
    if point is None or not scene.space.holds(point):
        text = "These values break a condition of the problem (a domain, or that no two leaves are equal)."
        return Remark(text, text)
    point = space.find(lambda env: negation(claim.holds(scene.run(env))), round_values=True)
    if point is None:
        return None
    left_out = {name: point[name] for name in space.variables}
    start = (
        f"You give no value for {listing(left_out)}. With {show_point(left_out)}" if left_out else "With your values"
    )
    text = " ".join([f"{start} the claim is false.", *claim.facts(scene.run(point))])
    return Remark(text, text)
