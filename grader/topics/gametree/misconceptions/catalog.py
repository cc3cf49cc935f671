"""The known misconceptions, by id. Results and problem files hold these ids, so they never change."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple, cast

from grader import limits
from grader.errors import GraderError
from grader.problems.question_kind import Variation
from grader.topics.gametree.algorithms.algorithm import Pruning
from grader.topics.gametree.misconceptions import mcts, pruning, values
from grader.topics.gametree.misconceptions.change import Change, Changes
from grader.topics.gametree.setup import SearchSetup
from grader.topics.gametree.tree import census

if TYPE_CHECKING:
    from grader.problems.question import SomeQuestion
    from grader.topics.gametree.questions.tree_question import SomeTreeKind


class Misconception(NamedTuple):
    title: str
    changes: Callable[[SomeTreeKind, SearchSetup], Changes]


# Feedback names them in this order.
MISCONCEPTIONS = {
    "equality": Misconception("the other rule on equality", pruning.equality),
    "direction": Misconception("the other direction", pruning.direction),
    "swapped": Misconception("max and min swapped", values.swapped),
    "not_negated": Misconception("numbers kept from MAX's side at MIN nodes", values.not_negated),
    "no_deep_cuts": Misconception("bounds not passed down", pruning.no_deep_cuts),
    "fresh_start": Misconception("alpha not carried between the root's children", pruning.fresh_start),
    "bounds_passed_up": Misconception("bounds passed back up", pruning.bounds_passed_up),
    "deciding_leaf": Misconception("the deciding leaf marked as pruned", pruning.deciding_leaf),
    "update": Misconception("the other update convention", pruning.update),
    "fail": Misconception("the other fail convention", pruning.fail),
    "true_value": Misconception("the true value where alpha-beta returns a bound", pruning.true_value),
    "chance_as_min": Misconception("chance read as min", values.chance_as_min),
    "chance_as_max": Misconception("chance read as max", values.chance_as_max),
    "weights_ignored": Misconception("probabilities ignored", values.weights_ignored),
    "mean_instead": Misconception("median or a mix read as the mean", values.mean_instead),
    "wrong_player": Misconception("the wrong player's component", values.wrong_player),
    "tie_break": Misconception("the other tie-break", values.tie_break),
    "cuts_at_chance": Misconception("alpha-beta's cuts at a chance or median node", pruning.cuts_at_chance),
    "depth": Misconception("the depth limit off by one", values.depth),
    "unit": Misconception("nodes counted for leaves, or the reverse", pruning.unit),
    "sum_for_mean": Misconception("a sum for a mean", mcts.sum_for_mean),
    "min_selects_highest": Misconception("MIN selecting the highest", mcts.min_selects_highest),
    "rollout_side": Misconception("the wrong rollout side", mcts.rollout_side),
    "expansion_side": Misconception("the wrong expansion side", mcts.expansion_side),
}


def quick_variations(kind: SomeTreeKind, setup: SearchSetup) -> Iterator[Variation]:
    """Those that can be solved while a student waits."""
    if census(setup.tree.root).nodes > limits.DIAGNOSED_NODES:
        return
    for id, misconception in MISCONCEPTIONS.items():
        for change in misconception.changes(kind, setup):
            with suppress(GraderError):
                if _is_quick(kind, setup, change.setup):
                    yield Variation(id, change.clause, _changed(kind, change), change.setup)


def exposes(question: SomeQuestion, misconception: str) -> bool:
    """Whether the answer under a misconception would lose marks."""
    answer_type = question.answer_type.plain
    for change in MISCONCEPTIONS[misconception].changes(cast("SomeTreeKind", question.kind), question.setup):
        key = question.kind.model_copy(update=dict(change.options)).solve(change.setup)
        if key != question.key and not answer_type.matches_whole(
            question.key, answer_type.read(answer_type.write(key))
        ):
            return True
    return False


def _changed(kind: SomeTreeKind, change: Change) -> SomeTreeKind:
    return kind.model_copy(update=dict(change.options)) if change.options else kind


def _is_quick(kind: SomeTreeKind, setup: SearchSetup, changed: SearchSetup) -> bool:
    """With variables, a procedure of the student's own has to be run case by case."""
    if not setup.space.variables or not kind.is_about_search(changed):
        return True
    if isinstance(changed.algorithm, Pruning) and not changed.algorithm.is_quick(changed.run({})):
        return False
    is_textbook = changed.own_search is None and type(changed.algorithm) is type(setup.algorithm)
    return is_textbook or len(setup.space.variables) <= limits.DIAGNOSED_VARIABLES
