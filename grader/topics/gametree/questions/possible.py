"""Whether a claim holds for some values, or for all."""

from typing import ClassVar

from grader.problems.claim_kinds import ForSomeValues
from grader.topics.gametree.questions.claims import AboutClaim
from grader.topics.gametree.setup import SearchSetup


class Possible(AboutClaim[bool], ForSomeValues[SearchSetup]):
    usual_slips: ClassVar[tuple[str, ...]] = ("equality", "pruned_too", "some_for_all")


class Certain(Possible):
    settled_by: ClassVar[bool] = False
