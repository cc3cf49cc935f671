"""Values that make a claim true."""

from typing import ClassVar

from grader.answers.answer_type import Remark
from grader.answers.judged import IMPOSSIBLE, Assignment, AssignmentKey, ExampleKey
from grader.errors import ProblemError, Unanswerable
from grader.problems.steps import Step, as_prose
from grader.prose import listing, spans
from grader.symbolic.formula import name_of
from grader.symbolic.irrational import has_irrationals
from grader.symbolic.logic import negation
from grader.symbolic.printer import show_point
from grader.symbolic.space import Point
from grader.topics.gametree.questions.claims import AboutClaim, Claim, taking
from grader.topics.gametree.setup import SearchSetup


class Construct(AboutClaim[AssignmentKey]):
    usual_slips: ClassVar[tuple[str, ...]] = ("equality", "pruned_too", "direction", "swapped")

    def answer_type(self, setup: SearchSetup) -> Assignment:
        self.claim(setup)
        if not setup.space.variables:
            raise ProblemError("given leaves no value to choose")
        aliases = {
            alias: name
            for position, leaf in enumerate(setup.tree.leaves, 1)
            if (name := name_of(leaf.value))
            for alias in (leaf.name, f"L{position}")
        }
        return Assignment(setup.space.variables, aliases | {name: name for name in setup.space.pinned})

    def solve(self, setup: SearchSetup) -> AssignmentKey:
        claim = self.claim(setup)
        example = setup.space.find(lambda env: claim.holds(setup.run(env)), round_values=True)
        if example and has_irrationals(tuple(example.values())):
            raise Unanswerable("only irrational values make the claim true")

        def objection(answer: Point | str) -> Remark | None:
            if not isinstance(answer, str):
                return _objection(setup, claim, answer)
            hint = "There are values that make the claim true."
            return None if example is None else Remark("That is not right.", f"{hint} Take {show_point(example)}.")

        return ExampleKey(example, objection)

    def prompt(self, setup: SearchSetup) -> str:
        names = spans(setup.space.variables)
        return f'Give values for {names} such that {self.claim(setup).text}, or answer "{IMPOSSIBLE}".'

    def steps(self, setup: SearchSetup, key: AssignmentKey) -> list[Step]:
        if key.example is None:
            return [Step("An exact search of all values finds none for which the claim holds.")]
        return [taking(key.example), *self.narrate(setup, setup.run(key.example))]


def _objection(setup: SearchSetup, claim: Claim, given: Point) -> Remark | None:
    """Values that are left out must not matter."""
    space = setup.space.pinning(given)
    point = space.point_where()
    if point is None or not setup.space.holds(point):
        text = "These values break a condition of the problem (a domain, or that no two leaves are equal)."
        return Remark(text, text)
    point = space.find(lambda env: negation(claim.holds(setup.run(env))), round_values=True)
    if point is None:
        return None
    left_out = {name: point[name] for name in space.variables}
    start = (
        f"You give no value for {listing(left_out)}. With {show_point(left_out)}" if left_out else "With your values"
    )
    text = f"{start} the claim is false. {as_prose(claim.facts(setup.run(point)))}"
    return Remark(text, text)
