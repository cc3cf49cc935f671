"""The UCB1 score of each child of a node."""

from pydantic import Field

from grader import limits
from grader.answers.answer_type import Path, Slip
from grader.answers.quantity import Numbers, write_expr
from grader.answers.table import Entries
from grader.errors import ProblemError, Unanswerable, within
from grader.models import Text
from grader.problems.steps import Step
from grader.prose import counted
from grader.symbolic.logic import Symbolic
from grader.symbolic.numbers import INF
from grader.symbolic.printer import show
from grader.topics.gametree.algorithms.mcts import Mcts, Tally
from grader.topics.gametree.algorithms.run import Run
from grader.topics.gametree.algorithms.ucb1 import Ucb1
from grader.topics.gametree.answers.node_table import NodeTable, number_table
from grader.topics.gametree.questions.mcts import AboutMcts
from grader.topics.gametree.questions.move import chooser
from grader.topics.gametree.questions.tabulated import (
    Tabulated,
)
from grader.topics.gametree.questions.tree_question import (
    algorithm_of,
)
from grader.topics.gametree.setup import SearchSetup


class Scores(AboutMcts[Entries], Tabulated):
    node: Text | None = None
    iterations: int = Field(default=0, ge=0, le=limits.MCTS_ITERATIONS, description="Those that are run first.")

    def answer_type(self, setup: SearchSetup) -> NodeTable:
        _policy(setup)
        with within("node"):
            children = setup.searched[chooser(setup, self.node).name].children
        return number_table(setup.scope, setup.tree, [child.name for child in children])

    def iterations_drawn(self) -> int:
        return self.iterations

    def outcome(self, setup: SearchSetup, run: Run) -> dict[Path, Numbers]:
        algorithm, node = algorithm_of(setup, Mcts), setup.node(self.node)
        tallies, sign = algorithm.tallies_after(run, self.iterations), algorithm.sign(node)
        scores: dict[Path, Numbers] = {}
        for child in node.children:
            tally = tallies.get(child.name, Tally())
            utility = algorithm.utility(tally) if tally.visits else 0
            if isinstance(utility, Symbolic):
                raise Unanswerable("a score would be a formula with an irrational number in it")
            bonus = _policy(setup).bonus(tallies[node.name].visits, tally.visits) if tally.visits else INF
            scores[child.name,] = (utility + sign * bonus,)
        return scores

    def prompt(self, setup: SearchSetup) -> str:
        when = f"After {counted(self.iterations, 'iteration')}, what" if self.iterations else "What"
        return f"{when} is the UCB1 score of each child of {setup.label(self.node)}?"

    def conventions(self, setup: SearchSetup) -> list[str]:
        unvisited = show(algorithm_of(setup, Mcts).sign(setup.node(self.node)) * INF)
        return [*super().conventions(setup), f"A child with no visits scores {unvisited}."]

    def may_need_rounding(self, setup: SearchSetup) -> bool:
        return True

    def narrate(self, setup: SearchSetup, run: Run) -> list[Step]:
        return [
            *self.story(setup, run, self.iterations),
            *(Step(self._sum(setup, run, child.name), (child.name,)) for child in setup.node(self.node).children),
        ]

    def evidence(self, setup: SearchSetup, slip: Slip) -> str:
        return self._sum(setup, setup.run(slip.point or {}), slip.path[0]) if slip.path else ""

    def _sum(self, setup: SearchSetup, run: Run, child: str) -> str:
        algorithm, node = algorithm_of(setup, Mcts), setup.node(self.node)
        tallies = algorithm.tallies_after(run, self.iterations)
        total, visits = tallies.get(child, Tally())
        if not visits:
            return f"{child} has no visits."
        sign = "+" if algorithm.sign(node) > 0 else "-"
        return (
            f"{child} scores {show(total)}/{visits} {sign} {_policy(setup).constant()} * "
            f"sqrt(ln({tallies[node.name].visits}) / {visits}) = {write_expr(self.outcome(setup, run)[child,][0])}."
        )


def _policy(setup: SearchSetup) -> Ucb1:
    if not isinstance(policy := algorithm_of(setup, Mcts).select, Ucb1):
        raise ProblemError('it needs the algorithm option "select: {ucb1: C}"')
    return policy
