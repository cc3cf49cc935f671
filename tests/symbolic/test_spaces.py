"""Splitting and searching over parameters, against Python's own arithmetic on exact numbers."""

from fractions import Fraction
from itertools import product

import pytest

from grader.symbolic.cases import where
from grader.symbolic.formula import evaluate
from grader.symbolic.names import Names
from grader.symbolic.parser import parse_condition
from grader.symbolic.printer import show
from grader.symbolic.space import Space
from tests.making import asking, faults, mark, problem

INF = float("inf")
HALVES = [Fraction(n, 2) for n in range(-6, 7)]


def read(text):
    return parse_condition(text, Names("XYIJ"))


def space_of(names, domain="all"):
    """I and J are integers."""
    return Space(names, set(names) & set("IJ"), read(domain))


def by_python(text, point):
    return eval(text, {"inf": INF, **{name: Fraction(value) for name, value in point.items()}})


def grid(names):
    axes = (range(-3, 4) if name in "IJ" else HALVES for name in names)
    return (dict(zip(names, values, strict=True)) for values in product(*axes))


@pytest.mark.parametrize(
    ("names", "text"),
    [
        ("X", "1 - 2*X < 4 and X + 1 != 2*X or -X == 2"),
        ("X", "0*X < 1 and X + inf > 9 and -inf < X < inf and X < X + 1 and not X + 1 <= X"),
        ("X", "X > 1 and X < 0"),
        ("I", "-3 < 2*I < 3"),
        ("I", "-3 <= 2*I <= 3"),
        ("I", "2*I > 3 or 2*I >= -3 and I < 1"),
        ("XY", "2*Y - 4*X < 2 and X/2 + Y/3 <= 1"),
        ("XY", "X == Y + 1 or X >= 1 and Y <= 1"),
        ("XY", "X < Y and Y < 1 and X < 2 and not X - Y > 5"),
        ("XY", "X >= 1 and Y <= 1 and X + Y != 2"),
        ("IJ", "0 < I - J < 2 or 2*I + 2*J == 5"),
        ("IX", "0 < I - X < 1 or 0 < X < 1"),
        ("IX", "0 <= I - X < 1"),
    ],
)
def test_the_condition_gathered_from_a_split_is_the_one_that_was_run(names, text):
    space, condition = space_of(names), read(text)
    gathered = read(show(where(space, list(space.split(lambda env: evaluate(condition, env))))))
    assert [point for point in grid(names) if evaluate(gathered, point) != by_python(text, point)] == []


@pytest.mark.parametrize(
    ("names", "text"),
    [
        *[
            ("X", text)
            for text in ("0 < X < 1", "0 <= X < 1", "0 < X <= 1", "1 < 4*X < 2", "-5 < 2*X < -3", "3*X == 1")
        ],
        *[("X", text) for text in ("2*X < -3", "2*X > 3", "X < inf", "1 <= 2*X < 2", "2 < X < 3")],
        ("I", "1 < 2*I < 3"),
        ("IX", "0 < I - X < 1 and 2*I > 1"),
        ("XY", "0 < X < Y < 1 and -X < 0*Y and X - Y < 0 and 1 - X > Y"),
        ("XY", "-inf < X < inf and -inf <= Y <= inf and X + inf > Y and X <= X and Y >= Y"),
        ("XY", "max(X, inf) > Y > X"),
    ],
)
def test_a_point_that_is_found_is_one(names, text):
    point = space_of(names).find(lambda env: evaluate(read(text), env), round_values=True)
    assert by_python(text, point)
    assert all(abs(value) < INF and (name not in "IJ" or value % 1 == 0) for name, value in point.items())


@pytest.mark.parametrize(
    ("names", "text"),
    [
        ("I", "0 < I < 1"),
        ("IX", "0 < I < 1 and X > 0"),
        ("XY", "X < X or X > X or X >= inf or X > inf or Y <= -inf or Y < -inf or 0*X > 0"),
        ("XY", "X - Y > 0 and -X > -Y"),
    ],
)
def test_no_point_is_found_where_there_is_none(names, text):
    assert space_of(names).find(lambda env: evaluate(read(text), env)) is None


def test_an_equation_that_leaves_a_choice_fixes_nothing():
    question = asking("[X, 3]", "ask: value, given: X = 1 or X = 5", "parameters: {X: real}")
    assert [mark(question, answer).status for answer in ("max(3, X)", "2.5 + X/2", 3, 5)] == [
        *["correct"] * 2,
        *["partial"] * 2,
    ]


@pytest.mark.parametrize("others", ["", ", Y: real"])
def test_a_jump_at_one_point_stays_a_case_of_its_own(others):
    """P takes the first tuple only where it ties with both others."""
    tree = "{P: [{leaf: [0, 7]}, {leaf: [X, 1]}, {leaf: [-X, 1]}%s]}" % (others and ", {leaf: [-9, Y]}")
    question = asking(tree, "ask: value", "players: [P, Q]", f"parameters: {{X: real{others}}}")
    answers = {"X = 0": [0, 7], "else": ["|X|", 1]}, ["|X|", 1]
    assert [mark(question, answer).status for answer in answers] == ["correct", "partial"]


def test_distinct_compares_only_finite_leaves():
    lines = "parameters: {X: real, Y: real}", "distinct: true"
    assert problem(asking("[[X, inf], Y]", "ask: possible, when: {value: Y - X, node: B}", *lines)).questions["q"].key


def test_a_claim_may_multiply_parameters_but_not_divide_by_one():
    lines = ["parameters: {X: real, p: 0 <= p <= 1}"]
    assert (
        problem(asking("{chance: [X, 1], p: [p, 1-p]}", "ask: possible, when: {value: 3}", *lines)).questions["q"].key
    )
    (fault,) = faults(asking("{max: [X/p, 1]}", "ask: value", *lines))
    assert "not linear" in fault


class TestFormulasThatAreNotLinear:
    @pytest.mark.parametrize(
        ("domain", "answer", "status"),
        [
            ("X > 0", "X^2/X", "correct"),
            ("X > 0", "1/X * X^2", "correct"),
            ("X > 0", "X^2/|X|", "correct"),
            ("X > 100", "X^3/X", "wrong"),
            ("X > 100", "X + 1/X", "wrong"),
            ("integer, 0 <= X <= 1", "X^2", "correct"),
            ("0 <= X <= 1", "X^2", "wrong"),
        ],
    )
    def test_they_are_compared_within_the_domain(self, domain, answer, status):
        assert mark(asking("[X]", "ask: value", f"parameters: {{X: '{domain}'}}"), answer).status == status

    def test_a_difference_only_at_an_irrational_point_goes_to_a_person(self):
        question = asking("[X]", "ask: value", "parameters: {X: real}")
        assert mark(question, {"X^2 = 2": 0, "else": "X"}).status == "manual"
