"""Large keys, whose shortcuts must not change what they mean."""

import random
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.symbolic.cases import value_at
from tests.making import mark, problem
from tests.topics.gametree.asking import seeded

SIX = """
parameters: {P: real, Q: real, R: real, S: real, T: real, U: real}
algorithm: {name: alphabeta, prune_on_equality: true}
tree: [[P, Q, 5], [R, 3, S], [7, T, U]]
questions: {values: {ask: values}, moves: {ask: moves}, count: {ask: count, of: visited_leaves}, pruned: {ask: pruned}}
"""


@pytest.fixture(scope="module")
def keys():
    return {id: question.key for id, question in problem(SIX).questions.items()}


@settings(max_examples=150)
@given(st.tuples(*[st.integers(2, 8)] * 6))
def test_keys_over_six_parameters_hold_at_any_point(keys, numbers):
    p, q, r, s, t, u = numbers
    point = dict(zip("PQRSTU", numbers, strict=True))
    replies = {"B": [p, q, 5], "C": [r, 3, s], "D": [7, t, u]}
    values = {name: min(leaves) for name, leaves in replies.items()}
    best = max(values.values())
    alpha, read = float("-inf"), 0
    for leaves in replies.values():
        read += next((place for place, leaf in enumerate(leaves, 1) if leaf <= alpha), 3)
        alpha = max(alpha, min(leaves))
    assert {name: value_at(cases, point)[0] for (name,), cases in keys["values"].items()} == values | {"A": best}
    assert set(value_at(keys["moves"]["A",], point).names) == {name for name in values if values[name] == best}
    assert value_at(keys["count"], point) == (read,)
    assert len(value_at(keys["pruned"], point)) == 9 - read


def test_a_key_over_six_parameters_is_short_and_earns_full_marks():
    text = SIX.partition("questions")[0] + "questions: {q: {ask: move}}"
    key = problem(text).questions["q"].answer
    assert list(key.values()) == ["B", "C", "D"]
    assert max(map(len, key)) < 120
    b, c, d = "min(P, Q, 5)", "min(R, 3, S)", "min(7, T, U)"
    own = {f"{d} >= max({b}, {c})": "D", f"{c} >= {b}": "C", "else": "B"}
    assert mark(text, key).status == mark(text, own).status == "correct"


def test_a_tie_that_holds_on_a_wide_region_is_no_edge():
    """B and C are both worth 5 wherever all four leaves are above 5. To miss that cut is to miss a whole case."""
    text = """
    parameters: {P: real, Q: real, R: real, S: real}
    algorithm: {name: alphabeta, prune_on_equality: true}
    tree: [[P, Q, 5], [R, S, 5, 9]]
    questions: {q: {ask: pruned, among: [L7]}}
    """
    assert mark(text, {"min(R, S, 5) < min(P, Q, 5)": ["L7"], "else": []}).score == Fraction(1, 2)


@seeded(0.1)
def test_the_best_line_over_six_parameters_holds_at_any_point(rng):
    leaves = [*"PQRSTU", *(rng.randint(2, 6) for _ in range(3))]
    rng.shuffle(leaves)
    rows = [leaves[:3], leaves[3:6], leaves[6:]]
    text = SIX.partition("tree")[0] + f"tree: {rows}\nties: left\nquestions: {{q: {{ask: line}}}}"
    key = problem(text).questions["q"].key
    for _ in range(20):
        point = {name: rng.randint(2, 6) for name in "PQRSTU"}
        values = [[point.get(leaf, leaf) for leaf in row] for row in rows]
        row = max(range(3), key=lambda row: min(values[row]))
        place = values[row].index(min(values[row]))
        leaf = rows[row][place] if rows[row][place] in point else f"L{3 * row + place + 1}"
        assert dict(value_at(key, point).steps) == {"A": ("BCD"[row],), "BCD"[row]: (leaf,)}


def test_the_value_of_sixteen_parameters_is_one_formula():
    names = [f"x{number}" for number in range(16)]
    rows = [names[start : start + 4] for start in range(0, 16, 4)]
    text = f"parameters: {dict.fromkeys(names, 'integer')}\ntree: {rows}\nquestions: {{q: {{ask: value}}}}"
    replies = [f"min({', '.join(row)})" for row in rows]
    assert problem(text).questions["q"].answer == f"max({', '.join(replies)})"
    assert mark(text, f"max({', '.join(reversed(replies))})").status == "correct"
    assert mark(text, f"max({', '.join(replies[1:])})").status == "wrong"


def test_a_move_between_lotteries_of_many_parameters_can_be_written():
    text = f"parameters: {dict.fromkeys('abcdefghijkl', 'real')}"
    text += """
levels: [max, chance, min]
tree: [[[a, b, c], [d, e, f]], [[g, h, i], [j, k, l]]]
questions: {q: {ask: move}}"""
    assert mark(text, problem(text).questions["q"].answer).status == "correct"
    own = {"min(a, b, c) + min(d, e, f) > min(g, h, i) + min(j, k, l)": "B", "else": "C"}
    assert mark(text, own).status == "correct"


def test_bounds_are_split_only_on_the_parameters_that_were_read():
    names = [f"x{number}" for number in range(16)]
    rows = [names[start : start + 4] for start in range(0, 16, 4)]
    text = f"parameters: {dict.fromkeys(names, 'real')}\nalgorithm: alphabeta\ntree: {rows}\n"
    text += "questions: {q: {ask: bounds, node: B, after: L2}}"
    assert mark(text, ["-inf", "min(x0, x1)"]).status == "correct"
    assert mark(text, ["-inf", "x0"]).score == Fraction(1, 2)


def test_the_best_order_of_ten_by_ten_reads_one_row_and_one_leaf_of_each_other():
    numbers = random.Random(1).sample(range(1_000), 100)
    rows = [list(enumerate(numbers, 1))[start : start + 10] for start in range(0, 100, 10)]
    text = f"algorithm: alphabeta\ntree: {[[n for _, n in row] for row in rows]}\nquestions: {{q: {{ask: order}}}}"
    best_first = sorted((sorted(row, key=lambda leaf: leaf[1]) for row in rows), key=lambda row: -row[0][1])
    assert mark(text, [f"L{number}" for row in best_first for number, _ in row]).status == "correct"
    assert "best order prunes 81" in mark(text, [f"L{number}" for number in range(1, 101)]).feedback
