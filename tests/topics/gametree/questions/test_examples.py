"""Claims, keys of the TA's own, and corners of the solver. The answers are worked by hand."""

import pytest

from tests.topics.gametree.asking import Asked

REPLIES = "parameters: {X: real}\nalgorithm: alphabeta\ntree: [[3, 12, 8], [X, 4, 6], [14, 5, 2]]"
SEVERAL = "parameters: {A: real, B: real, C: real}\nalgorithm: alphabeta\ntree: [[7, A], [B, C, 8]]"
HIDDEN = "tree: [[5, 6], [2, [[_, _, _, _], [_, _, _, _], [_, _, _, _], [_, _, _, _]]], [3, _, _]]"


def ask(problem, question):
    return Asked(f"{problem}\nquestions:\n  a: {question}")


def unknown_tree(widths, kinds, leaf="_"):
    return f"{{{kinds[0]}: [{', '.join([unknown_tree(widths[1:], kinds[1:], leaf)] * widths[0])}]}}" if widths else leaf


@pytest.mark.parametrize(
    ("claim", "key"),
    [
        ("{pruned: L5}", "X <= 3"),
        ("{pruned: C-L6}", "X <= 3"),
        ("{only_pruned: []}", "X > 3"),
        ("{only_pruned: L6}", "none"),
        ("{visited: [L8, L9]}", "all"),
        ("{move: C}", "X > 3"),
        ("{move: X}", "X <= 4"),
        ("{value: 4}", "X >= 4"),
        ("{value: X}", "3 <= X <= 4"),
        ("{value: '< 1', node: C}", "X < 1"),
        ("{not: {value: X}}", "X < 3 or X > 4"),
        ("[{pruned: L5}, {value: X}]", "X = 3"),
    ],
)
def test_each_kind_of_claim(claim, key):
    assert ask(REPLIES, f"{{ask: range, when: {claim}}}").keys["a"] == key


@pytest.mark.parametrize(
    ("problem", "question", "key"),
    [
        (REPLIES, "{ask: value}", "max(3, min(4, X))"),
        (SEVERAL, "{ask: value}", "max(min(7, A), min(8, B, C))"),
        (SEVERAL, "{ask: range, when: {pruned: L5}}", "(B <= 7 and A >= B) or (C <= 7 and A >= C)"),
        (SEVERAL, "{ask: range, when: {value: '> 7'}}", "B > 7 and C > 7"),
        (f"distinct: true\n{SEVERAL}", "{ask: range, when: {pruned: C}}", "B < 7 and A > B"),
    ],
)
def test_keys_print_as_a_person_would_write_them(problem, question, key):
    assert ask(problem, question).keys["a"] == key


def test_a_wrong_condition_gets_a_counterexample():
    mark = ask(SEVERAL, "{ask: range, when: {pruned: C}}").mark("a", "B <= 7")
    assert mark.status == "wrong"
    assert all(f"{name} = " in mark.feedback for name in "ABC")


def test_construct_runs_the_students_own_values():
    asked = ask("algorithm: alphabeta\ntree: [[V1, 6], [V2, V3]]", "{ask: construct, when: {pruned: V3}}")
    assert asked.accepts("a", {"V1": 100, "V2": 6, "V3": 9})
    assert asked.accepts("a", {"V1": "1/2", "V2": -1})
    assert not asked.accepts("a", {"V1": 100, "V2": 7, "V3": 0})
    assert not asked.accepts("a", {"V2": 0})
    assert not asked.accepts("a", "impossible")


@pytest.mark.parametrize("algorithm", ["alphabeta", "ideal"])
def test_claims_over_twenty_unknown_leaves(algorithm):
    # A third-level MAX has a finite beta only after a sibling; a MIN has a finite alpha only after one.
    keys = Asked(f"""
algorithm: {algorithm}
distinct: true
tree: {unknown_tree([2, 2, 5], ["max", "min", "max"])}
questions:
  prunable: {{ask: prunable}}
  possible: {{ask: possible, when: {{pruned: L15}}}}
  certain: {{ask: certain, when: {{visited: L6}}}}
  construct: {{ask: construct, when: [{{pruned: L7}}, {{visited: L8}}]}}
""").keys
    prunable = [f"L{number}" for number in (7, 8, 9, 10, 16, 17, 18, 19, 20)]
    assert keys == {"prunable": prunable, "possible": False, "certain": True, "construct": "impossible"}


@pytest.mark.parametrize("algorithm", ["alphabeta", "ideal"])
def test_many_unknowns_that_are_never_read_do_not_matter(algorithm):
    questions = "{value: {ask: value}, line: {ask: line}, visited: {ask: visited}}"
    keys = Asked(f"algorithm: {algorithm}\n{HIDDEN}\nquestions: {questions}").keys
    assert keys == {"value": 5, "line": ["B", "L1"], "visited": ["L1", "L2", "L3", "L20"]}


@pytest.mark.parametrize(("bounds", "key"), [("", []), (", bounds: x + y = 10", ["L4", "L7", "L8"])])
def test_only_a_constant_sum_lets_unknown_tuples_be_pruned_as_by_alphabeta(bounds, key):
    tree = unknown_tree([2, 2, 2], "xyx", "{leaf: [_, _]}")
    problem = f"players: [x, y]\nalgorithm: {{name: ideal{bounds}}}\ntree: {tree}"
    assert ask(problem, "{ask: prunable}").keys["a"] == key


def test_several_parameters_in_a_zero_sum_tuple_tree():
    problem = """
players: [x, y]
parameters: {A: real, B: real, C: real}
algorithm: {name: ideal, bounds: x + y = 0}
tree: {x: [{y: [{leaf: [A, -A]}, {leaf: [5, -5]}]}, {y: [{leaf: [B, -B]}, {leaf: [C, -C]}, {leaf: [1, -1]}]}]}
"""
    asked = ask(problem, "{ask: range, when: {pruned: L5}}")
    assert asked.accepts("a", "min(B, C) <= min(A, 5)")
    assert not asked.accepts("a", "min(B, C) < min(A, 5)")


def test_given_fixes_a_factor_so_that_a_product_is_linear():
    problem = "parameters: {p: 0 <= p <= 1, X: real}\ntree: {max: [{chance: [X, 10], p: [p, 1-p]}, 5]}"
    assert ask(problem, "{ask: range, given: p = 1/4, when: {move: B}}").keys["a"] == "X >= -10"


@pytest.mark.parametrize(
    ("distinct", "given", "answer"), [("true", "V = 4", "X < 4"), ("false", "V = 4 and X < V", "all")]
)
def test_an_unknown_that_is_given_a_value_narrows_the_parameter(distinct, given, answer):
    problem = f"parameters: {{X: real}}\ndistinct: {distinct}\nalgorithm: alphabeta\ntree: [[V, 5], [X, 9]]"
    assert ask(problem, f"{{ask: range, given: {given}, when: {{pruned: L4}}}}").accepts("a", answer)


def test_a_rule_with_a_given_weight_has_bounds():
    problem = "parameters: {a: 0 <= a <= 1}\nrules: {mix: a*min + (1-a)*max}\ntree: {mix: [2, 6]}"
    question = "{ask: bounds, after: L1, given: a = 1/4, algorithm: {name: ideal, bounds: [0, 10]}}"
    assert ask(problem, question).keys["a"] == "[1.5, 8]"


def test_bounds_count_a_pruned_leaf_as_unread():
    problem = "algorithm: alphabeta\ntree: [[3, 4], [2, 1], [5, 6]]"
    assert ask(problem, "{ask: bounds, node: C, after: L5}").keys["a"] == "(-inf, 2]"


def test_a_wrong_move_at_depth_one_is_explained():
    problem = "algorithm: {name: minimax, depth: 1}\ntree: {estimate: 0, max: [{min: [0], estimate: 2}, 1]}"
    assert "chooses B" in ask(problem, "{ask: move}").mark("a", "L2").feedback


@pytest.mark.parametrize(
    ("question", "right", "wrong"),
    [
        ("answer: 7/3", "2.33", "2.3"),
        ("answer: b^2 + 2b", "b*(b + 2)", "b^2 + 2"),
        ("answer: 'p*X + (1-p)*10'", "10 + p*(X - 10)", "10 + p*X"),
        ("answer: a < b and b <= 1", "1 >= b > a", "a < b < 1"),
        ("answer: 'yes'", True, "no"),
        ("answer: depth first, options: [depth first, breadth first]", "Depth first", "breadth first"),
        ("answer: [a, c], options: [a, b, c]", ["c", "a"], ["a"]),
        ("answer: [], options: [a, b, c]", "none", ["b"]),
    ],
)
def test_a_custom_key_is_compared_by_meaning(question, right, wrong):
    asked = ask("", f"{{ask: custom, {question}}}")
    assert asked.accepts("a", right)
    assert not asked.accepts("a", wrong)
