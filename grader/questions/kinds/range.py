"""The values of the parameters for which a claim holds."""

from grader.answers.range import Range
from grader.answers.shape import Shape, Slip
from grader.errors import Misstated
from grader.exact.cases import where
from grader.exact.formula import Condition, Formula, evaluate
from grader.exact.logic import agree, negation
from grader.prose import listing
from grader.questions.claims import AboutClaim
from grader.questions.scene import Scene
from grader.questions.tabulated import require_no_unknowns, worked_cases


class WhenItHolds(AboutClaim):
    def shape(self, scene: Scene) -> Shape:
        self.claim(scene)
        if not scene.parameters:
            raise Misstated("a range needs a declared parameter, as in parameters: {X: real}")
        return Range(scene.scope)

    def solve(self, scene: Scene) -> Condition:
        holds, space = self.claim(scene).holds, scene.scope.space
        key = where(space, list(space.split(lambda env: holds(scene.run(env)))))
        require_no_unknowns(scene, lambda env: negation(agree(evaluate(key, env), holds(scene.run(env)))))
        return key

    def may_need_rounding(self, scene: Scene) -> bool:
        return scene.has_fractions

    def prompt(self, scene: Scene) -> str:
        names = scene.scope.space.variables or scene.parameters
        return f"For which values of {listing(names)} is it true that {self.claim(scene).text}?"

    def steps(self, scene: Scene, key: Condition) -> list[str]:
        cases = [(key, " the claim holds"), (not key if isinstance(key, bool) else Formula("not", (key,)), " it fails")]
        return worked_cases(scene, cases, lambda run: self.narrate(scene, run))

    def evidence(self, scene: Scene, slip: Slip) -> str:
        return "" if slip.point is None else " ".join(self.claim(scene).facts(scene.run(slip.point)))
