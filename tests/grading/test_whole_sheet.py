"""A sheet is diagnosed as a whole, and the misconceptions of each kind of question are named."""

import pytest

from tests.making import asking, mark, marks

TEXTBOOK = "[[3, 12, 8], [2, 4, 6], [14, 5, 2]]"


def trace(*rows):
    return {
        name: dict(zip(("value", "alpha", "beta"), row, strict=True)) for name, row in zip("ABCD", rows, strict=True)
    }


@pytest.mark.parametrize(
    ("answer", "misconception"),
    [
        (trace((3, "inf", 3), (3, 3, "-inf"), (2, 2, 3), (2, 2, 3)), "bounds_swapped"),
        (trace((3, 3, "inf"), (3, 3, "inf"), (2, 2, "inf"), (2, 2, "inf")), "wrong_bound"),
        (trace(*((value, "-inf", "inf") for value in (3, 3, 2, 2))), "never_updated"),
    ],
)
def test_a_trace_that_is_wrong_throughout_gets_one_cause_and_its_rule(answer, misconception):
    given = mark(asking(TEXTBOOK, "ask: trace", "algorithm: alphabeta"), answer)
    assert given.misconceptions[0] == misconception
    assert [part.text[:16] for part in given.said if part.kind == "rule"] == ["MAX raises alpha"]


@pytest.mark.parametrize(
    ("tree", "question", "answer", "misconception"),
    [
        ("[[3, 12], [X, 4]]", "ask: range, when: {pruned: L4}", "X > 3", "opposite_claim"),
        ("[[3, 12], [_, 4]]", "ask: possible, when: {pruned: L4}", "no", None),
        ("[[3, 12], [_, 4]]", "ask: certain, when: {pruned: L4}", "yes", "some_for_all"),
        ("[[3, 12], [2, 4]]", "ask: order", ["L4", "L3", "L2", "L1"], "worst_first"),
    ],
)
def test_the_usual_slips_in_claims_and_orders(tree, question, answer, misconception):
    text = asking(tree, question, "algorithm: alphabeta", *(["parameters: {X: real}"] if "X" in tree else []))
    given = mark(text, answer)
    assert given.status == "wrong" and misconception in (None, *given.misconceptions)


def test_values_that_suit_the_other_rule_on_equality_are_named_as_that():
    text = asking("[[3, 12], [_, 4]]", "ask: construct, when: {visited: L4}", "algorithm: alphabeta")
    assert mark(text, {"L3": 3}).misconceptions[0] == "equality"


def test_a_game_tree_with_utilities_from_the_other_side():
    text = "game: {name: nim, heaps: [2]}\nquestions: {q: {ask: game_tree}}"
    answer = {"heaps": [2], "children": [{"heaps": [0], "utility": 0}, {"heaps": [1], "children": [{"heaps": [0]}]}]}
    wins, loses = answer["children"][0], answer["children"][1]["children"][0]
    wins["utility"], loses["utility"] = 1, -1
    assert mark(text, answer).status == "correct"
    wins["utility"], loses["utility"] = -1, 1
    assert mark(text, answer).misconceptions[0] == "wrong_side"


def test_a_move_is_blamed_on_what_the_other_answers_show():
    text = """
        tree: {max: [{chance: [0, 10], p: [0.1, 0.9]}, {chance: [6, 8], p: [0.5, 0.5]}]}
        questions: {move: {ask: move}, values: {ask: values}}
    """
    given = marks(text, {"move": "C", "values": {"A": 7, "B": 5, "C": 7}})
    assert given["values"].misconceptions[0] == given["move"].misconceptions[0] == "weights_ignored"
    assert "swapped" not in given["move"].misconceptions
