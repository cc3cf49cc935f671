"""Values that make a claim true."""

from typing import ClassVar

from grader.answers.judged import AssignmentKey
from grader.problems.claim_kinds import ForExample
from grader.symbolic.formula import name_of
from grader.topics.gametree.questions.claims import AboutClaim
from grader.topics.gametree.setup import SearchSetup


class Construct(AboutClaim[AssignmentKey], ForExample[SearchSetup]):
    usual_slips: ClassVar[tuple[str, ...]] = ("equality", "pruned_too", "direction", "swapped")

    def aliases(self, setup: SearchSetup) -> dict[str, str]:
        leaves = enumerate(setup.tree.leaves, 1)
        return {alias: name for at, leaf in leaves if (name := name_of(leaf.value)) for alias in (leaf.name, f"L{at}")}
