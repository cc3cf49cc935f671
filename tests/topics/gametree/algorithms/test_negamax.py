"""Negamax on a tree that is worked by hand. Random trees hold it against the oracle beside alpha-beta."""

from tests.making import asking, mark, problem

TREE = "[[[3, 5], [6, 9]], [[1, 2], [0, -1]]]"
TRACE = asking(TREE, "ask: trace, nodes: [B, C, E]", "algorithm: negamax")
ROWS = {
    "B": {"value": -5, "alpha": -5, "beta": "inf"},
    "C": {"value": -2, "alpha": -2, "beta": -5},
    "E": {"value": 6, "alpha": 6, "beta": 5},
}


def test_each_row_is_from_the_side_of_the_player_to_move():
    assert problem(TRACE).questions["q"].answer == ROWS


def test_a_min_node_cuts_against_beta():
    steps = [step.text for step in problem(TRACE).questions["q"].steps()]
    assert "Enter C (MIN) with alpha = -inf and beta = -5." in steps
    assert any(text.startswith("At C, F gives -2, which is above beta = -5, so the search skips G.") for text in steps)


def test_the_table_of_plain_alphabeta_is_named():
    rows = ROWS | {"B": {"value": 5, "alpha": "-inf", "beta": 5}, "C": {"value": 2, "alpha": 5, "beta": 2}}
    given = mark(TRACE, rows)
    assert (given.status, given.misconceptions) == ("partial", ("not_negated",))
