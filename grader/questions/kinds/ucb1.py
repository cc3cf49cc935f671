"""The UCB1 score of each child of a node."""

from typing import ClassVar

from pydantic import Field

from grader import limits
from grader.answers.quantity import write_expr
from grader.answers.shape import Shape, Slip
from grader.answers.table import number_table
from grader.errors import Misstated, Unanswerable, within
from grader.exact.logic import Symbolic
from grader.exact.numbers import INF
from grader.exact.printer import show
from grader.models import Text
from grader.prose import counted
from grader.questions.kinds.mcts import AboutMcts
from grader.questions.kinds.move import chooser
from grader.questions.question import algorithm_of
from grader.questions.scene import Scene
from grader.questions.tabulated import Outcome
from grader.search.mcts import Mcts, Tally
from grader.search.run import Run
from grader.search.ucb1 import Ucb1


class Scores(AboutMcts):
    node: Text | None = None
    iterations: int = Field(default=0, ge=0, le=limits.MCTS_ITERATIONS, description="Those that are run first.")

    is_table: ClassVar[bool] = True

    def shape(self, scene: Scene) -> Shape:
        _policy(scene)
        with within("node"):
            children = scene.searched[chooser(scene, self.node).name].children
        return number_table(scene.scope, scene.tree, [child.name for child in children])

    def outcome(self, scene: Scene, run: Run) -> Outcome:
        algorithm, node = algorithm_of(scene, Mcts), scene.node(self.node)
        tallies, sign = algorithm.tallies_after(run, self.iterations), algorithm.sign(node)
        scores = {}
        for child in node.children:
            tally = tallies.get(child.name, Tally())
            utility = run.habits.utility(*tally) if tally.visits else 0
            if isinstance(utility, Symbolic):
                raise Unanswerable("a score would be a formula with an irrational number in it")
            bonus = _policy(scene).bonus(tallies[node.name].visits, tally.visits) if tally.visits else INF
            scores[child.name,] = (utility + sign * bonus,)
        return scores

    def prompt(self, scene: Scene) -> str:
        when = f"After {counted(self.iterations, 'iteration')}, what" if self.iterations else "What"
        return f"{when} is the UCB1 score of each child of {scene.label(self.node)}?"

    def conventions(self, scene: Scene) -> list[str]:
        unvisited = show(algorithm_of(scene, Mcts).sign(scene.node(self.node)) * INF)
        return [*super().conventions(scene), f"A child with no visits scores {unvisited}."]

    def may_need_rounding(self, scene: Scene) -> bool:
        return True

    def narrate(self, scene: Scene, run: Run) -> list[str]:
        return [
            *self.story(scene, run, self.iterations),
            *(self._sum(scene, run, c.name) for c in scene.node(self.node).children),
        ]

    def evidence(self, scene: Scene, slip: Slip) -> str:
        return self._sum(scene, scene.run(slip.point or {}), slip.path[0]) if slip.path else ""

    def _sum(self, scene: Scene, run: Run, child: str) -> str:
        algorithm, node = algorithm_of(scene, Mcts), scene.node(self.node)
        tallies = algorithm.tallies_after(run, self.iterations)
        total, visits = tallies.get(child, Tally())
        if not visits:
            return f"{child} has no visits."
        sign = "+" if algorithm.sign(node) > 0 else "-"
        return (
            f"{child} scores {show(total)}/{visits} {sign} {_policy(scene).constant()} * "
            f"sqrt(ln({tallies[node.name].visits}) / {visits}) = {write_expr(self.outcome(scene, run)[child,][0])}."
        )


def _policy(scene: Scene) -> Ucb1:
    if not isinstance(policy := algorithm_of(scene, Mcts).select, Ucb1):
        raise Misstated('it needs the algorithm option "select: {ucb1: C}"')
    return policy
