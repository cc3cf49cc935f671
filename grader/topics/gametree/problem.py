"""A problem about a tree or a game."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from grader.problems.problem import Problem, digest
from grader.prose import listing
from grader.topics.gametree.drawing.tree_drawing import TreeDrawing
from grader.topics.gametree.misconceptions.catalog import MISCONCEPTIONS
from grader.topics.gametree.questions.tree_question import TreeQuestion, tree_questions
from grader.topics.gametree.rules import MAX, MIN
from grader.topics.gametree.tree import Tree


@dataclass(frozen=True, eq=False, kw_only=True)
class TreeProblem(Problem):
    tree: Tree  # as its picture shows it
    unknowns: tuple[str, ...]
    distinct: bool

    @cached_property
    def tree_questions(self) -> list[TreeQuestion]:
        return tree_questions(self.questions.values())

    @cached_property
    def drawing(self) -> TreeDrawing:
        return TreeDrawing(self.tree, self.tree_questions, has_variables=bool(self.parameters or self.unknowns))

    @property
    def misconception_titles(self) -> Mapping[str, str]:
        return {id: misconception.title for id, misconception in MISCONCEPTIONS.items()}

    @cached_property
    def conventions(self) -> list[str]:
        tree, sentences = self.tree, list(super().conventions)
        if tree.game:
            stop = [f"The tree stops {tree.game.depth} moves deep."] if tree.game.depth else []
            return [tree.game.describe(), *stop, *sentences]
        if tree.players:
            sentences.append(
                f"Each value is a tuple for {listing(tree.players)}, in that order; a single number counts for each."
            )
        kinds = {node.rule.kind: node.rule for node in tree.inner if tree.players or node.rule not in (MAX, MIN)}
        sentences += [f'A node of kind "{kind}" takes {rule.describe()}.' for kind, rule in kinds.items()]
        if "median" in kinds:
            sentences.append("The median of an even number of values is the mean of the middle two.")
        if self.unknowns:
            sentences.append(f"{listing(self.unknowns)} may be any real number{'s' if self.unknowns[1:] else ''}.")
        if self.distinct:
            sentences.append("No two leaves are equal.")
        return [*sentences, "The leaves are L1, L2, ... from the left."]

    @cached_property
    def fingerprint(self) -> str:
        opponents = (question.setup.opponent for question in self.tree_questions)
        if kinds := sorted({opponent.kind for opponent in opponents if opponent}):
            return digest([super().fingerprint, kinds])
        return super().fingerprint

    def facts(self) -> object:
        """The tree and its names, or the game."""
        if self.tree.game:
            return self.tree.game
        nodes = (
            [node.name, node.value]
            if node.is_leaf
            else [node.name, node.rule.kind, node.rule.formulas(), len(node.children), node.estimate]
            for node in self.tree.root.walk()
        )
        return [self.tree.players, *nodes]
