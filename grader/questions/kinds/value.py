"""The value of one node."""

from contextlib import suppress
from functools import cache
from typing import Any, ClassVar

from grader.answers.quantity import Quantity
from grader.answers.shape import Remark, Shape, Slip
from grader.errors import Unanswerable, within
from grader.exact.cases import Case, Cases
from grader.exact.printer import show
from grader.games.rules import Value as NodeValue
from grader.games.rules import components
from grader.games.tree import Node
from grader.models import Text
from grader.questions.carrying import Beliefs
from grader.questions.narration import value_reason, value_step, worth_telling
from grader.questions.scene import Scene
from grader.questions.tabulated import Tabulated, cases_of
from grader.search.run import Run


class AboutValues(Tabulated):
    player: Text | None = None

    follows_values: ClassVar[bool] = True
    gives_values: ClassVar[bool] = True

    def cell(self, scene: Scene) -> Quantity:
        with within("player"):
            is_whole = scene.tree.player_index(self.player) is None
        return Quantity(scene.scope, scene.tree.players if is_whole else ())

    def asked_part(self, scene: Scene, value: NodeValue) -> tuple[Any, ...]:
        player = scene.tree.player_index(self.player)
        return components(value if player is None else value[player])

    def belief(self, scene: Scene, given: Cases) -> Cases:
        """What a given value says of the node's whole tuple."""
        if (player := scene.tree.player_index(self.player)) is None:
            return given
        places = range(len(scene.tree.players))
        return tuple(
            Case(when, then and tuple(then[0] if at == player else None for at in places)) for when, then in given
        )

    def may_need_rounding(self, scene: Scene) -> bool:
        return scene.has_fractions

    def whose(self) -> str:
        return f" for {self.player}" if self.player else ""

    def conventions(self, scene: Scene) -> list[str]:
        return ["Give true values, whatever is pruned."] if scene.algorithm.prunes else []

    def value_steps(self, scene: Scene, top: Node) -> list[str]:
        """With formulas where there are parameters. A step that needs an unknown leaf is left out."""
        cell = Quantity(scene.scope, scene.tree.players)

        @cache
        def shown(node: Node) -> str:
            if node.is_leaf and (scene.unknowns or not scene.space.pinned):
                return show(node.value)
            text = cell.show(cases_of(scene, lambda run: components(run.value(node))))
            return f"{{{text}}}" if ":" in text else text

        steps = []
        for node in worth_telling(top):
            with suppress(Unanswerable):
                steps += [] if node.is_leaf else [value_step(node, shown)]
        return steps


class Value(AboutValues):
    node: Text | None = None

    def shape(self, scene: Scene) -> Shape:
        with within("node"):
            scene.node(self.node)
        return self.cell(scene)

    def outcome(self, scene: Scene, run: Run) -> tuple[Any, ...]:
        return self.asked_part(scene, run.value(scene.node(self.node)))

    def prompt(self, scene: Scene) -> str:
        return f"What is the value of {scene.label(self.node)}{self.whose()}?"

    def steps(self, scene: Scene, key: Any) -> list[str]:
        return self.value_steps(scene, scene.node(self.node))

    def remark(self, scene: Scene, shape: Shape, slip: Slip) -> Remark:
        node = scene.node(self.node)
        remark = shape.remark(slip)._replace(node=node.name)
        rule = "" if node.is_leaf else f" {node.name} takes {node.rule.describe()}."
        return remark._replace(hint=remark.hint + rule)

    def evidence(self, scene: Scene, slip: Slip) -> str:
        return (
            "" if scene.unknowns or slip.point is None else value_reason(scene.run(slip.point), scene.node(self.node))
        )

    def valued(self, scene: Scene) -> list[str]:
        return [scene.node(self.node).name]

    def beliefs(self, scene: Scene, answer: Cases) -> Beliefs:
        return {} if answer is None else {scene.node(self.node).name: self.belief(scene, answer)}
