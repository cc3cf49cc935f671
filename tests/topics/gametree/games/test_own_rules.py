"""Games whose rules the sheet does not print, states with any name, and estimates by formula."""

import json

import pytest

import grader
from grader.web.sheet import sheet_html
from tests.making import faults, marks, problem
from tests.topics.gametree.asking import seeded

COINS = """
text: Take one coin from a pile, and whoever takes the last wins.
game:
  name: states
  show_moves: false
  start: (2, 1)
  states:
    (2, 1): {moves: ["(1, 1)", "(2, 0)"]}
    (1, 1): {moves: ["(0, 1)", "(1, 0)"]}
    (2, 0): {moves: ["(1, 0)"]}
    (0, 1): {utility: 4}
    (1, 0): {utility: 7}
questions: {move: {ask: move}, line: {ask: line}, values: {ask: values}}
"""


def test_nodes_answer_to_their_states():
    values = {"(2,1)": 7, "(1, 1)": 4, "( 2, 0 )": 7}
    given = marks(COINS, {"move": "(2,0)", "line": "(2, 1), (2, 0), (2, 0).(1, 0)", "values": values})
    assert [each.status for each in given.values()] == ["correct"] * 3


@pytest.mark.parametrize(
    ("state", "typed", "status"),
    [
        ("(i, 0)", "(I,0)", "correct"),
        ("(ß, 0)", "(ß,0)", "correct"),
        ("(İ, 0)", "(İ,0)", "correct"),
        ("(i, 0)", "(ı, 0)", "invalid"),
        ("(I, 0)", "(İ, 0)", "invalid"),
        ("(ı, 0)", "(I, 0)", "invalid"),
    ],
)
def test_a_state_is_read_in_any_case_but_not_with_other_letters(state, typed, status):
    assert marks(COINS.replace("(2, 0)", state), {"move": typed})["move"].status == status


@pytest.mark.parametrize("letter", "ßİ")
def test_a_state_whose_letter_folds_to_two_is_read_in_lists_and_tables(letter):
    state = f"({letter}, 0)"
    answers = {"line": f"(2, 1), {state}, {state}.(1, 0)", "values": {"(2, 1)": 7, "(1, 1)": 4, f"({letter},0)": 7}}
    given = marks(COINS.replace("(2, 0)", state), answers)
    assert given["line"].status == given["values"].status == "correct"


def test_a_state_that_two_nodes_have_is_not_guessed():
    given = marks(COINS, {"values": {"(1, 0)": 7}})["values"]
    assert given.status == "invalid" and "several nodes have the state" in given.feedback


def test_the_sheet_shows_no_move(tmp_path):
    (tmp_path / "p.yaml").write_text(COINS)
    sheet = sheet_html(grader.load(tmp_path / "p.yaml"))
    assert not any(state in sheet for state in ("(1, 1)", "1_1", "(2, 0)", "2_0"))
    assert 'needs a "text"' in faults(COINS.split("wins.")[1])[0]


LINES = ["012", "345", "678", "036", "147", "258", "048", "246"]


@seeded(0.5)
def test_an_estimate_counts_lines(rng):
    board = ["."] * 9
    for cell, side in zip(rng.sample(range(9), 2), "xo", strict=True):
        board[cell] = side

    def estimate(cells):
        lines = ["".join(cells[int(at)] for at in line) for line in LINES]
        x1, x2, o1, o2 = (
            sum(line.count(s) == n and line.count(".") == 3 - n for line in lines) for s in "xo" for n in (1, 2)
        )
        return 3 * x2 + x1 - (3 * o2 + o1)

    game = {"name": "tic-tac-toe", "board": "".join(board), "depth": 1, "estimate": "3*X2 + X1 - (3*O2 + O1)"}
    wanted = max(estimate([*board[:at], "x", *board[at + 1 :]]) for at in range(9) if board[at] == ".")
    assert problem(json.dumps({"game": game, "questions": {"q": {"ask": "value"}}})).questions["q"].answer == wanted


@pytest.mark.parametrize("estimate", ["X4", "sqrt(X1)", "1/0"])
def test_an_estimate_that_is_no_formula_in_the_counts_is_refused(estimate):
    assert faults(f"game: {{name: tic-tac-toe, depth: 1, estimate: {estimate}}}\nquestions: {{q: {{ask: value}}}}")
