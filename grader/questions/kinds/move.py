"""The child that one node chooses."""

from typing import ClassVar

from grader.answers.nodes import Child, Tied
from grader.answers.shape import Remark, Shape, Slip
from grader.errors import Misstated, within
from grader.games.tree import Node
from grader.models import Text
from grader.questions.narration import choice_step
from grader.questions.question import move_tie_rule
from grader.questions.scene import Scene
from grader.questions.tabulated import Tabulated
from grader.search.run import Run


def best_moves(run: Run, node: Node) -> Tied:
    return Tied(tuple(child.name for child in run.best_children(node, any_tie=run.ties is None)))


def chooser(scene: Scene, typed: str | None) -> Node:
    node = scene.node(typed)
    if not scene.arranged.chooses(node):
        raise Misstated(f"{node.name} is a {'leaf' if node.is_leaf else node.rule.kind + ' node'} that does not choose")
    return node


class AboutMoves(Tabulated):
    follows_values: ClassVar[bool] = True

    def conventions(self, scene: Scene) -> list[str]:
        return [move_tie_rule(scene)]

    def reason(self, scene: Scene, run: Run, node: Node) -> str:
        return "" if scene.unknowns else choice_step(run, node, any_tie=scene.ties is None)


class Move(AboutMoves):
    node: Text | None = None

    def shape(self, scene: Scene) -> Shape:
        with within("node"):
            return Child(scene.scope, scene.tree, scene.searched[chooser(scene, self.node).name])

    def outcome(self, scene: Scene, run: Run) -> Tied:
        return best_moves(run, chooser(scene, self.node))

    def prompt(self, scene: Scene) -> str:
        return f"Which child does {scene.label(self.node)} choose?"

    def narrate(self, scene: Scene, run: Run) -> list[str]:
        return [] if scene.unknowns else [self.reason(scene, run, scene.node(self.node))]

    def remark(self, scene: Scene, shape: Shape, slip: Slip) -> Remark:
        node, remark = scene.node(self.node), shape.remark(slip)
        return Remark(f"{remark.hint} {node.name} takes {node.rule.describe()}.", remark.full, node.name)

    def evidence(self, scene: Scene, slip: Slip) -> str:
        return self.reason(scene, scene.run(slip.point or {}), scene.node(self.node))
