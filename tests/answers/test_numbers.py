from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.making import asking, mark


def worth(key, *options):
    return asking(f"[{key}]", ", ".join(["ask: value", *options]))


@pytest.mark.parametrize(
    ("key", "answers"),
    [
        ("-3", [-3, "-3", "−3", "–3", " - 3\xa0", "-3.0", "-6/2", "1-4", [-3], "(-3)", "\u200b-3"]),
        ("1/2", [0.5, "1/2", "2/4", ".5", "0,5", "0,50", "5e-1", "½", "1 ÷ 2", "2^-1"]),
        ("6", ["2×3", "2 · 3", "2(3)", "|-6|", "６"]),
        ("9", ["3²"]),
        ("inf", ["inf", "+∞", "Infinity", "∞", ".inf", float("inf")]),
        ("-inf", ["-inf", "−∞", "-Infinity"]),
        ("0", [0, "0", "-0", "0.0"]),
        ("7/3", ["7/3", "2.33", "2.333", 2.3333333333333335, "2,33", "2.333333333", "2.3333333339"]),
        ("-7/3", ["-2.33", "−2,33"]),
        ("2/3", ["0.67", "0.66", "0.667", "0.666", 0.6666666666666666]),
        ("0.125", ["0.13", "0.12", "0.125", "1/8"]),
        ("1/300", ["0.0033", "0.00333"]),
        ("2.001", ["2", "2.00", "2.001"]),
    ],
)
def test_every_spelling_of_a_number_is_right(key, answers):
    assert [answer for answer in answers if mark(worth(key), answer).status != "correct"] == []


@pytest.mark.parametrize(
    ("key", "answers"),
    [
        ("7/3", ["2.3", "2.34", "2.330", "2", "2.3334", "233/100", "-2.33", "2.333333332"]),
        ("2.25", ["2.3", "2.2", "2.251"]),
        ("1/300", ["0", "0.00", "0.003"]),
        ("2.001", ["2.000"]),
        ("3", ["3.001", "2.9999999999", "inf", "-3"]),
        ("inf", ["-inf", "1e50"]),
    ],
)
def test_a_number_that_is_only_near_is_wrong(key, answers):
    assert [answer for answer in answers if mark(worth(key), answer).status != "wrong"] == []


def test_a_tolerance_replaces_the_rule_on_rounding():
    statuses = [mark(worth("7/3", "tolerance: 0.1"), answer).status for answer in ("2.3", "2.43", "2.44", "2.2")]
    assert statuses == ["correct", "correct", "wrong", "wrong"]
    assert mark(worth("7/3", "tolerance: 0"), "2.33").status == "wrong"


@pytest.mark.parametrize(
    "answer",
    [
        *["NaN", float("nan"), "1e999", "1/0", True, False, "\ud800", "inf - inf", "0 * inf", "three", "1,000", "3 4"],
        *["1 1/2", "1½", "X", "3 +", "3 + .", "(3", "3)", [], [1, 2], {"a": 3}, "3 < 4", "__import__('os')", "3!"],
    ],
    ids=ascii,
)
def test_what_is_no_number_is_invalid_and_shows_the_form(answer):
    result = mark(worth("3"), answer)
    assert (result.status, result.score) == ("invalid", 0)
    assert "Write a number" in result.feedback
    result.feedback.encode()


def nested(depth):
    answer = []
    for _ in range(depth):
        answer = [answer]
    return answer


@pytest.mark.parametrize(
    "answer",
    [
        *["9^9^9", "1e999999999", "9" * 5000, "(" * 500 + "1" + ")" * 500, "x" * 1_000_000, "-" * 900 + "1"],
        *["1e50*" * 300 + "1", nested(300), nested(100_000), 10**5000, [1] * 200_000],
    ],
    ids=lambda _: "",
)
def test_what_is_too_large_is_refused_in_a_short_message(answer):
    result = mark(worth("3"), answer)
    assert result.status == "invalid"
    assert "too large" in result.feedback
    assert len(result.feedback) < 300


@pytest.mark.parametrize("answer", [None, "", "  ", {}])
def test_nothing_is_unanswered(answer):
    assert mark(worth("0"), answer).status == "unanswered"


@given(st.fractions(-100, 100, max_denominator=999), st.integers(4, 9))
def test_a_key_rounded_by_python_is_right_and_two_steps_off_is_wrong(key, places):
    step = Fraction(1, 10**places)
    if (key * 100).denominator > 1:
        assert mark(worth(key), f"{float(key):.{places}f}").status == "correct"
    assert mark(worth(key), f"{float(key + 3 * step):.{places}f}").status == "wrong"


@given(st.text("0123456789.,+-*/^()[]<>= Xeminax|∞", max_size=20))
def test_any_text_gets_a_verdict(text):
    question = asking("[X, 3]", "ask: value", "parameters: {X: real}")
    assert mark(question, text).status in ("correct", "partial", "wrong", "invalid", "unanswered", "manual")
