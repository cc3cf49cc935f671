"""The value of each inner node, or of some nodes."""

from grader.answers.answer_type import Path, Remark, Slip, SomeAnswerType
from grader.answers.quantity import Numbers
from grader.answers.table import Entries
from grader.models import Texts
from grader.problems.carrying import Beliefs, Carry
from grader.problems.steps import Step
from grader.prose import listing
from grader.symbolic.cases import Cases
from grader.topics.gametree.algorithms.run import Run
from grader.topics.gametree.answers.node_table import NodeTable
from grader.topics.gametree.follow_through.readings import is_leaf_of, reads_leaves
from grader.topics.gametree.questions.tabulated import (
    Outcome,
    Tabulated,
    asked_nodes,
    has_many_parameters,
    row_by_row,
)
from grader.topics.gametree.questions.value import AboutValues, NodeValue
from grader.topics.gametree.setup import SearchSetup


class Values(AboutValues[Entries], Tabulated):
    nodes: Texts | None = None

    def answer_type(self, setup: SearchSetup) -> NodeTable:
        self.require_no_tie_to_matter(setup)
        return NodeTable(setup.scope, setup.tree, dict.fromkeys(asked_nodes(setup, self.nodes), self.entry_type(setup)))

    def outcome(self, setup: SearchSetup, run: Run) -> Outcome:
        asked = set(asked_nodes(setup, self.nodes))
        nodes = (node for node in (*run.tree.leaves, *run.tree.root.bottom_up()) if node.name in asked)
        return {(node.name,): self.asked_part(run, node, run.backed_up_value(node)) for node in nodes}

    def solve(self, setup: SearchSetup) -> Entries:
        if not has_many_parameters(setup):
            return super().solve(setup)
        names = asked_nodes(setup, self.nodes)
        return row_by_row(
            setup,
            names,
            lambda name: NodeValue(ask="value", node=name, player=self.player, plan=self.plan).solve(setup),
        )

    def asked_values(self, setup: SearchSetup, run: Run) -> Numbers:
        nodes = (run.tree[name] for name in asked_nodes(setup, self.nodes))
        return tuple(part for node in nodes for part in self.asked_part(run, node, run.value(node)))

    def prompt(self, setup: SearchSetup) -> str:
        nodes = "each inner node" if self.nodes is None else listing(setup.names(self.nodes), most=len(self.nodes))
        return f"Give the value of {nodes}{self.whose()}."

    def steps(self, setup: SearchSetup, key: Entries) -> list[Step]:
        return self.value_steps(setup, setup.arranged.root)

    def remark(self, setup: SearchSetup, answer_type: SomeAnswerType, slip: Slip) -> Remark:
        remark = answer_type.remark(slip)
        return (
            remark._replace(hint=remark.hint + self.rule_hint(setup, setup.arranged[slip.path[0]]))
            if slip.path
            else remark
        )

    def evidence(self, setup: SearchSetup, slip: Slip) -> str:
        return self.evidence_at(setup, slip, setup.arranged[slip.path[0]]) if slip.path else ""

    def place_in_work(self, setup: SearchSetup) -> int:
        return self.place_of(setup, asked_nodes(setup, self.nodes))

    def beliefs(self, setup: SearchSetup, answer: Entries) -> Beliefs:
        return {name: self.belief(setup, name, cases) for (name,), cases in answer.items()}

    def followed(self, setup: SearchSetup, answer: Entries, beliefs: Beliefs, carry: Carry) -> Entries | None:
        return super().followed(setup, answer, {**beliefs, **self.beliefs(setup, answer)}, carry)

    def is_misread(self, setup: SearchSetup, path: Path, entry: Cases) -> bool:
        return is_leaf_of(setup, path[0], entry)

    def is_reading(self, setup: SearchSetup, path: Path) -> bool:
        return reads_leaves(setup, self.nodes, path[0])
