"""Which misconceptions give a wrong answer, and where in the tree each first matters."""

from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from grader import limits
from grader.answers.shape import Slip
from grader.answers.walks import Steps
from grader.errors import GraderError
from grader.exact.cases import always
from grader.games.tree import census
from grader.questions.misconceptions import MISCONCEPTIONS, Variation, Vary
from grader.questions.narration import bottom_up
from grader.questions.tabulated import Tabulated
from grader.questions.task import Task
from grader.search.habits import TEXTBOOK
from grader.search.ideal import Ideal
from grader.search.run import Run

EMPTY_ANSWERS: tuple[Any, ...] = (always(frozenset()), always(Steps(())), {}, False, None)
REMEMBERED_POINTS = 1_000


class Diagnosis(NamedTuple):
    misconception: str
    clause: str
    node: str | None


class _Suspect:
    """One misconception's answer to one question, worked out only as far as it is needed."""

    def __init__(self, name: str, variation: Variation) -> None:
        self.name = name
        self.variation = variation
        self._outcomes: dict[tuple[Any, ...], Any] = {}

    def gives(self, task: Task, answer: Any, slip: Slip) -> bool:
        """Most are ruled out at the slip's point, before their key is needed."""
        shape, (_, question, scene) = task.shape.plain, self.variation
        if slip.point and slip.given is not None and isinstance(question, Tabulated) and not question.is_table:
            if (point := tuple(slip.point.items())) not in self._outcomes:
                self._outcomes = self._outcomes if len(self._outcomes) < REMEMBERED_POINTS else {}
                self._outcomes[point] = always(question.outcome(scene, scene.run(slip.point)))
            if not shape.matches_whole(self._outcomes[point], always(slip.given)):
                return False
        return bool(self._key) and shape.matches_whole(self._key[0], answer)

    @cached_property
    def _key(self) -> tuple[Any, ...]:
        """Empty if there is none."""
        with suppress(GraderError):
            return (self.variation.question.solve(self.variation.scene),)
        return ()


class Diagnoser:
    def __init__(self, task: Task) -> None:
        self.task = task

    @cached_property
    def _suspects(self) -> list[_Suspect]:
        question, scene = self.task.question, self.task.scene
        if not question.is_diagnosed or census(scene.tree.root).nodes > limits.DIAGNOSED_NODES:
            return []
        suspects = []
        for name, vary in MISCONCEPTIONS.items():
            for variation in vary(question, scene):
                with suppress(GraderError):
                    suspects += [_Suspect(name, variation)] * _is_quick(variation)
        return suspects

    def diagnose(self, answer: Any, slip: Slip) -> list[Diagnosis]:
        """The answer is wrong, so a misconception that gives the true key never matches."""
        found: dict[str, Diagnosis] = {}
        for suspect in () if answer in EMPTY_ANSWERS else self._suspects:
            with suppress(GraderError):
                if suspect.name not in found and suspect.gives(self.task, answer, slip):
                    variation = suspect.variation
                    found[suspect.name] = Diagnosis(suspect.name, variation.clause, self._first_effect(variation, slip))
        return list(found.values())

    def _first_effect(self, variation: Variation, slip: Slip) -> str | None:
        """In a table that is the first slip, which the feedback names anyway."""
        scene = self.task.scene
        if slip.path or scene.unknowns or scene.algorithm.name == "mcts":
            return None
        if variation.scene.algorithm.order != scene.algorithm.order:
            return scene.tree.root.name
        true, varied = (each.run(slip.point or {}) for each in (scene, variation.scene))
        nodes = list(bottom_up(scene.node(getattr(self.task.question, "node", None))))
        about_search = self.task.question.is_about_search(scene)
        for differs in (_cuts_differ, _values_differ) if about_search else (_values_differ,):
            for node in nodes:
                if node.name in varied.tree.nodes and differs(true, varied, node.name):
                    return node.name
        return None


def changes_key(task: Task, vary: Vary) -> bool:
    """Whether the answer under a misconception would lose marks."""
    for _, question, scene in vary(task.question, task.scene):
        key = question.solve(scene)
        shape = task.shape.plain
        if key != task.key and not shape.compare(task.key, shape.read(shape.write(key))).right:
            return True
    return False


def _is_quick(variation: Variation) -> bool:
    """With variables, a changed procedure has to be run case by case, and the definition of `ideal` is slow."""
    _, question, scene = variation
    if not scene.space.variables or not question.is_about_search(scene):
        return True
    if isinstance(scene.algorithm, Ideal) and scene.algorithm.one_pass(scene.run({})) is None:
        return False
    return scene.habits is TEXTBOOK or len(scene.space.variables) <= limits.DIAGNOSED_VARIABLES


def _cuts_differ(first: Run, second: Run, name: str) -> bool:
    """Where only one of them reaches the node, they parted above it."""
    if name in first.search.pruned or name in second.search.pruned:
        return False
    differing = first.search.pruned ^ second.search.pruned
    return any(child.name in differing for child in first.tree[name].children)


def _values_differ(first: Run, second: Run, name: str) -> bool:
    def facts(run: Run) -> Any:
        node = run.tree[name]
        return run.value(node), run.best_children(node)[0].name if run.tree.chooses(node) else None

    (value, move), (other_value, other_move) = facts(first), facts(second)
    return bool(value != other_value or (move and other_move and move != other_move))
