"""Rubric items, what a student meant, and work on paper, all typed in a spreadsheet."""

import pytest

from tests.classroom import work
from tests.packing import pdf

ITEMS = "[{text: Names alpha, points: 1.5}, {text: Names the bound, points: 0.5}]"


@pytest.fixture
def room(room):
    room.edit_problem("Mentions alpha and the bound at C", ITEMS)
    room.grade({"ann.json": work("ann", why="Because.")})
    return room


def total(room):
    room.grade()
    return room.gradebook()[0][2]


@pytest.mark.parametrize(
    ("typed", "score"),
    [("items 1", "5.5"), ("Items 1, 2", "6"), ("item 2", "4.5"), ("items none", "4"), ("items 3", ""), ("1", "5")],
)
def test_items_give_their_points(room, typed, score):
    room.type("ann", "why", score=typed)
    assert total(room) == score


def test_new_points_in_the_problem_or_in_a_row_rescore_everyone(room):
    room.type("ann", "why", score="items 1")
    room.edit_problem("points: 1.5", "points: 1")
    assert total(room) == "5"
    room.type("rubric item 1", "why", score="0,25")
    assert total(room) == "4.25"


def test_items_that_change_places_are_not_taken_for_each_other(room):
    room.type("ann", "why", score="items 1")
    room.edit_problem(ITEMS, "[{text: Names the bound, points: 0.5}, {text: Names alpha, points: 1.5}]")
    assert total(room) == ""


def test_a_rubric_of_deductions_starts_from_full_marks(room):
    room.edit_problem(ITEMS, "[{text: Lacks alpha, points: -0.5}, {text: Lacks all, points: -2}]")
    room.grade()
    for typed, score in (("items none", "6"), ("items 1", "5.5"), ("items 1 2", "4")):
        room.type("ann", "why", score=typed)
        assert total(room) == score


@pytest.mark.parametrize(("typed", "score"), [("means 3", "4"), ("means 5", "2"), ("means ??!", "")])
def test_the_solver_marks_what_was_meant(room, typed, score):
    room.grade({"ann.json": work("ann", value="drei!")})
    room.type("ann", "value", score=typed)
    assert total(room) == score


def test_a_pdf_is_final_only_once_every_question_has_a_score(room):
    (room.inbox / "ann.json").unlink()
    room.grade({"ann.pdf": pdf((595, 842))})
    for question, score in (("value", ""), ("move", ""), ("cut", ""), ("why", "4")):
        room.type(room.marks()[0]["submission"], question, score="1")
        assert total(room) == score
