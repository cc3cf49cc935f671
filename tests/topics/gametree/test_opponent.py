"""Expectimax, and other opponents than the tree is written with."""

import json
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import grader
from tests.making import asking, faults, mark, marks, problem
from tests.packing import write
from tests.released.test_version_1 import V1

TREE = "[[-50, 50], [1, 3], [-5, 15]]"
trees = st.recursive(st.integers(-9, 9), lambda part: st.lists(part, min_size=1, max_size=3), max_leaves=12)


def key(text):
    return problem(text).questions["q"].answer


@given(st.lists(trees, min_size=1, max_size=3))
def test_expectimax_takes_the_mean_where_the_tree_has_min(tree):
    def value(node, is_max):
        if not isinstance(node, list):
            return node
        below = [value(child, not is_max) for child in node]
        return max(below) if is_max else Fraction(sum(below), len(below))

    assert mark(asking(tree, "ask: value", "algorithm: expectimax"), str(value(tree, True))).status == "correct"


@pytest.mark.parametrize(
    ("tree", "lines", "value"),
    [
        (TREE, ["algorithm: expectimax"], 5),
        (TREE, ["opponent: chance"], 5),
        (TREE, ["opponent: max"], 50),
        (TREE, ["algorithm: expectimax", "opponent: min"], 1),
        (TREE, ["algorithm: expectiminimax"], 1),
        ("[[0, 4, 8], [1, 9]]", ["rules: {wary: (3*min + max)/4}", "opponent: wary"], 3),
        ("[{chance: [1, 9], p: [1/4, 3/4]}, 2]", ["opponent: chance"], 7),
        ("[{chance: [1, 9]}, 2]", ["opponent: min"], 2),
        ("[{chance: [{min: [2, 8]}, 4]}]", ["algorithm: expectimax"], 3),
        ("[{chance: [{min: [2, 8]}, 4]}]", ["opponent: chance"], 4.5),
    ],
)
def test_the_opponents_nodes_take_the_kind(tree, lines, value):
    assert key(asking(tree, "ask: value", *lines)) == value


def test_a_game_is_played_against_a_random_opponent():
    """From 3, MAX leaves 2, of which the opponent takes both or one: a loss or a win. Leaving 1 loses for sure."""
    game = "game: {name: nim, heaps: 3, take: [1, 2]}\nalgorithm: expectimax\nquestions: {q: {ask: values}}"
    assert key(game) == {"root": 0, "m1": 0, "m2": -1, "m1.1": 1}


def test_each_question_has_its_own_opponent_and_follows_no_values_against_another():
    text = f"tree: {TREE}\nquestions: {{a: {{ask: values, opponent: chance}}, b: {{ask: move}}}}"
    found = marks(text, {"a": dict(A=5, B=0, C=1, D=5), "b": "D"})
    assert (found["a"].score, found["b"].score) == (Fraction(3, 4), 0)
    assert ["mean" in " ".join(question.conventions) for question in problem(text).questions.values()] == [True, False]


def test_the_minimax_value_is_named_as_the_mistake():
    assert "chance_as_min" in mark(asking(TREE, "ask: value", "algorithm: expectimax"), 1).misconceptions


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (asking(TREE, "ask: value", "opponent: chanse"), 'did you mean "chance"'),
        (asking("[1, 2]", "ask: value, opponent: chance"), "no min or chance nodes"),
        (asking(TREE, "ask: pruned, algorithm: alphabeta", "opponent: chance"), "has chance nodes"),
    ],
)
def test_an_opponent_that_does_not_fit_is_refused(text, fault):
    assert fault in faults(text)[0]


def test_sheets_from_when_expectimax_was_minimax_open_and_go_to_a_person(tmp_path):
    stored, old = V1 / "sets/expectimax", json.loads((V1 / "keys/expectimax.json").read_bytes())
    new = grader.template(stored)["fingerprints"]
    assert {id: new[id] == old["fingerprints"][id] for id in new} == {"changed": False, "drawn": False, "same": True}
    [result] = grader.grade(stored, write(tmp_path, {"ada.json": json.dumps(old)})).results
    assert result.status == "needs_review"
    assert [mark.status for mark in result.questions if mark.problem == "changed"] == ["wrong", "manual"]
    assert "B is a chance node" in grader.validate(stored).errors[0].message
