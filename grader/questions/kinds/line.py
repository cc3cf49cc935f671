"""Best play from the root."""

from grader.answers.shape import Shape
from grader.answers.walks import Line, Lines
from grader.questions.kinds.move import AboutMoves, chooser
from grader.questions.scene import Scene
from grader.search.run import Run


class BestLine(AboutMoves):
    def shape(self, scene: Scene) -> Shape:
        chooser(scene, None)
        return Line(scene.scope, scene.tree)

    def outcome(self, scene: Scene, run: Run) -> Lines:
        steps, reached = [], [run.tree.root]
        for node in reached:
            if run.tree.chooses(node):
                best = run.best_children(node, any_tie=run.ties is None)
                steps.append((node.name, tuple(child.name for child in best)))
                reached += best
        return Lines(tuple(steps))

    def prompt(self, scene: Scene) -> str:
        return "List the nodes that best play passes through, from the root down to a node that does not choose."

    def narrate(self, scene: Scene, run: Run) -> list[str]:
        steps, node = [], run.tree.root
        while run.tree.chooses(node) and not scene.unknowns:
            steps.append(self.reason(scene, run, node))
            node = run.best_children(node)[0]
        return steps
