"""The path that one iteration walks down the search tree."""

from pydantic import Field

from grader import limits
from grader.answers.shape import Shape
from grader.answers.walks import Line, Lines, line_through
from grader.questions.kinds.mcts import AboutMcts
from grader.questions.question import algorithm_of
from grader.questions.scene import Scene
from grader.search.mcts import Mcts
from grader.search.run import Run


class Selection(AboutMcts):
    iteration: int = Field(default=1, ge=1, le=limits.MCTS_ITERATIONS)

    def shape(self, scene: Scene) -> Shape:
        algorithm_of(scene, Mcts)
        return Line(scene.scope, scene.tree)

    def _path(self, scene: Scene, run: Run) -> list[str]:
        algorithm = algorithm_of(scene, Mcts)
        return [node.name for node in algorithm.descend(run, algorithm.tallies_after(run, self.iteration - 1))]

    def outcome(self, scene: Scene, run: Run) -> Lines:
        return line_through(self._path(scene, run))

    def prompt(self, scene: Scene) -> str:
        return f"Which nodes does iteration {self.iteration} walk through?"

    def conventions(self, scene: Scene) -> list[str]:
        return [*super().conventions(scene), "List them from the root down to the node where the rollout starts."]

    def narrate(self, scene: Scene, run: Run) -> list[str]:
        last = f"Iteration {self.iteration} walks down {', '.join(self._path(scene, run))}."
        return [*self.story(scene, run, self.iteration - 1), last]
