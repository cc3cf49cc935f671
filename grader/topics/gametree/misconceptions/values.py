"""Misconceptions about how a node gets its value, and which child it chooses."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from grader.symbolic.formula import variable
from grader.topics.gametree.algorithms.alphabeta import AlphaBeta
from grader.topics.gametree.formula_rule import FormulaRule
from grader.topics.gametree.misconceptions.change import OTHER_SIDE, Change, Changes, with_rules
from grader.topics.gametree.rules import MAX, MEDIAN, MIN, Chance, PlayerChoice, Rule
from grader.topics.gametree.setup import SearchSetup
from grader.topics.gametree.tree import Node, Tree

if TYPE_CHECKING:
    from grader.topics.gametree.questions.tree_question import SomeTreeKind


def swapped(kind: SomeTreeKind, setup: SearchSetup) -> Changes:
    return with_rules("you swap MAX and MIN", setup, lambda node: {MAX: MIN, MIN: MAX}.get(node.rule))


def not_negated(kind: SomeTreeKind, setup: SearchSetup) -> Changes:
    if setup.algorithm.negates_at_min:
        clause = "you give a MIN node's numbers from MAX's side, though negamax takes the side of the player to move"
        yield Change(clause, replace(setup, algorithm=AlphaBeta.model_validate(setup.algorithm.model_dump())))


def chance_as_min(kind: SomeTreeKind, setup: SearchSetup) -> Changes:
    return _chance_as(MIN, setup)


def chance_as_max(kind: SomeTreeKind, setup: SearchSetup) -> Changes:
    return _chance_as(MAX, setup)


def _chance_as(rule: Rule, setup: SearchSetup) -> Changes:
    clause = f"you treat a chance node as {rule.kind.upper()}, though it takes the weighted mean"
    return with_rules(clause, setup, lambda node: rule if isinstance(node.rule, Chance) else None)


def weights_ignored(kind: SomeTreeKind, setup: SearchSetup) -> Changes:
    def uniform(node: Node) -> Rule | None:
        return Chance.uniform(len(node.children)) if isinstance(node.rule, Chance) else None

    return with_rules("you take the plain mean at a chance node, without its probabilities", setup, uniform)


def mean_instead(kind: SomeTreeKind, setup: SearchSetup) -> Changes:
    def as_mean(node: Node) -> Rule | None:
        if not isinstance(rule := node.rule, FormulaRule):
            return Chance.uniform(len(node.children)) if rule is MEDIAN else None
        plain = (variable("min"), variable("max"))
        return FormulaRule(
            rule.kind, rule.players, [part if part in plain else variable("mean") for part in rule.parts]
        )

    return with_rules("you take the mean of all children where a node's rule is the median or a mix", setup, as_mean)


def wrong_player(kind: SomeTreeKind, setup: SearchSetup) -> Changes:
    players = setup.tree.players
    asked = setup.tree.player_index(getattr(kind, "player", None))
    for index, other in enumerate(players):
        if asked is not None and asked != index:
            yield Change(f"you give {other}'s value, not {players[asked]}'s", setup, (("player", other),))
        clause = f"every player chooses by {other}'s value, not by their own"
        yield from _choosing_by(clause, setup, dict.fromkeys(players, other))
    if players and asked is None and kind.gives_values:
        yield Change(f"you write the values in reverse: {players[0]}'s comes first", _players_reversed(setup))
    following = dict(zip(players, (*players[1:], *players[:1]), strict=True))
    yield from _choosing_by("each player chooses by another player's value, not by their own", setup, following)


def _players_reversed(setup: SearchSetup) -> SearchSetup:
    players = setup.tree.players[::-1]

    def rule_of(node: Node) -> Rule:
        if isinstance(rule := node.rule, FormulaRule):
            return FormulaRule(rule.kind, players, rule.parts[::-1])
        return PlayerChoice(rule.kind, players, rule.goal) if isinstance(rule, PlayerChoice) else rule

    return replace(setup, tree=Tree(setup.tree.root.changed(rule_of, lambda value: value[::-1]), players))


def _choosing_by(clause: str, setup: SearchSetup, whose: dict[str, str]) -> Changes:
    def rule_of(node: Node) -> Rule | None:
        player = whose.get(node.rule.kind) if isinstance(node.rule, PlayerChoice) else None
        return PlayerChoice(node.rule.kind, setup.tree.players, variable(player)) if player else None

    return with_rules(clause, setup, rule_of)


def tie_break(kind: SomeTreeKind, setup: SearchSetup) -> Changes:
    side = setup.algorithm.tie_side(setup.ties)
    if kind.turns_on_ties(setup):
        yield Change(f"ties go to the {OTHER_SIDE[side]}, not to the {side}", replace(setup, ties=OTHER_SIDE[side]))


def depth(kind: SomeTreeKind, setup: SearchSetup) -> Changes:
    if (limit := setup.algorithm.depth) is not None:
        for other, word in ((limit - 1, "early"), (limit + 1, "late")):
            if other >= 0:
                yield Change(f"you stop one level too {word} (the root is at depth 0)", setup.with_options(depth=other))


def utility_of_mean(kind: SomeTreeKind, setup: SearchSetup) -> Changes:
    if setup.utility and not setup.plan and kind.gives_values:
        clause = "you take the utility of each node's value, though it is the leaves that get the utility"
        yield Change(clause, replace(setup, tree=setup.drawn, utility_comes_last=True))


def utility_ignored(kind: SomeTreeKind, setup: SearchSetup) -> Changes:
    if setup.utility and not setup.plan:
        yield Change("you work with the leaves as they are written", replace(setup, tree=setup.drawn, utility=None))


def planned_value(kind: SomeTreeKind, setup: SearchSetup) -> Changes:
    if setup.plan:
        yield Change("you give what MAX expects, not what it earns", replace(setup, tree=setup.plan.tree, plan=None))


def plan_ignored(kind: SomeTreeKind, setup: SearchSetup) -> Changes:
    if setup.plan:
        yield Change("MAX plays best against the opponent that it meets, not by its plan", replace(setup, plan=None))


def opposite_goal(kind: SomeTreeKind, setup: SearchSetup) -> Changes:
    if kind.ask == "optimum":
        other, word = ("min", "small") if dict(kind)["goal"] == "max" else ("max", "large")
        yield Change(f"you make the root as {word} as possible", setup, (("goal", other),))
