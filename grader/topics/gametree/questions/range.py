"""The values of the parameters for which a claim holds."""

from grader.answers.answer_type import Slip
from grader.answers.range import Range
from grader.errors import ProblemError
from grader.problems.steps import Step, as_prose
from grader.prose import listing
from grader.symbolic.cases import where
from grader.symbolic.formula import Condition, Formula, evaluate
from grader.symbolic.logic import agree, negation
from grader.topics.gametree.questions.claims import AboutClaim
from grader.topics.gametree.questions.tabulated import (
    require_no_unknowns,
    worked_cases,
)
from grader.topics.gametree.setup import SearchSetup


class WhenItHolds(AboutClaim[Condition]):
    def answer_type(self, setup: SearchSetup) -> Range:
        self.claim(setup)
        if not setup.parameters:
            raise ProblemError("a range needs a declared parameter, as in parameters: {X: real}")
        return Range(setup.scope)

    def solve(self, setup: SearchSetup) -> Condition:
        holds, space = self.claim(setup).holds, setup.scope.space
        key = where(space, list(space.split(lambda env: holds(setup.run(env)))))
        require_no_unknowns(setup, lambda env: negation(agree(evaluate(key, env), holds(setup.run(env)))))
        return key

    def may_need_rounding(self, setup: SearchSetup) -> bool:
        return setup.has_fractions

    def prompt(self, setup: SearchSetup) -> str:
        names = setup.scope.space.variables or setup.parameters
        return f"For which values of {listing(names)} is it true that {self.claim(setup).text}?"

    def steps(self, setup: SearchSetup, key: Condition) -> list[Step]:
        cases = [(key, " the claim holds"), (not key if isinstance(key, bool) else Formula("not", (key,)), " it fails")]
        return worked_cases(setup, cases, lambda run: self.narrate(setup, run))

    def evidence(self, setup: SearchSetup, slip: Slip) -> str:
        return "" if slip.point is None else as_prose(self.claim(setup).facts(setup.run(slip.point)))
