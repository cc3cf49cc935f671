"""The move that is played when Monte Carlo tree search stops."""

from typing import Literal

from pydantic import Field

from grader import limits
from grader.answers.nodes import Child, Tied
from grader.answers.shape import Shape, Slip
from grader.errors import Misstated
from grader.exact.printer import show
from grader.prose import counted, listing
from grader.questions.kinds.mcts import AboutMcts
from grader.questions.kinds.move import chooser
from grader.questions.question import algorithm_of
from grader.questions.scene import Scene
from grader.search.mcts import Mcts, Tally
from grader.search.run import Run


class FinalMove(AboutMcts):
    iterations: int = Field(default=0, ge=0, le=limits.MCTS_ITERATIONS)
    by: Literal["visits", "mean"] = "visits"

    def shape(self, scene: Scene) -> Shape:
        algorithm_of(scene, Mcts)
        chooser(scene, None)
        return Child(scene.scope, scene.tree, scene.searched.root)

    def _visited(self, scene: Scene, run: Run) -> dict[str, Tally]:
        algorithm = algorithm_of(scene, Mcts)
        tallies = algorithm.tallies_after(run, self.iterations)
        names = (child.name for child in algorithm.rivals(run, run.tree.root))
        if not (visited := {name: tallies[name] for name in names if tallies.get(name, Tally()).visits}):
            raise Misstated('no child of the root has a visit yet; set "iterations"')
        return visited

    def outcome(self, scene: Scene, run: Run) -> Tied:
        liking = algorithm_of(scene, Mcts).liking
        scores = {
            name: tally.visits if self.by == "visits" else liking(run, run.tree.root, tally)
            for name, tally in self._visited(scene, run).items()
        }
        top = max(scores.values())
        best = tuple(name for name, score in scores.items() if score >= top)
        return Tied(best if scene.ties is None else best[:1])

    def prompt(self, scene: Scene) -> str:
        when = f" after {counted(self.iterations, 'iteration')}" if self.iterations else ""
        return f"Which move is played if the search stops{when or ' now'}?"

    def conventions(self, scene: Scene) -> list[str]:
        best = "most visits" if self.by == "visits" else "best utility for the player at the root"
        tied = "" if scene.ties else "; if several tie, any is right"
        return [*super().conventions(scene), f"The move played is the child with the {best}{tied}."]

    def narrate(self, scene: Scene, run: Run) -> list[str]:
        tallies = (f"{name} {show(total)}/{visits}" for name, (total, visits) in self._visited(scene, run).items())
        return [*self.story(scene, run, self.iterations), f"The root's children end at {listing(tallies)}."]

    def evidence(self, scene: Scene, slip: Slip) -> str:
        return self.narrate(scene, scene.run(slip.point or {}))[-1]
