"""What has no exact answer, or outgrows a limit, is refused at load with the reason."""

import pytest

from grader import limits
from tests.topics.gametree.asking import refusal

TREE = "tree: [[3, 5], [2, 9]]"
TUPLES = "players: [x, y]\nalgorithm: ideal\ntree: {x: [{y: [1, 2, 3]}, {y: [4, 5, 6]}, {y: [7, 8, 9]}]}"
UNKNOWNS = "algorithm: alphabeta\ntree: [[V1, V2], [V3, V4]]"
THREE = "parameters: {X: real, Y: real, Z: real}\nalgorithm: alphabeta\ntree: [[X, 5], [Y, Z, 4]]"


def refused(problem, question):
    return refusal(f"{problem}\nquestions:\n  a: {question}")


@pytest.mark.parametrize(
    ("problem", "question", "reason"),
    [
        ("parameters: {p: 0 <= p <= 1, X: real}\ntree: {chance: [1/X, 1], p: [p, 1-p]}", "{ask: value}", "not linear"),
        ("parameters: {X: real}\ntree: [1/X, 1]", "{ask: value}", "not linear"),
        ("tree: {chance: [inf, -inf]}", "{ask: value}", "has no value"),
        (UNKNOWNS, "{ask: value}", "depends on an unknown"),
        (UNKNOWNS, "{ask: move}", "depends on an unknown"),
        (UNKNOWNS, "{ask: pruned}", "depends on an unknown"),
        (UNKNOWNS, "{ask: order}", "depends on an unknown"),
        (TUPLES, "{ask: order}", "every order is tried"),
        (TUPLES, "{ask: bounds, after: L1}", "single numbers"),
        (
            "parameters: {X: real}\nalgorithm: {name: mcts, select: {ucb1: 1}}\ntree: [X, 1]",
            "{ask: mcts, iterations: 4}",
            "not rational",
        ),
    ],
)
def test_what_cannot_be_answered_exactly_points_to_custom(problem, question, reason):
    message = refused(problem, question)
    assert reason in message
    assert "ask: custom" in message


@pytest.mark.parametrize(
    ("problem", "question", "reason"),
    [
        (TREE, "{ask: pruned}", "minimax prunes nothing"),
        (TREE, "{ask: trace, algorithm: ideal}", "algorithm: alphabeta"),
        (TREE, "{ask: mcts, iterations: 1}", "algorithm: mcts"),
        (TREE, "{ask: game_tree}", "needs a game"),
        (TREE, "{ask: possible, when: {value: 3}}", "no parameter or unknown"),
        (TREE, "{ask: value, algorithm: {depth: 1}}", "no estimate"),
        (TREE, "{ask: pruned, algorithm: {name: ideal, bounds: [0, 5]}}", "outside the bounds"),
        (TREE, "{ask: bounds, after: L4, algorithm: alphabeta}", "never read"),
        (TREE, "{ask: counts, iterations: 2, algorithm: {name: mcts, results: [1]}}", "needs a result"),
        (TREE, "{ask: counts, algorithm: {name: mcts, start: {A: 1/1, B: 1/2}}}", "fewer visits"),
        (TREE, "{ask: counts, algorithm: {name: mcts, wins_for: mover}}", "outcomes"),
        ("tree: {chance: [1, 2]}", "{ask: pruned, algorithm: alphabeta}", "use ideal"),
        ("tree: {median: [1, 2, 3]}", "{ask: move}", "does not choose"),
        (UNKNOWNS, "{ask: possible, when: {prunned: V4}}", "not part of a claim"),
        ("game: {name: nim, heaps: [9, 9, 9]}", "{ask: value}", "past the limit"),
        ("game: {name: tic-tac-toe, board: [xxx, oo., ...]}", "{ask: value}", "already over"),
        ("game: tic-tac-toe", "{ask: game_tree}", "past the limit"),
    ],
)
def test_a_question_that_does_not_fit_says_why(problem, question, reason):
    assert reason in refused(problem, question)


@pytest.mark.parametrize(
    ("limit", "problem", "question"),
    [
        ("REGIONS", THREE, "{ask: trace}"),
        ("COMPARISONS", THREE, "{ask: trace}"),
        ("PROVER_STEPS", UNKNOWNS, "{ask: prunable}"),
        ("ORDER_STEPS", TREE, "{ask: order, algorithm: alphabeta}"),
        ("DEFINITION_LEAVES", TUPLES, "{ask: pruned}"),
        ("GAME_STATES", "game: {name: nim, heaps: 5}", "{ask: value}"),
    ],
)
def test_a_search_that_outgrows_its_limit_names_it(monkeypatch, limit, problem, question):
    monkeypatch.setattr(limits, limit, 3)
    assert " 3 " in refused(problem, question)
