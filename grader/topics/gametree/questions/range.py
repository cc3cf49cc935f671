"""The values of the parameters for which a claim holds."""

from typing import Literal

from pydantic import Field

from grader.answers.answer_type import Slip
from grader.answers.range import Range
from grader.errors import ProblemError
from grader.problems.steps import Step, as_prose
from grader.prose import listing, spans
from grader.symbolic.cases import where
from grader.symbolic.formula import Condition, Formula, evaluate
from grader.symbolic.logic import agree, negation
from grader.symbolic.space import Point, Predicate
from grader.topics.gametree.algorithms.run import Run
from grader.topics.gametree.questions.claims import AboutClaim, taking
from grader.topics.gametree.questions.tabulated import (
    as_deciders,
    require_no_unknowns,
    split,
    worked_cases,
)
from grader.topics.gametree.setup import SearchSetup


class WhenItHolds(AboutClaim[Condition]):
    unknowns: Literal["some", "all"] | None = Field(
        default=None, description="The claim must hold for some, or for all, values of the unknown leaves."
    )

    def answer_type(self, setup: SearchSetup) -> Range:
        self.claim(setup)
        if not setup.parameters:
            raise ProblemError("a range needs a declared parameter, as in parameters: {X: real}")
        if self.unknowns and not setup.free_unknowns:
            raise ProblemError("the tree has no unknown leaf; write such a leaf as _", "unknowns")
        return Range(setup.scope)

    def solve(self, setup: SearchSetup) -> Condition:
        holds, space = self.claim(setup).holds, setup.scope.space
        if self.unknowns:
            condition = self._without_unknowns(setup)
            spare = space.spare_values(lambda env: as_deciders([evaluate(condition, env)]))
            return where(space, list(space.split(lambda env: evaluate(condition, {**env, **spare}))))
        key = where(space, split(setup, holds, lambda run: as_deciders([holds(run)])))
        require_no_unknowns(
            setup,
            lambda env: negation(agree(evaluate(key, env), holds(setup.run(env)))),
            ', or say "unknowns: some" or "unknowns: all"',
        )
        return key

    def _settles(self, setup: SearchSetup) -> Predicate:
        """What one choice of the unknowns can show: that the claim holds for some, or that it does not for all."""
        holds = self.claim(setup).holds
        return lambda env: agree(holds(setup.run(env)), self.unknowns == "some")

    def _without_unknowns(self, setup: SearchSetup) -> Condition:
        from grader.symbolic.projection import for_some

        setup.require_separate_unknowns()
        settled = for_some(setup.space, sorted(setup.free_unknowns), self._settles(setup))
        return settled if self.unknowns == "some" else Formula("not", (settled,))

    def may_need_rounding(self, setup: SearchSetup) -> bool:
        return setup.has_fractions

    def prompt(self, setup: SearchSetup) -> str:
        names = setup.scope.space.variables or setup.parameters
        return f"For which values of {listing(names)} is it true that {self.claim(setup).text}?"

    def assumptions(self, setup: SearchSetup) -> list[str]:
        sentences, names = super().assumptions(setup), spans([n for n in setup.unknowns if n in setup.free_unknowns])
        if self.unknowns == "some":
            sentences.append(f"It is enough that it holds for some values of {names}.")
        elif self.unknowns:
            sentences.append(f"It must hold for all values of {names}.")
        return sentences

    def steps(self, setup: SearchSetup, key: Condition) -> list[Step]:
        def narrate(run: Run) -> list[Step]:
            if not self.unknowns:
                return self.narrate(setup, run)
            step, point = self._on_unknowns(setup, {name: run.env[name] for name in setup.parameters})
            return [step, *(self.narrate(setup, setup.run(point)) if point else ())]

        cases = [(key, " the claim holds"), (not key if isinstance(key, bool) else Formula("not", (key,)), " it fails")]
        return worked_cases(setup, cases, narrate)

    def evidence(self, setup: SearchSetup, slip: Slip) -> str:
        if slip.point is None:
            return ""
        if not self.unknowns:
            return as_prose(self.claim(setup).facts(setup.run(slip.point)))
        step, point = self._on_unknowns(setup, slip.point)
        return as_prose([step, *(self.claim(setup).facts(setup.run(point)) if point else ())])

    def _on_unknowns(self, setup: SearchSetup, parameters: Point) -> tuple[Step, Point | None]:
        """Values of the unknowns that settle it at these parameters, if there are any."""
        point = setup.space.pinning(parameters).find(self._settles(setup), round_values=True)
        if point is None:
            return Step(
                f"No values of the unknown leaves make it {'true' if self.unknowns == 'some' else 'false'}."
            ), None
        return taking({name: point[name] for name in setup.unknowns}), point
