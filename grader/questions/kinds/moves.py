"""The child that each node chooses."""

from typing import ClassVar

from grader.answers.nodes import Child
from grader.answers.shape import Shape, Slip
from grader.answers.table import Table
from grader.errors import Misstated, within
from grader.models import Texts
from grader.prose import listing
from grader.questions.kinds.move import AboutMoves, best_moves, chooser
from grader.questions.narration import bottom_up, shortened
from grader.questions.scene import Scene
from grader.questions.tabulated import Outcome, asked_nodes
from grader.search.run import Run


class Moves(AboutMoves):
    nodes: Texts | None = None

    is_table: ClassVar[bool] = True

    def _asked(self, scene: Scene) -> list[str]:
        names = asked_nodes(scene, self.nodes)
        if self.nodes is not None:
            with within("nodes"):
                return [chooser(scene, name).name for name in names]
        if not (names := [name for name in names if scene.searched.chooses(scene.searched[name])]):
            raise Misstated("no node of this tree chooses")
        return names

    def shape(self, scene: Scene) -> Shape:
        rows = {name: Child(scene.scope, scene.tree, scene.searched[name], alone=False) for name in self._asked(scene)}
        return Table(scene.scope, scene.tree, rows)

    def outcome(self, scene: Scene, run: Run) -> Outcome:
        asked = set(self._asked(scene))
        return {(node.name,): best_moves(run, node) for node in bottom_up(run.tree.root) if node.name in asked}

    def prompt(self, scene: Scene) -> str:
        nodes = "each node that chooses" if self.nodes is None else listing(self._asked(scene), most=len(self.nodes))
        return f"Which child is chosen at {nodes}?"

    def narrate(self, scene: Scene, run: Run) -> list[str]:
        return (
            []
            if scene.unknowns
            else shortened(self.reason(scene, run, run.tree[name]) for (name,) in self.outcome(scene, run))
        )

    def evidence(self, scene: Scene, slip: Slip) -> str:
        return self.reason(scene, scene.run(slip.point or {}), scene.arranged[slip.path[0]]) if slip.path else ""
