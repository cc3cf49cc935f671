"""One problem: a tree or a game, and the questions about it."""

import json
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from typing import Any

from pydantic import BaseModel

from grader.errors import Fault
from grader.exact.formula import Formula
from grader.games.rules import MAX, MIN
from grader.games.tree import Tree
from grader.prose import listing
from grader.questions.task import Task


@dataclass(frozen=True, eq=False)
class Problem:
    id: str
    title: str
    text: str | None  # Markdown
    tree: Tree | None
    parameters: dict[str, str]  # each with its domain, in words
    unknowns: tuple[str, ...]
    distinct: bool
    questions: dict[str, Task]
    family: str | None = None  # the fingerprint of the ranges that its tree was drawn from
    flaws: tuple[Fault, ...] = ()  # faults that fail `validate` and `handout`, but never stop grading

    def as_asked_in(self, task: Task) -> "Problem":
        """With the tree of one question, whose opponent may be its own."""
        return replace(self, tree=task.scene.tree)

    @cached_property
    def conventions(self) -> list[str]:
        """Plain sentences on what holds for all its questions."""
        sentences = [f"{name} is {domain}." for name, domain in self.parameters.items()]
        tree = self.tree
        if tree is None:
            return sentences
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
            sentences.append(f"{listing(self.unknowns)} may be any real number{'s' * (len(self.unknowns) > 1)}.")
        return [*sentences, *["No two leaves are equal."] * self.distinct, "The leaves are L1, L2, ... from the left."]

    @cached_property
    def fingerprint(self) -> str:
        """Of the tree and its names. Handed-out sheets carry it, so it must never change between releases."""
        scenes = (task.scene for task in self.questions.values())
        if opponents := sorted({scene.opponent.kind for scene in scenes if scene.opponent}):
            return _digest([self._tree_fingerprint(), opponents])
        return self._tree_fingerprint()

    def _tree_fingerprint(self) -> str:
        if self.family:
            return self.family
        facts: Any = None
        if self.tree and self.tree.game:
            facts = self.tree.game
        elif self.tree:
            facts = [self.tree.players]
            facts += (
                [node.name, node.value]
                if node.is_leaf
                else [node.name, node.rule.kind, node.rule.formulas(), len(node.children), node.estimate]
                for node in self.tree.root.walk()
            )
        tasks = self.questions.values()
        if self.tree is None:  # all that tells one such problem from the next is what it asks
            facts = [[task.id, task.question.text, task.question.options] for task in tasks]
        searches = ([getattr(task.scene.algorithm, part, None) for part in ("start", "results")] for task in tasks)
        if numbers := sorted({json.dumps(parts, default=_canonical) for parts in searches if any(parts)}):
            facts = [facts, numbers]  # an MCTS exercise may have its numbers there, not in its leaves
        return _digest(facts)


def _digest(facts: object) -> str:
    return sha256(json.dumps(facts, default=_canonical).encode()).hexdigest()[:12]


def _canonical(value: object) -> Any:
    if isinstance(value, Formula):
        return [value.op, *value.args]
    if isinstance(value, BaseModel):
        defaults = {
            name: field.get_default(call_default_factory=True) for name, field in type(value).model_fields.items()
        }
        return sorted([name, part] for name, part in value if part != defaults[name])
    return str(value)
