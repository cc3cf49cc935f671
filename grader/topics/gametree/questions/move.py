"""The child that one node chooses."""

from typing import ClassVar

from grader.answers.answer_type import Key, Remark, Slip, SomeAnswerType
from grader.errors import ProblemError, within
from grader.models import Text
from grader.problems.steps import Step, as_prose
from grader.symbolic.cases import Cases
from grader.symbolic.logic import Truth
from grader.topics.gametree.algorithms.run import Run
from grader.topics.gametree.answers.nodes import Child, Tied
from grader.topics.gametree.explanations.values import (
    choice_step,
)
from grader.topics.gametree.questions.tabulated import (
    OneAnswer,
)
from grader.topics.gametree.questions.tree_question import (
    TreeKind,
    tie_rule,
)
from grader.topics.gametree.setup import SearchSetup
from grader.topics.gametree.tree import Node


def best_moves(run: Run, node: Node) -> Tied:
    return Tied(tuple(child.name for child in run.best_children(node, any_tie=run.ties is None)))


def chooser(setup: SearchSetup, typed: str | None) -> Node:
    node = setup.node(typed)
    if not setup.arranged.chooses(node):
        raise ProblemError(
            f"{node.name} is a {'leaf' if node.is_leaf else node.rule.kind + ' node'} that does not choose"
        )
    return node


class AboutMoves(TreeKind[Key]):
    follows_values: ClassVar[bool] = True

    def turns_on_ties(self, setup: SearchSetup) -> bool:
        return True

    def conventions(self, setup: SearchSetup) -> list[str]:
        return [tie_rule(setup) if setup.ties else "Where moves tie, any best one is right."]

    def choice(self, setup: SearchSetup, run: Run, node: Node) -> Step:
        return choice_step(run, node, any_tie=setup.ties is None)


class Move(AboutMoves[Cases], OneAnswer[Tied]):
    node: Text | None = None

    def answer_type(self, setup: SearchSetup) -> Child:
        with within("node"):
            return Child(setup.scope, setup.tree, setup.searched[chooser(setup, self.node).name])

    def outcome(self, setup: SearchSetup, run: Run) -> Tied:
        return best_moves(run, chooser(setup, self.node))

    def truths(self, setup: SearchSetup, run: Run) -> list[Truth]:
        node = chooser(setup, self.node)
        return [run.is_a_best(node, child) for child in run.in_tie_order(node)]

    def prompt(self, setup: SearchSetup) -> str:
        return f"Which child does {setup.label(self.node)} choose?"

    def narrate(self, setup: SearchSetup, run: Run) -> list[Step]:
        return [] if setup.unknowns else [self.choice(setup, run, setup.node(self.node))]

    def remark(self, setup: SearchSetup, answer_type: SomeAnswerType, slip: Slip) -> Remark:
        node, remark = setup.node(self.node), answer_type.remark(slip)
        return remark._replace(hint=f"{remark.hint} {node.name} takes {node.rule.describe()}.", node=node.name)

    def evidence(self, setup: SearchSetup, slip: Slip) -> str:
        return as_prose(self.narrate(setup, setup.run(slip.point or {})))
