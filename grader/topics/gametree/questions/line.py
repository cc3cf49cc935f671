"""Best play from the root."""

from collections.abc import Iterator

from grader.problems.steps import Step
from grader.symbolic.cases import Cases
from grader.symbolic.logic import Truth, every
from grader.topics.gametree.algorithms.run import Run
from grader.topics.gametree.answers.walks import Line, Lines
from grader.topics.gametree.questions.move import AboutMoves, chooser
from grader.topics.gametree.questions.tabulated import (
    OneAnswer,
)
from grader.topics.gametree.setup import SearchSetup
from grader.topics.gametree.tree import Node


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

    def truths(self, setup: SearchSetup, run: Run) -> Iterator[Truth]:
        return _on_best_lines(run, run.tree.root, True)

    def prompt(self, setup: SearchSetup) -> str:
        return "List the nodes that best play passes through, from the root down to a node that does not choose."

    def narrate(self, setup: SearchSetup, run: Run) -> list[Step]:
        steps, node = [], run.tree.root
        while run.tree.chooses(node) and not setup.unknowns:
            steps.append(self.choice(setup, run, node))
            node = run.best_children(node)[0]
        return steps


def _on_best_lines(run: Run, node: Node, is_reached: Truth) -> Iterator[Truth]:
    """For each node below this one, whether best play can get there."""
    if run.tree.chooses(node) and is_reached is not False:
        for child in run.in_tie_order(node):
            is_next = every((is_reached, run.is_a_best(node, child)))
            yield is_next
            yield from _on_best_lines(run, child, is_next)
