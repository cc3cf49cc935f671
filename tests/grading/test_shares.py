from fractions import Fraction

import pytest

from grader.grading.between_questions import mark_problem
from grader.grading.question_grader import question_graders
from tests.making import asking, mark, problem

# A over B, C, D. Alpha-beta reads 3 12 8, then 2, then 14 5 2: it prunes L5 and L6 of nine leaves.
TREE = "[[3, 12, 8], [2, 4, 6], [14, 5, 2]]"
ALPHABETA = "algorithm: alphabeta"
PRUNED = asking(TREE, "ask: pruned", ALPHABETA)


@pytest.mark.parametrize(
    "answer", ["L5, L6", ["l6", "L5", "L5"], "L5 and L6", ["C-L5", "C → L6"], "{L_5; L6}", "C - L5, C->L6"]
)
def test_a_set_is_one_however_it_is_written(answer):
    assert mark(PRUNED, answer).status == "correct"


def test_a_node_or_an_edge_stands_for_the_leaves_below_it():
    question = asking("[5, [1, [7, 8]]]", "ask: pruned", ALPHABETA)
    assert [mark(question, answer).status for answer in (["C"], "B-C", ["L3", "L4"])] == ["correct"] * 3


@pytest.mark.parametrize("answer", [[4, 6], ["L5", "L10"], ["B-L5"], "Z", ["None", "L5"], False, 0, {"L5": 1}])
def test_leaves_go_by_names_that_the_tree_has(answer):
    assert mark(PRUNED, answer).status == "invalid"


@pytest.mark.parametrize(
    ("answer", "share"),
    [
        (["L5"], "1/2"),
        (["L5", "L6", "L9"], "6/7"),
        (["C"], "6/7"),
        (["L5", "L1"], "5/14"),
        (["A"], "0"),
        ([], "0"),
        (["B"], "0"),
    ],
)
def test_a_set_earns_the_keys_share_less_the_others(answer, share):
    assert mark(PRUNED, answer).score == Fraction(share)


def test_an_empty_key_has_no_partial_credit():
    question = asking("[[1, 2], [3, 4]]", "ask: pruned", ALPHABETA)
    assert [mark(question, answer).status for answer in ([], "None", "Not possible", ["none"])] == ["correct"] * 4
    assert [mark(question, answer).status for answer in (["L4"], None)] == ["wrong", "unanswered"]


def test_only_the_leaves_among_count():
    question = asking(TREE, "ask: pruned, among: [L4, L5]", ALPHABETA)
    assert [mark(question, answer).score for answer in (["L5"], ["L5", "L6", "L1"], ["C"])] == [1, 1, 0]


def test_a_node_below_the_depth_limit_is_not_pruned():
    question = asking("[5, [1, {max: [7, 8], estimate: 7}]]", "ask: pruned", "algorithm: {name: alphabeta, depth: 2}")
    assert [mark(question, answer).status for answer in (["C"], ["L3", "L4"])] == ["correct", "wrong"]


def test_credit_all_gives_nothing_for_part():
    result = mark(asking(TREE, "ask: pruned, credit: all, points: 2", ALPHABETA), ["L5"])
    assert (result.status, result.score, result.max_score) == ("wrong", 0, 2)


@pytest.mark.parametrize(
    ("answer", "share"),
    [
        ({"a": 3, "b": "3", "C": 2, "D": 2.0, "L1": 99}, "1"),
        ({"A": 3, "B": 3, "C": 2, "D": 1}, "3/4"),
        ({"A": 3, "B": 3, "C": None}, "1/2"),
        ({"A": 3}, "1/4"),
        ({"A": 3, "B": 3, "C": 3, "D": 3}, "1/2"),
        ({"A": 3, "B": 3, "C": 3}, "1/2"),
    ],
)
def test_a_table_earns_its_right_parts(answer, share):
    assert mark(asking(TREE, "ask: values"), answer).score == Fraction(share)


def test_one_value_everywhere_is_right_where_it_is_the_key():
    assert mark(asking("[[3], [3]]", "ask: values"), {"A": 3, "B": 3, "C": 3}).status == "correct"


@pytest.mark.parametrize("answer", [{"A": 3, "Z": 1}, {"A": 3, "a": 4}, {"A": "x"}, [3, 3, 2, 2]])
def test_a_table_that_cannot_be_read_is_invalid(answer):
    assert mark(asking(TREE, "ask: values"), answer).status == "invalid"


def test_a_tuple_earns_its_right_parts():
    question = asking("{P: [{leaf: [5, 9]}]}", "ask: value", "players: [P, Q]")
    answers = ([5, 9], "(5, 9)", "5,9", {"q": 9, "P": 5}, [5, 5], [9, 5])
    assert [mark(question, answer).score for answer in answers] == [1, 1, 1, 1, Fraction(1, 2), 0]
    assert [mark(question, answer).status for answer in (5, [5, 9, 1])] == ["invalid"] * 2


def test_filling_in_a_node_that_was_not_visited_is_a_wrong_part():
    question = asking("[5, [1, [7, 8]]]", "ask: trace, fields: value", ALPHABETA)
    answer = {"A": {"value": 5}, "B": {"value": 1}}
    assert [mark(question, answer | {"C": c}).score for c in (None, "pruned", {"value": 8})] == [1, 1, Fraction(2, 3)]


@pytest.mark.parametrize(
    ("answer", "share"),
    [
        ("L1 L2 L3 L4 L7 L8 L9", "1"),
        ("L1 L2 L3 L4 L5 L6 L7 L8 L9", "4/9"),
        ("L1, L2", "2/7"),
        ("L2 L1 L3 L4 L7 L8 L9", "0"),
    ],
)
def test_a_sequence_earns_its_right_beginning_over_the_longer_list(answer, share):
    assert mark(asking(TREE, "ask: visited", ALPHABETA), answer).score == Fraction(share)


def test_a_line_may_name_the_root_and_take_any_tied_move_unless_ties_are_stated():
    tied = "[[3, 5], [4, 3]]"
    answers = (["B", "L1"], "A -> B -> L1", ["C", "L4"], ["C", "L3"], ["C"])
    half = Fraction(1, 2)
    assert [mark(asking(tied, "ask: line"), answer).score for answer in answers] == [1, 1, 1, half, half]
    assert [mark(asking(tied, "ask: line", "ties: right"), answer).score for answer in answers] == [0, 0, 1, half, half]
    assert [mark(asking(tied, "ask: move"), answer).score for answer in ("B", "A-C", "L1")] == [1, 1, 0]
    assert [mark(asking(tied, "ask: move", "ties: left"), answer).score for answer in "BC"] == [1, 0]


def test_a_game_tree_earns_its_right_nodes_over_those_in_either_tree():
    question = "game: {name: nim, heaps: 2}\nquestions: {q: {ask: game_tree}}"
    both, one = {"heaps": [0], "utility": 1}, {"heaps": 1, "children": [{"heaps": [0], "utility": -1}]}
    assert mark(question, {"heaps": [2], "children": [both, one]}).status == "correct"
    assert mark(question, {"heaps": [2], "utility": 1, "children": [one, both]}).status == "correct"
    assert mark(question, {"heaps": [2], "children": [both]}).score == Fraction(2, 4)
    assert mark(question, {"heaps": [2], "children": [one, both, both]}).score == Fraction(4, 5)
    assert mark(question, {"heaps": [2], "children": [one, {"heaps": [0]}]}).score == Fraction(3, 4)
    assert mark(question, {"heaps": [2], "kids": []}).status == "invalid"


def test_bounds_are_both_right_or_wrong():
    question = asking("[[3, 12], 1]", "ask: bounds, node: B, after: L1")
    answers = ("(-inf, 3]", ["-inf", 3], "[-inf, 3]", "(-inf, 3)", "[0, 3]", "(0, 3)")
    assert [mark(question, a).status for a in answers] == ["correct"] * 3 + ["wrong"] * 2 + ["invalid"]


def test_a_void_question_gives_everyone_its_points():
    question = asking(TREE, "ask: value, void: true, points: 2")
    assert [mark(question, answer).score for answer in (3, 4, None, "?")] == [2] * 4


def test_text_awaits_a_person_and_keeps_its_rubric():
    question = "questions: {q: {ask: text, rubric: SECRET}}"
    assert [mark(question, answer).status for answer in ("a<b and b>c", "")] == ["manual", "unanswered"]
    assert "SECRET" not in mark(question, "words").feedback + mark(question, "").feedback


def test_a_fault_of_the_program_goes_to_a_person(monkeypatch):
    loaded = problem(asking("[1, 2]", "ask: value"))
    monkeypatch.setattr(loaded.questions["q"].answer_type, "compare", lambda *_: 1 / 0)
    assert mark_problem(question_graders(loaded, "full"), {"q": 1})[0].status == "manual"


def test_running_out_of_steps_goes_to_a_person(monkeypatch):
    question = asking("[X]", "ask: value", "parameters: {X: real}")
    problem(question)
    monkeypatch.setattr("grader.limits.REGIONS", 3)
    assert mark(question, {"X < 1": "X", "X < 2": "X", "X < 3": "X", "X < 4": "X", "else": "X"}).status == "manual"
