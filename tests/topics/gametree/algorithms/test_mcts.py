"""Monte Carlo tree search as different courses teach it."""

from math import log, sqrt

import pytest

from tests.topics.gametree.asking import Asked

AIMA = """
tree: [[1, 0], [1, 0], [1, 0]]
algorithm:
  name: mcts
  select: {ucb1: %s}
  wins_for: mover
  start: {A: 37/100, B: 60/79, C: 1/10, D: 2/11}
  results: [0]
questions:
  scores: {ask: ucb1}
  path: {ask: selection}
  counts: {ask: counts}
  move: {ask: final_move}
"""


@pytest.mark.parametrize(("c", "path"), [(1.4, ["B", "L1"]), (1.5, ["D", "L5"])])
def test_aima_selects_the_first_child_and_then_the_third(c, path):
    asked = Asked(AIMA % c)
    assert (asked.keys["path"], asked.keys["move"]) == (path, "B")
    tallies = {"B": (60, 79), "C": (1, 10), "D": (2, 11)}
    scores = {name: round(wins / n + c * sqrt(log(100) / n), 3) for name, (wins, n) in tallies.items()}
    assert asked.accepts("scores", scores)
    assert not asked.accepts("scores", scores | {"C": scores["C"] + 0.01})


def test_a_win_counts_for_the_player_who_moved_into_the_node():
    counts = Asked(AIMA % 1.4).keys["counts"]
    tallies = {name: (row["total"], row["visits"]) for name, row in counts.items()}
    assert tallies == {"A": (38, 101), "B": (60, 80), "C": (1, 10), "D": (2, 11), "L1": (1, 1)}


@pytest.mark.parametrize("leaf", ["0", "_"])
def test_one_player_with_all_children_added_at_the_second_visit(leaf):
    keys = Asked(f"""
levels: [max]
tree: [[{leaf}, {leaf}], [{leaf}, {leaf}]]
algorithm: {{name: mcts, select: {{ucb1: 2}}, start: expanded, expand: all, results: [20, 10, 0, 14]}}
questions:
  counts: {{ask: counts, iterations: 4}}
  scores: {{ask: ucb1, iterations: 3}}
  by_mean: {{ask: final_move, iterations: 4, by: mean}}
""").keys
    tallies = {name: (row["total"], row["visits"]) for name, row in keys["counts"].items()}
    assert tallies == {"A": (44, 4), "B": (20, 2), "C": (24, 2), "L1": (0, 1), "L3": (14, 1)}
    assert keys["scores"] == pytest.approx({"B": 11.48, "C": 12.10}, abs=0.005)
    assert keys["by_mean"] == "C"


def test_a_root_that_is_not_expanded_is_rolled_out_from_first():
    algorithm = "{name: mcts, expand: all, rollout: right}"
    steps = Asked(f"tree: [[1, 2], [3, 4]]\nalgorithm: {algorithm}\nquestions: {{a: {{ask: mcts, iterations: 3}}}}")
    assert [(step["result"], set(step["nodes"])) for step in steps.keys["a"]] == [
        (4, {"A"}),
        (2, {"A", "B"}),
        (4, {"A", "B", "C"}),
    ]


@pytest.mark.parametrize(
    ("ties", "expand", "third"), [("", "left", "L1"), ("", "right", "L2"), ("right", "left", "L2")]
)
def test_an_unstated_tie_goes_to_the_side_expanded_first(ties, expand, third):
    question = "questions: {a: {ask: selection, iteration: 3}}"
    text = f"{ties and 'ties: ' + ties}\ntree: [5, 5]\nalgorithm: {{name: mcts, expand: {expand}}}\n{question}"
    assert Asked(text).keys["a"] == [third]


def test_leaf_numbers_in_the_start_count_from_the_left_whatever_the_order():
    keys = Asked("""
tree: [{name: good, leaf: 1}, {name: bad, leaf: 0}]
algorithm: {name: mcts, order: right, start: {A: 5/6, L1: 5/5, L2: 0/1}}
questions: {a: {ask: final_move}}
""").keys
    assert keys["a"] == "good"


def test_a_game_counts_a_draw_as_half_a_win():
    keys = Asked("""
game: {name: tic-tac-toe, board: [xox, xoo, ox.]}
algorithm: {name: mcts, wins_for: mover}
questions: {a: {ask: counts, iterations: 2}}
""").keys
    assert keys["a"] == {"root": {"total": 1, "visits": 2}, "m9": {"total": 1, "visits": 2}}
