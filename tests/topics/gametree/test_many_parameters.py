"""Large keys, whose shortcuts must not change what they mean."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.symbolic.cases import value_at
from tests.making import mark, problem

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


def test_the_best_order_of_ten_by_ten_reads_one_row_and_one_leaf_of_each_other():
    numbers = random.Random(1).sample(range(1_000), 100)
    rows = [list(enumerate(numbers, 1))[start : start + 10] for start in range(0, 100, 10)]
    text = f"algorithm: alphabeta\ntree: {[[n for _, n in row] for row in rows]}\nquestions: {{q: {{ask: order}}}}"
    best_first = sorted((sorted(row, key=lambda leaf: leaf[1]) for row in rows), key=lambda row: -row[0][1])
    assert mark(text, [f"L{number}" for row in best_first for number, _ in row]).status == "correct"
    assert "best order prunes 81" in mark(text, [f"L{number}" for number in range(1, 101)]).feedback
