"""The value of each inner node, or of some nodes."""

from typing import Any, ClassVar

from grader.answers.shape import Path, Remark, Shape, Slip
from grader.answers.table import Entries, Table
from grader.exact.cases import Cases
from grader.models import Texts
from grader.prose import listing
from grader.questions.carrying import Beliefs, Carry
from grader.questions.kinds.value import AboutValues
from grader.questions.narration import bottom_up, value_reason
from grader.questions.scene import Scene
from grader.questions.tabulated import Outcome, asked_nodes, is_leaf_of, reads_leaves
from grader.search.run import Run


class Values(AboutValues):
    nodes: Texts | None = None

    is_table: ClassVar[bool] = True

    def shape(self, scene: Scene) -> Shape:
        return Table(scene.scope, scene.tree, dict.fromkeys(asked_nodes(scene, self.nodes), self.cell(scene)))

    def outcome(self, scene: Scene, run: Run) -> Outcome:
        asked = set(asked_nodes(scene, self.nodes))
        nodes = (node for node in (*run.tree.leaves, *bottom_up(run.tree.root)) if node.name in asked)
        return {(node.name,): self.asked_part(scene, run.worth(node)) for node in nodes}

    def prompt(self, scene: Scene) -> str:
        nodes = "each inner node" if self.nodes is None else listing(scene.names(self.nodes), most=len(self.nodes))
        return f"Give the value of {nodes}{self.whose()}."

    def steps(self, scene: Scene, key: Any) -> list[str]:
        return self.value_steps(scene, scene.arranged.root)

    def remark(self, scene: Scene, shape: Shape, slip: Slip) -> Remark:
        remark = shape.remark(slip)
        if not slip.path or (node := scene.arranged[slip.path[0]]).is_leaf:
            return remark
        return remark._replace(hint=f"{remark.hint} {node.name} takes {node.rule.describe()}.")

    def evidence(self, scene: Scene, slip: Slip) -> str:
        return (
            ""
            if scene.unknowns or not slip.path
            else value_reason(scene.run(slip.point or {}), scene.arranged[slip.path[0]])
        )

    def valued(self, scene: Scene) -> list[str]:
        return asked_nodes(scene, self.nodes)

    def beliefs(self, scene: Scene, answer: Entries) -> Beliefs:
        return {name: self.belief(scene, cases) for (name,), cases in (answer or {}).items()}

    def followed(self, scene: Scene, answer: Entries, beliefs: Beliefs, carry: Carry) -> Any:
        return super().followed(scene, answer, {**beliefs, **self.beliefs(scene, answer)}, carry)

    def picks_a_leaf(self, scene: Scene, path: Path, entry: Cases) -> bool:
        return is_leaf_of(scene.searched[path[0]], entry)

    def is_reading(self, scene: Scene, path: Path) -> bool:
        return reads_leaves(scene, self.nodes, path[0])
