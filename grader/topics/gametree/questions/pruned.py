"""The leaves that a search skips."""

from grader.answers.answer_type import Remark, Slip, SomeAnswerType
from grader.models import Texts
from grader.problems.steps import Step
from grader.prose import listing, sentence, spans
from grader.symbolic.cases import Cases
from grader.symbolic.logic import Truth
from grader.topics.gametree.algorithms.run import Run
from grader.topics.gametree.answers.nodes import LeafSet
from grader.topics.gametree.explanations.cuts import search_steps, why_pruned, why_read
from grader.topics.gametree.explanations.evidence import two_completions
from grader.topics.gametree.questions.tabulated import (
    OneAnswer,
)
from grader.topics.gametree.questions.tree_question import (
    TreeKind,
    pruning_of,
)
from grader.topics.gametree.setup import SearchSetup


class AboutLeaves(TreeKind[Cases]):
    among: Texts | None = None

    def answer_type(self, setup: SearchSetup) -> LeafSet:
        pruning_of(setup)
        return LeafSet(setup.scope, setup.tree, setup.searched, setup.leaves_among(self.among))

    def is_about_search(self, setup: SearchSetup) -> bool:
        return True

    def conventions(self, setup: SearchSetup) -> list[str]:
        among = setup.names(self.among) if self.among else []
        only = [f"Only leaves at or below {listing(among, most=len(among))} count."] if among else []
        if among and all(setup.searched[name].is_leaf for name in among) and not setup.tree.is_secret:
            only = [f"Only {spans(among)} count{'s' if len(among) == 1 else ''}."]
        return [*super().conventions(setup), *only]

    def first_slip(self, setup: SearchSetup, slip: Slip) -> str | None:
        """The first leaf, in the order of the search, on which the answer and the key differ."""
        if slip.given is None or slip.at_edge or not isinstance(slip.wanted, frozenset):
            return None
        differing = slip.given ^ slip.wanted
        return next(
            (leaf.name for leaf in setup.run(slip.point or {}).tree.leaves if leaf.name in differing), min(differing)
        )

    def place(self, setup: SearchSetup, slip: Slip, leaf: str) -> str:
        """The lowest node above a missed leaf that is not itself part of the key."""
        above = reversed(setup.arranged.path_to(leaf)[:-1])
        partly_read = (node for node in above if any(below.name not in slip.wanted for below in node.leaves()))
        return next(partly_read, setup.arranged.root).name


class Pruned(AboutLeaves, OneAnswer[frozenset[str]]):
    def outcome(self, setup: SearchSetup, run: Run) -> frozenset[str]:
        pruned = frozenset(leaf.name for top in run.trace.skipped for leaf in top.leaves())
        return pruned if self.among is None else pruned.intersection(setup.leaves_among(self.among) or ())

    def truths(self, setup: SearchSetup, run: Run) -> list[Truth]:
        asked = setup.leaves_among(self.among) or [leaf.name for leaf in run.tree.leaves]
        return [run.is_visited(run.tree[name]) for name in asked]

    def prompt(self, setup: SearchSetup) -> str:
        return "Which leaves are pruned?"

    def narrate(self, setup: SearchSetup, run: Run) -> list[Step]:
        return search_steps(run.trace)

    def remark(self, setup: SearchSetup, answer_type: SomeAnswerType, slip: Slip) -> Remark:
        if (leaf := self.first_slip(setup, slip)) is None:
            return answer_type.remark(slip)
        at = setup.scope.at(slip.point)
        if leaf not in setup.arranged.nodes:
            text = f"{leaf} lies below the depth limit, so it is neither visited nor pruned."
            return Remark(text, text, leaf)
        if leaf in slip.given:
            text = sentence(f"{at}you prune {leaf}, but the search reads it")
            return Remark(f"{text} What is known when its turn comes?", text, leaf)
        place = self.place(setup, slip, leaf)
        return Remark(
            sentence(f"{at}you miss a cut below {place}"), sentence(f"{at}you miss that {leaf} is pruned"), place
        )

    def evidence(self, setup: SearchSetup, slip: Slip) -> str:
        if (leaf := self.first_slip(setup, slip)) is None or leaf not in setup.arranged.nodes:
            return ""
        run = setup.run(slip.point or {})
        if leaf in run.trace.pruned:
            return why_pruned(run.trace, run.tree[leaf]).text
        return f"{why_read(run.trace, run.tree[leaf])} {two_completions(run, leaf)}".strip()
