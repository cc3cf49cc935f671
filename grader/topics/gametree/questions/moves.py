"""The child that each node chooses."""

from grader.answers.answer_type import Slip
from grader.answers.table import Entries
from grader.errors import ProblemError, within
from grader.models import Texts
from grader.problems.steps import Step, shortened
from grader.prose import listing
from grader.topics.gametree.algorithms.run import Run
from grader.topics.gametree.answers.node_table import NodeTable
from grader.topics.gametree.answers.nodes import Child
from grader.topics.gametree.questions.move import AboutMoves, Move, best_moves, chooser
from grader.topics.gametree.questions.tabulated import (
    Outcome,
    Tabulated,
    asked_nodes,
    has_many_parameters,
    row_by_row,
)
from grader.topics.gametree.setup import SearchSetup


class Moves(AboutMoves[Entries], Tabulated):
    nodes: Texts | None = None

    def _asked(self, setup: SearchSetup) -> list[str]:
        names = asked_nodes(setup, self.nodes)
        if self.nodes is not None:
            with within("nodes"):
                return [chooser(setup, name).name for name in names]
        if not (names := [name for name in names if setup.searched.chooses(setup.searched[name])]):
            raise ProblemError("no node of this tree chooses")
        return names

    def answer_type(self, setup: SearchSetup) -> NodeTable:
        rows = {name: Child(setup.scope, setup.tree, setup.searched[name], alone=False) for name in self._asked(setup)}
        return NodeTable(setup.scope, setup.tree, rows)

    def outcome(self, setup: SearchSetup, run: Run) -> Outcome:
        asked = set(self._asked(setup))
        return {(node.name,): best_moves(run, node) for node in run.tree.root.bottom_up() if node.name in asked}

    def solve(self, setup: SearchSetup) -> Entries:
        if not has_many_parameters(setup):
            return super().solve(setup)
        return row_by_row(setup, self._asked(setup), lambda name: Move(ask="move", node=name).solve(setup))

    def prompt(self, setup: SearchSetup) -> str:
        nodes = "each node that chooses" if self.nodes is None else listing(self._asked(setup), most=len(self.nodes))
        return f"Which child is chosen at {nodes}?"

    def narrate(self, setup: SearchSetup, run: Run) -> list[Step]:
        return (
            []
            if setup.unknowns
            else shortened(self.choice(setup, run, run.tree[name]) for (name,) in self.outcome(setup, run))
        )

    def evidence(self, setup: SearchSetup, slip: Slip) -> str:
        if setup.unknowns or not slip.path:
            return ""
        return self.choice(setup, setup.run(slip.point or {}), setup.arranged[slip.path[0]]).text
