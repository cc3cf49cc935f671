"""The leaves that a search skips for some values of the unknowns and parameters."""

from grader.answers.answer_type import Remark, Slip, SomeAnswerType
from grader.problems.steps import Step
from grader.prose import listing
from grader.symbolic.cases import Cases, always
from grader.topics.gametree.explanations.cuts import why_pruned
from grader.topics.gametree.explanations.evidence import skipping_values, two_completions, values_before
from grader.topics.gametree.questions.pruned import AboutLeaves
from grader.topics.gametree.setup import SearchSetup


class Prunable(AboutLeaves):
    def solve(self, setup: SearchSetup) -> Cases:
        choices = self.answer_type(setup).choices
        return always(frozenset(_ever_pruned(setup, choices).intersection(choices)))

    def prompt(self, setup: SearchSetup) -> str:
        return "Which leaves are pruned for at least some values of the others?"

    def steps(self, setup: SearchSetup, key: Cases) -> list[Step]:
        choices = self.answer_type(setup).choices
        steps = [self._example(setup, leaf) for leaf in choices if leaf in key[0].then]
        if always_read := [leaf for leaf in choices if leaf not in key[0].then]:
            steps.append(
                Step(f"Whatever the values, the search has to read {listing(always_read)}.", tuple(always_read))
            )
        return steps

    def _example(self, setup: SearchSetup, leaf: str) -> Step:
        point = skipping_values(setup, leaf)
        assert point is not None
        values, run = values_before(setup, point, leaf), setup.run(point)
        reason = why_pruned(run.trace, run.tree[leaf])
        return Step(f"{leaf} is pruned{values and ' if, for example, ' + values}. {reason.text}", (leaf, *reason.nodes))

    def remark(self, setup: SearchSetup, answer_type: SomeAnswerType, slip: Slip) -> Remark:
        if (leaf := self.first_slip(setup, slip)) is None:
            return answer_type.remark(slip)
        if leaf in slip.given:
            text = f"You list {leaf}, but no values of the other leaves let the search skip it."
            return Remark(text, text, leaf)
        place = self.place(setup, slip, leaf)
        return Remark(
            f"You miss a leaf below {place} that some values let the search skip.", f"You miss {leaf}.", place
        )

    def evidence(self, setup: SearchSetup, slip: Slip) -> str:
        if (leaf := self.first_slip(setup, slip)) is None or leaf not in setup.arranged.nodes:
            return ""
        if leaf in slip.wanted:
            return self._example(setup, leaf).text
        point = setup.space.point_where(round_values=True) or {}
        values, completions = values_before(setup, point, leaf), two_completions(setup.run(point), leaf)
        return f"Suppose that {values}. {completions}" if values and completions else completions


def _ever_pruned(setup: SearchSetup, leaves: list[str]) -> set[str]:
    if setup.own_search:  # it has to be run region by region, and once will do for all leaves
        return {name for _, pruned in setup.space.split(lambda env: setup.run(env).trace.pruned) for name in pruned}
    found: set[str] = set()
    for leaf in leaves:
        if leaf not in found and (point := skipping_values(setup, leaf, round_values=False)) is not None:
            found |= setup.run(point).trace.pruned
    return found
