"""What alpha-beta returns from each node, and its bounds there."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from grader.answers.answer_type import Path, Remark, Slip, SomeAnswerType
from grader.answers.table import Entries
from grader.errors import ProblemError
from grader.models import Texts, as_list
from grader.problems.carrying import Beliefs, Carry, numbers_at
from grader.problems.steps import Step
from grader.prose import listing, sentence
from grader.symbolic.cases import Cases
from grader.symbolic.logic import Scalar
from grader.topics.gametree.algorithms.alphabeta import AlphaBeta
from grader.topics.gametree.algorithms.run import Run
from grader.topics.gametree.algorithms.trace import Visit
from grader.topics.gametree.answers.node_table import NodeTable, number_table
from grader.topics.gametree.answers.trace_value import AT_LEAST, AT_MOST, EXACTLY, TraceValue
from grader.topics.gametree.explanations.cuts import search_steps, why_pruned, why_visit
from grader.topics.gametree.follow_through.readings import is_leaf_of, reads_leaves
from grader.topics.gametree.follow_through.trace import TraceFollower
from grader.topics.gametree.questions.tabulated import (
    Outcome,
    Tabulated,
    asked_nodes,
    tabulate,
)
from grader.topics.gametree.questions.tree_question import (
    algorithm_of,
)
from grader.topics.gametree.setup import SearchSetup

TraceField = Literal["value", "alpha", "beta", "alpha_in", "beta_in"]
_MEANINGS = {
    "value": "value is what the node returns",
    "alpha": "alpha is the last that the node holds",
    "beta": "beta is the last that it holds",
    "alpha_in": "alpha_in is alpha on entry",
    "beta_in": "beta_in is beta on entry",
}


class TraceTable(Tabulated):
    nodes: Texts | None = None
    fields: Annotated[tuple[TraceField, ...], BeforeValidator(as_list)] = Field(
        default=("value", "alpha", "beta"), min_length=1
    )

    def answer_type(self, setup: SearchSetup) -> NodeTable:
        algorithm_of(setup, AlphaBeta)
        names = asked_nodes(setup, self.nodes)
        if leaves := [name for name in names if setup.searched[name].is_leaf]:
            raise ProblemError(f"{leaves[0]} is a leaf, which has no trace", "nodes")
        table = number_table(setup.scope, setup.tree, names, list(dict.fromkeys(self.fields)))
        table.column_types = {"value": TraceValue(setup.scope, setup.algorithm.negates_at_min)}
        return table

    def outcome(self, setup: SearchSetup, run: Run) -> Outcome:
        return self._entries(setup, run.trace.visits.values())

    def _entries(self, setup: SearchSetup, visits: Iterable[Visit]) -> Outcome:
        asked = set(asked_nodes(setup, self.nodes))
        rows = (visit for visit in visits if visit.node.name in asked)
        return {(visit.node.name, field): _entry(setup, visit, field) for visit in rows for field in self.fields}

    def solve(self, setup: SearchSetup) -> Entries:
        if not (key := super().solve(setup)):
            raise ProblemError("the search visits none of these nodes, so a blank answer would be right", "nodes")
        return key

    def is_about_search(self, setup: SearchSetup) -> bool:
        return True

    def prompt(self, setup: SearchSetup) -> str:
        nodes = "each inner node" if self.nodes is None else listing(setup.names(self.nodes), most=len(self.nodes))
        return f"Give {listing(self.fields)} for {nodes}."

    def conventions(self, setup: SearchSetup) -> list[str]:
        return [
            *super().conventions(setup),
            *algorithm_of(setup, AlphaBeta).trace_conventions(),
            f"Here {listing(_MEANINGS[field] for field in self.fields)}. Leave a node blank if it is not visited.",
        ]

    def narrate(self, setup: SearchSetup, run: Run) -> list[Step]:
        return search_steps(run.trace)

    def remark(self, setup: SearchSetup, answer_type: SomeAnswerType, slip: Slip) -> Remark:
        if slip.path and slip.wanted is None:
            text = sentence(f"{setup.scope.at(slip.point)}you fill in {slip.path[0]}, but the search never gets there")
            return Remark(text, text, slip.path[0])
        return answer_type.remark(slip)

    def evidence(self, setup: SearchSetup, slip: Slip) -> str:
        if not slip.path:
            return ""
        run, node = setup.run(slip.point or {}), setup.arranged[slip.path[0]]
        return why_pruned(run.trace, node).text if node.name in run.trace.pruned else why_visit(run.trace, node)

    def may_need_rounding(self, setup: SearchSetup) -> bool:
        return setup.has_fractions

    def is_misread(self, setup: SearchSetup, path: Path, entry: Cases) -> bool:
        return is_leaf_of(setup, path[0], entry)

    def is_reading(self, setup: SearchSetup, path: Path) -> bool:
        """The value of a node that reads leaves; where values are not asked, the bound that it sets."""
        name, field = path
        own = "alpha" if setup.algorithm.maximizes(setup.searched[name]) else "beta"
        telling = [each for each in ("value", own) if each in self.fields]
        return not telling or (field == telling[0] and reads_leaves(setup, self.nodes, name))

    def followed(self, setup: SearchSetup, answer: Entries, beliefs: Beliefs, carry: Carry) -> Entries:
        algorithm, asked = algorithm_of(setup, AlphaBeta), set(asked_nodes(setup, self.nodes))

        def outcome(run: Run) -> Outcome:
            follower = TraceFollower(run, algorithm, numbers_at(answer, run.env), asked, carry)
            slips = {(name, self.fields[0]) for name in follower.past_a_cut}
            return {path: due for path, due in self._entries(setup, follower.due).items() if path not in slips}

        return tabulate(setup, outcome, checked=False)


def _entry(setup: SearchSetup, visit: Visit, field: str) -> tuple[Scalar, ...]:
    if field != "value":
        return (getattr(visit, field),)
    if not visit.is_cut:
        return visit.value, EXACTLY
    return visit.value, AT_LEAST if setup.algorithm.maximizes(visit.node) else AT_MOST
