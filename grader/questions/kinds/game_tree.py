"""The tree of a game, drawn from its rules."""

from typing import Any, ClassVar

from grader.answers.positions import Drawn, Positions
from grader.answers.shape import Shape
from grader.errors import Misstated
from grader.games.tree import Node, census
from grader.prose import counted
from grader.questions.question import Question
from grader.questions.scene import Scene
from grader.questions.tabulated import require_table_size


class GameTree(Question):
    asks_for_tree: ClassVar[bool] = True
    is_diagnosed: ClassVar[bool] = False

    def shape(self, scene: Scene) -> Shape:
        if scene.tree.game is None:
            raise Misstated("it needs a game, not a tree")
        return Positions(scene.tree.game)

    def solve(self, scene: Scene) -> Drawn:
        require_table_size(census(scene.searched.root).nodes)
        game, run = scene.tree.game, scene.run({})

        def drawn(node: Node, unfolded: Any) -> Drawn:
            position = game.position(unfolded.state)
            children = tuple(map(drawn, node.children, unfolded.children if node.children else ()))
            return Drawn(game.identity(position), position, run.value(node), children, node.name)

        return drawn(scene.searched.root, scene.tree.root)

    def prompt(self, scene: Scene) -> str:
        return "Draw the game tree, and give MAX's utility at each node where it ends."

    def conventions(self, scene: Scene) -> list[str]:
        return ["Children may come in any order. A position that is reached twice is drawn twice."]

    def steps(self, scene: Scene, key: Drawn) -> list[str]:
        nodes, leaves = census(scene.searched.root)
        return [
            "Below each position, draw one child for each move, and stop where the game or the search ends.",
            f"That gives {counted(nodes, 'node')}, of which {leaves} end the tree.",
        ]
