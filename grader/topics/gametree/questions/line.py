"""Best play from the root."""

from grader.problems.steps import Step
from grader.symbolic.cases import Cases
from grader.topics.gametree.algorithms.run import Run
from grader.topics.gametree.answers.walks import Line, Lines
from grader.topics.gametree.questions.move import AboutMoves, chooser
from grader.topics.gametree.questions.tabulated import (
    OneAnswer,
)
from grader.topics.gametree.setup import SearchSetup


class BestLine(AboutMoves[Cases], OneAnswer[Lines]):
    def answer_type(self, setup: SearchSetup) -> Line:
        chooser(setup, None)
        return Line(setup.scope, setup.tree)

    def outcome(self, setup: SearchSetup, run: Run) -> Lines:
        steps, reached = [], [run.tree.root]
        for node in reached:
            if run.tree.chooses(node):
                best = run.best_children(node, any_tie=run.ties is None)
                steps.append((node.name, tuple(child.name for child in best)))
                reached += best
        return Lines(tuple(steps))

    def prompt(self, setup: SearchSetup) -> str:
        return "List the nodes that best play passes through, from the root down to a node that does not choose."

    def narrate(self, setup: SearchSetup, run: Run) -> list[Step]:
        steps, node = [], run.tree.root
        while run.tree.chooses(node) and not setup.unknowns:
            steps.append(self.choice(setup, run, node))
            node = run.best_children(node)[0]
        return steps
