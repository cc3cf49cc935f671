"""The pictures of a problem with several trees. A question is drawn on its own tree."""

from collections.abc import Iterable, Mapping, Sequence

from grader.answers.inputs import Input
from grader.figures.figure import Figure
from grader.figures.gallery import gallery
from grader.problems.drawing import Drawing, Work
from grader.problems.question import SomeQuestion
from grader.problems.steps import Step
from grader.symbolic.numbers import Number
from grader.topics.gametree.drawing.tree_drawing import TreeDrawing


class ForestDrawing(Drawing):
    scripts, styles = TreeDrawing.scripts, TreeDrawing.styles
    inputs_show_all = False

    def __init__(self, trees: Mapping[str, TreeDrawing]) -> None:
        self.trees = trees

    def _of(self, question: SomeQuestion) -> Drawing:
        return next((tree for tree in self.trees.values() if question in tree.questions), Drawing())

    def overview(self) -> Figure:
        return gallery("The game trees", {name: tree.overview() for name, tree in self.trees.items()})

    def input(self, question: SomeQuestion) -> Input:
        return self._of(question).input(question)

    def solution(self, question: SomeQuestion, at: Mapping[str, Number]) -> list[Figure]:
        return self._of(question).solution(question, at) or [self.overview()]

    def of_steps(self, question: SomeQuestion, steps: Sequence[Step]) -> list[Figure]:
        return self._of(question).of_steps(question, steps)

    def of_work(self, question: SomeQuestion, work: Work) -> list[Figure]:
        return self._of(question).of_work(question, work)

    def of_first_slips(self, question: SomeQuestion, counts: Mapping[str, int]) -> Figure | None:
        return self._of(question).of_first_slips(question, counts)

    def in_terminal(self, notes: Mapping[str, str]) -> list[str]:
        """Without the notes, which do not say which tree's node they are about."""
        return self._listed(tree.in_terminal({}) for tree in self.trees.values())

    def solved_in_terminal(self) -> list[str]:
        return self._listed(tree.solved_in_terminal() for tree in self.trees.values())

    def _listed(self, pictures: Iterable[list[str]]) -> list[str]:
        return [line for name, lines in zip(self.trees, pictures, strict=True) for line in (f"{name}:", *lines)]
