"""The nodes that a search arrives at, in order."""

from typing import Literal

from grader.answers.shape import Shape, Slip
from grader.answers.walks import Steps, Walk
from grader.questions.narration import reason_pruned, search_steps
from grader.questions.question import require_depth_first
from grader.questions.scene import Scene
from grader.questions.tabulated import Tabulated
from grader.search.run import Run


class Visited(Tabulated):
    unit: Literal["leaves", "nodes"] = "leaves"

    def shape(self, scene: Scene) -> Shape:
        require_depth_first(scene)
        return Walk(scene.scope, scene.tree, leaves_only=self.unit == "leaves")

    def outcome(self, scene: Scene, run: Run) -> Steps:
        return Steps(tuple(node.name for node in run.search.visited() if node.is_leaf or self.unit == "nodes"))

    def is_about_search(self, scene: Scene) -> bool:
        return True

    def prompt(self, scene: Scene) -> str:
        return f"List the {self.unit} that the search visits, in order of arrival."

    def conventions(self, scene: Scene) -> list[str]:
        unit = "List leaves only." if self.unit == "leaves" else "Begin with the root, and list leaves too."
        return [*super().conventions(scene), unit]

    def narrate(self, scene: Scene, run: Run) -> list[str]:
        return search_steps(run)

    def evidence(self, scene: Scene, slip: Slip) -> str:
        run = scene.run(slip.point or {})
        pruned = [name for name in (slip.given.names if slip.given else ()) if name in run.search.pruned]
        return reason_pruned(run, run.tree[pruned[0]]) if pruned else ""
