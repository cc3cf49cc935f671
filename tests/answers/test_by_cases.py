"""Answers by cases, forms with blanks, and multiple choice."""

from fractions import Fraction

import pytest

from grader.grading.between_questions import mark_problem
from grader.grading.question_grader import question_graders
from tests.making import asking, faults, mark, problem

X = "parameters: {X: real}"
XY = "parameters: {X: real, Y: real}"
CLAMPED = asking("[3, [X, 5]]", "ask: value", X)  # 3, then X from 3 to 5, then 5
CUT = asking("[3, [X, 5, 6]]", "ask: pruned", X, "algorithm: alphabeta")  # L3 and L4 for X <= 3, else none


def scores(text, *answers):
    return [mark(text, answer).score for answer in answers]


def statuses(text, *answers):
    return [mark(text, answer).status for answer in answers]


def test_a_case_that_is_left_blank_or_unfinished_does_not_fall_through():
    blank = {"X < 3": None, "else": "max(3, min(X, 5))"}
    unfinished = {"X < 3": {"X < 0": 3}, "else": "max(3, min(X, 5))"}
    assert scores(CLAMPED, blank, unfinished) == [Fraction(2, 3)] * 2


def test_else_alone_is_a_case_but_not_without_a_parameter():
    assert (
        statuses(CLAMPED, {"Else": "max(3, min(X, 5))"}, {"none": 0, "X < 9 or X >= 9": "max(3, min(X, 5))"})
        == ["correct"] * 2
    )
    assert statuses(asking("[3]", "ask: value"), {"else": 3}, {"1 < 2": 3}) == ["invalid"] * 2


def test_too_many_cases_are_invalid_even_when_nested():
    many = {f"X < {end}": 3 for end in range(150)}
    assert statuses(CLAMPED, {"X < 0": many, "else": many}) == ["invalid"]


def test_a_set_by_cases_earns_whole_cases_only():
    answers = {"X <= 3": ["L3"], "else": []}, {"X < 3": ["L3", "L4"], "else": []}, {"X < 3": "L3 L4", "else": "L4"}
    assert scores(CUT, *answers) == [Fraction(1, 2), Fraction(9, 10), Fraction(2, 5)]


def test_cases_earn_nothing_where_the_key_is_one_case():
    question = asking("[3, [2, X, 6]]", "ask: pruned", X, "algorithm: alphabeta")
    assert scores(question, ["L3"], {"X > -9": ["L3"]}, {"X > 0": ["L3"], "else": "X, L4"}) == [Fraction(1, 2), 0, 0]


def test_where_every_value_is_a_boundary_a_slip_costs_its_whole_case():
    question = asking("[X, 1]", "ask: move", "parameters: {X: 'integer, 0 <= X <= 1'}")  # a tie at X = 1
    assert scores(question, "L2", "X") == [1, Fraction(1, 2)]


def test_a_case_of_one_point_is_forgiven_only_if_nothing_else_is_wrong():
    """The key is (-X, 1), then (0, 7) at X = 0, then (X, 1): six pairs."""
    question = asking("{P: [{leaf: [0, 7]}, {leaf: [X, 1]}, {leaf: [-X, 1]}]}", "ask: value", X, "players: [P, Q]")
    answers = ["|X|", 1], ["|X|", 2], {"X < 0": ["-X", 2], "else": ["X", 1]}
    assert scores(question, *answers) == [Fraction(29, 30), Fraction(3, 6), Fraction(4, 6)]


def test_cases_over_two_parameters():
    question = asking("[X, Y]", "ask: value", XY)
    answers = {"X > Y": "X", "else": "Y"}, {"X >= Y": "X"}, {"X > Y": "X", "X < Y": "Y"}, {"X > Y": "Y", "else": "X"}
    assert statuses(question, *answers) == ["correct", "partial", "partial", "wrong"]
    assert scores(question, answers[2]) == [Fraction(9, 10)]


def test_one_marker_keeps_apart_answers_that_differ_only_a_little():
    def in_turn(text, *answers):
        graders = question_graders(problem(text), "marks")
        return [mark_problem(graders, {"q": answer})[0].score for answer in answers]

    pair = asking("{P: [{leaf: [6, 1]}, {leaf: [X, 2]}]}", "ask: value", X, "players: [P, Q]")
    rests = ["X", 2], ["X", 1], [6, 2], None
    assert in_turn(pair, *({"X <= 6": [6, 1], "else": rest} for rest in rests)) == [1, 0.75, 0.75, 0.5]
    assert in_turn(asking("[7/3]", "ask: value"), "2.33", "2.330", "2.3300", "233/100") == [1, 0, 0, 0]
    assert in_turn(asking("[3, X]", "ask: range, when: {move: X}", X), "3 < X", "X < 3", "X > 3") == [1, 0, 1]
    assert in_turn(CUT, *({"X <= 3": cut, "else": []} for cut in ("L3 L4", "L3"))) == [1, 0.5]


def test_a_whole_table_may_be_given_by_cases():
    question = asking("[3, [X, 5]]", "ask: values", X)
    low, high = {"A": 3, "B": "X"}, {"A": "max(3, min(X, 5))", "B": "min(X, 5)"}
    assert scores(question, {"X < 3": low, "else": high}) == [1]
    # A keeps two of its three cases. B keeps one of its two, X >= 5.
    assert scores(question, {"X < 3": None, "else": high}) == [(Fraction(2, 3) + Fraction(1, 2)) / 2]


def test_a_node_that_is_visited_only_for_some_values_is_blank_for_the_others():
    question = asking("[3, [X, [7]]]", "ask: trace, nodes: [C], fields: value", X, "algorithm: alphabeta")
    assert scores(question, problem(question).questions["q"].answer) == [1]
    entries = {"X > 3": 7}, {"X <= 3": None, "else": 7}, 7, {"X >= 3": 7}
    assert scores(question, *({"C": {"value": entry}} for entry in entries)) == [1, 1, Fraction(1, 2), Fraction(9, 10)]


class TestKnownMistakes:
    @pytest.mark.parametrize(
        ("tree", "question", "mistake", "same", "other", "share"),
        [
            ("[X, 3]", "ask: value", "X", "2X/2", "3", "1/2"),
            ("[[X], [3]]", "ask: values, nodes: [B, C]", "{B: 1, C: 2}", {"C": 2, "B": "1"}, {"B": 1, "C": 3}, "1/2"),
            ("[X, 3]", "ask: value, options: [X, 3, 'max(X, 3)']", "X", "X", "3", "0"),
            ("[X, 3]", "ask: construct, when: {move: X}", "{X: 1}", "X = 1", "X = 2", "0"),
        ],
    )
    def test_only_the_foreseen_answer_gets_its_credit(self, tree, question, mistake, same, other, share):
        text = asking(tree, f"{question}, mistakes: [{{answer: {mistake}, message: No., credit: 0.1}}]", X)
        assert scores(text, same, other) == [Fraction(1, 10), Fraction(share)]

    def test_every_part_of_a_tuple_must_be_as_foreseen(self):
        question = "ask: value, mistakes: [{answer: [1, 2], message: No., credit: 0.1}]"
        text = asking("{P: [{leaf: [5, 9]}]}", question, "players: [P, Q]")
        assert scores(text, "(1, 2)", [1, 3], [1, 9]) == [Fraction(1, 10), 0, Fraction(1, 2)]

    def test_one_without_credit_keeps_its_share(self):
        assert scores(asking("[X, 3]", "ask: value, mistakes: [{answer: X, message: No.}]", X), "X") == [Fraction(1, 2)]


class TestForms:
    def test_one_blank_may_be_filled_without_a_list(self):
        question = asking("[3, X]", "ask: range, when: {move: X}, form: X > _", X)
        assert statuses(question, 3, [3], "X > 3", "4", "Y") == ["correct"] * 3 + ["wrong", "invalid"]

    @pytest.mark.parametrize(("form", "contents"), [("max(_, _)", [1, "7/3"]), ("_ + _", [2, "1/3"])])
    def test_the_filled_form_is_worked_out(self, form, contents):
        question = asking("[7/3]", f"ask: value, form: '{form}'")
        assert statuses(question, contents, [1, 2], ["inf", "1/0"]) == ["correct", "wrong", "invalid"]

    def test_a_rounded_number_may_go_through_max(self):
        assert statuses(asking("[7/3]", "ask: value, form: 'max(_, _)'"), [1, 2.33]) == ["correct"]

    def test_a_form_may_be_a_tuple(self):
        question = asking("{P: [{leaf: [5, 9]}]}", "ask: value, form: [_, 3*_]", "players: [P, Q]")
        assert scores(question, [5, 3], [5, 9], "(5, 9)", [5, None]) == [1, Fraction(1, 2), 1, Fraction(1, 2)]

    def test_a_range_needs_all_its_blanks(self):
        assert statuses(asking("[3, X]", "ask: range, when: {move: X}, form: _ < X < _", X), [3, None]) == ["invalid"]

    def test_a_form_needs_a_blank(self):
        (fault,) = faults(asking("[3]", "ask: value, form: '3'"))
        assert "no blanks" in fault


class TestSeveralOptions:
    QUESTION = "questions: {q: {ask: custom, options: [1/2, 2, 'no, never', nothing, 5], answer: [1/2, 2]}}"

    @pytest.mark.parametrize(
        ("answer", "share"),
        [
            ("0.5; 2", "1"),
            ([2, 2, 0.5], "1"),
            (2, "1/2"),
            ([2], "1/2"),
            ([2, "no, never"], "1/6"),
            (["nothing", 2, "1/2"], "2/3"),
            ([], "0"),
        ],
    )
    def test_they_are_marked_as_a_set(self, answer, share):
        result = mark(self.QUESTION, answer)
        assert (result.score, result.status != "invalid") == (Fraction(share), True)

    def test_what_is_no_option_is_invalid(self):
        assert statuses(self.QUESTION, 7, [2, 7], ["none", 2]) == ["invalid"] * 3


def test_an_unreadable_answer_is_never_taken_for_the_only_option_with_a_meaning():
    question = asking("[3]", "ask: value, options: [3, None of these]")
    assert statuses(question, "??", "6/2", 4) == ["invalid", "correct", "invalid"]
