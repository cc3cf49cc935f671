"""The known misconceptions, by id. Results and problem files hold these ids, so they never change."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple, cast

from grader import limits
from grader.errors import GraderError
from grader.problems import exposing
from grader.problems.question_kind import Variation
from grader.topics.gametree.algorithms.algorithm import Pruning
from grader.topics.gametree.misconceptions import claims, games, mcts, pruning, values
from grader.topics.gametree.misconceptions.change import Change, Changes
from grader.topics.gametree.setup import SearchSetup
from grader.topics.gametree.tree import census

if TYPE_CHECKING:
    from grader.problems.question import SomeQuestion
    from grader.topics.gametree.questions.tree_question import SomeTreeKind


class Misconception(NamedTuple):
    title: str
    changes: Callable[[SomeTreeKind, SearchSetup], Changes]
    rule: str


_ON_UTILITY = "Apply the utility to each leaf first. The mean of the utilities is not the utility of the mean."
_ON_PLANS = "The expected opponent decides MAX's moves. The real opponent decides what those moves earn."
_ON_CHANCE = "A chance node is worth the sum of each child's value times its probability."
_ON_BOUNDS = (
    "MAX raises alpha to the best value that it has seen, and MIN lowers beta. Neither changes the other bound."
)


# Feedback names them in this order.
MISCONCEPTIONS = {
    "equality": Misconception(
        "the other rule on equality",
        pruning.equality,
        "The sheet's conventions say whether a value that equals its bound is enough for a cut.",
    ),
    "direction": Misconception(
        "the other direction",
        pruning.direction,
        "Visit the children of every node from the side that the question names.",
    ),
    "swapped": Misconception(
        "max and min swapped", values.swapped, "MAX takes the greatest value of its children, and MIN the least."
    ),
    "not_negated": Misconception(
        "numbers kept from MAX's side at MIN nodes",
        values.not_negated,
        "In negamax every node maximizes: it negates what its children return, and hands down -beta and -alpha.",
    ),
    "no_deep_cuts": Misconception(
        "bounds not passed down",
        pruning.no_deep_cuts,
        "Each child starts with both of its parent's current bounds, wherever they were set.",
    ),
    "fresh_start": Misconception(
        "alpha not carried between the root's children",
        pruning.fresh_start,
        "Each child starts with its parent's current bounds, and the root is a parent like any other.",
    ),
    "bounds_passed_up": Misconception(
        "bounds passed back up", pruning.bounds_passed_up, "Bounds go down the tree, and only values come back up."
    ),
    "bounds_swapped": Misconception("alpha and beta swapped", pruning.bounds_swapped, _ON_BOUNDS),
    "deciding_leaf": Misconception(
        "the deciding leaf marked as pruned",
        pruning.deciding_leaf,
        "A cut skips only the children that come after the one that causes it.",
    ),
    "update": Misconception(
        "the other update convention",
        pruning.update,
        "The sheet's conventions say whether a node updates its bound before the cut test.",
    ),
    "fail": Misconception(
        "the other fail convention",
        pruning.fail,
        "Fail-soft returns the best value seen. Fail-hard returns the nearer bound for a value outside the window.",
    ),
    "wrong_bound": Misconception("the wrong bound updated", pruning.wrong_bound, _ON_BOUNDS),
    "never_updated": Misconception("a bound never updated", pruning.never_updated, _ON_BOUNDS),
    "true_value": Misconception(
        "the true value where alpha-beta returns a bound",
        pruning.true_value,
        "A node returns the best of the children that it has read, and knows nothing of those that it skips.",
    ),
    "chance_as_min": Misconception("chance read as min", values.chance_as_min, _ON_CHANCE),
    "chance_as_max": Misconception("chance read as max", values.chance_as_max, _ON_CHANCE),
    "weights_ignored": Misconception("probabilities ignored", values.weights_ignored, _ON_CHANCE),
    "mean_instead": Misconception(
        "median or a mix read as the mean",
        values.mean_instead,
        "Each kind of node has its own rule. The median is the middle value, not the mean.",
    ),
    "wrong_player": Misconception(
        "the wrong player's component",
        values.wrong_player,
        "Each player compares tuples by their own value, and the whole tuple moves up.",
    ),
    "tie_break": Misconception(
        "the other tie-break",
        values.tie_break,
        "Where children are equally good, the sheet's conventions say which is chosen.",
    ),
    "cuts_at_chance": Misconception(
        "alpha-beta's cuts at a chance or median node",
        pruning.cuts_at_chance,
        "Such a node can be cut only when no values of its unread children could change the root.",
    ),
    "depth": Misconception(
        "the depth limit off by one", values.depth, "The root is at depth 0, and each move adds one."
    ),
    "unit": Misconception(
        "nodes counted for leaves, or the reverse",
        pruning.unit,
        "Leaves are the nodes without children. Nodes are all of them, with the root.",
    ),
    "sum_for_mean": Misconception(
        "a sum for a mean", mcts.sum_for_mean, "A node's utility is its total divided by its visits."
    ),
    "min_selects_highest": Misconception(
        "MIN selecting the highest",
        mcts.min_selects_highest,
        "Each player selects what is best for them, and for MIN that is the lowest utility.",
    ),
    "rollout_side": Misconception(
        "the wrong rollout side",
        mcts.rollout_side,
        "A rollout follows the stated policy at every node, down to a leaf.",
    ),
    "expansion_side": Misconception(
        "the wrong expansion side", mcts.expansion_side, "Children join the search tree in the stated order."
    ),
    "opposite_claim": Misconception(
        "the opposite of the claim", claims.opposite_claim, "Try one of your values: the claim must be true there."
    ),
    "pruned_too": Misconception(
        "exactly these pruned, taken for at least these",
        claims.pruned_too,
        "Check the other leaves too: the claim says whether they may be pruned.",
    ),
    "some_for_all": Misconception(
        "some values taken for all, or the reverse",
        claims.some_for_all,
        "One example shows that a claim is possible, and one counterexample that it is not certain.",
    ),
    "worst_first": Misconception(
        "the worst move put first, or the reverse",
        pruning.worst_first,
        "The most is pruned when each node's best child, for its own player, comes first.",
    ),
    "true_order": Misconception(
        "children sorted by true value, not by estimate",
        pruning.true_order,
        "A search knows only the estimates when it sorts a node's children.",
    ),
    "window_ignored": Misconception(
        "the root's window left out", pruning.window_ignored, "The root starts with the stated alpha and beta."
    ),
    "knowledge_ignored": Misconception(
        "what is known in advance left unused",
        pruning.knowledge_ignored,
        "Only values that fit what is known in advance can still come, so more can be pruned.",
    ),
    "utility_of_mean": Misconception("the utility of the mean", values.utility_of_mean, _ON_UTILITY),
    "utility_ignored": Misconception("the utility left out", values.utility_ignored, _ON_UTILITY),
    "planned_value": Misconception("the planned value for the earned one", values.planned_value, _ON_PLANS),
    "plan_ignored": Misconception("the plan left out", values.plan_ignored, _ON_PLANS),
    "opposite_goal": Misconception(
        "the least for the greatest, or the reverse", values.opposite_goal, "The question says which end is sought."
    ),
    "wrong_side": Misconception(
        "utilities from the wrong side",
        games.wrong_side,
        "Every utility is from MAX's side, whoever made the last move.",
    ),
    "wrong_starter": Misconception(
        "the wrong player moving first", games.wrong_starter, "The stated player moves first, and then they take turns."
    ),
    "plays_on": Misconception(
        "play going on after a win", games.plays_on, "A game ends as soon as one player has won, even with moves left."
    ),
    "drawn_once": Misconception(
        "a repeated position drawn once",
        games.drawn_once,
        "In a game tree, a position stands once for each way to reach it.",
    ),
}


def quick_variations(kind: SomeTreeKind, setup: SearchSetup) -> Iterator[Variation]:
    """Those that can be solved while a student waits."""
    if census(setup.tree.root).nodes > limits.DIAGNOSED_NODES:
        return
    for id in kind.usual_slips or MISCONCEPTIONS:
        for variation in _variations(kind, setup, id):
            with suppress(GraderError):
                if _is_quick(kind, setup, cast(SearchSetup, variation.setup)):
                    yield variation


def exposes(question: SomeQuestion, misconception: str) -> bool:
    """Whether the answer under a misconception would lose marks."""
    variations = _variations(cast("SomeTreeKind", question.kind), question.setup, misconception)
    return any(exposing.exposes(question, variation) for variation in variations)


def _variations(kind: SomeTreeKind, setup: SearchSetup, id: str) -> Iterator[Variation]:
    for change in MISCONCEPTIONS[id].changes(kind, setup):
        yield Variation(id, change.clause, MISCONCEPTIONS[id].rule, _changed(kind, change), change.setup)


def _changed(kind: SomeTreeKind, change: Change) -> SomeTreeKind:
    return change.kind or (kind.model_copy(update=dict(change.options)) if change.options else kind)


def _is_quick(kind: SomeTreeKind, setup: SearchSetup, changed: SearchSetup) -> bool:
    """With variables, a procedure of the student's own has to be run case by case."""
    if not setup.space.variables or not kind.is_about_search(changed):
        return True
    if isinstance(changed.algorithm, Pruning) and not changed.algorithm.is_quick(changed.run({})):
        return False
    is_textbook = changed.own_search is None and type(changed.algorithm) is type(setup.algorithm)
    return is_textbook or len(setup.space.variables) <= limits.DIAGNOSED_VARIABLES
