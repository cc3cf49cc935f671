"""Late work, where a platform gives only times or nothing at all."""

import pytest

import grader
from tests.classroom import work

ADA = "Ada Example"
DUE = "due: 2031-03-29 23:59\nlate_penalty: 0.25"


def gradescope(time):
    entry = f"submission_1:\n  :submitters:\n  - :name: {ADA}\n  :created_at: {time}.123456000 -07:00\n"
    return {"submission_metadata.yml": entry, "submission_1/hw.json": work(ADA)}


@pytest.mark.parametrize(
    ("files", "score"),
    [
        ({"S_ada_attempt_2031-03-29-23-59-40_a.json": work(ADA)}, 4),
        ({"S_ada_attempt_2031-03-30-00-00-00_a.json": work(ADA)}, 3),
        ({f"1-9 - {ADA} - Mar 29, 2031 1159 PM - a.json": work(ADA)}, 4),
        ({f"1-9 - {ADA} - Mar 30, 2031 1201 AM - a.json": work(ADA)}, 3),
        ({f"1-9 - {ADA} - Apr 1, 2031 900 AM - a.json": work(ADA)}, 3),
        (gradescope("2031-03-29 23:30:00"), 4),
        (gradescope("2031-03-30 00:30:00"), 3),
        ({"exampleada_1_11_hw.json": work(ADA)}, 4),
    ],
)
def test_the_due_date_decides_where_a_download_gives_times(room, files, score):
    room.settings(DUE)
    batch = room.grade(files)
    assert batch.results[0].score == score and not any("late" in warning for warning in batch.warnings)


@pytest.mark.parametrize(
    ("file", "cure"), [("a.json", "marks.csv"), ("S_ada_attempt_2031-03-30-00-00-00_a.json", "due")]
)
def test_the_run_says_where_lateness_is_not_known(room, file, cure):
    room.settings("late_penalty: 0.25")
    assert cure in room.grade({file: work(ADA)}).warnings[0]


def test_late_applies_the_penalty_by_hand_and_settles_nothing_else(room):
    room.settings("late_penalty: 0.25\nrules: {group_size: 2}")
    room.grade({"a.json": work(ADA)})
    room.type("a", score="Late")
    [result] = room.grade().results
    assert (result.status, result.score) == ("needs_review", 3) and "accept late" in room.marks()[0]["why"]
    room.type("a", score="accept late")
    batch = room.grade()
    assert (room.gradebook(), batch.warnings) == ([(ADA, "graded", "3")], [])


def test_the_due_date_is_on_the_sheet(room):
    room.settings("due: 2031-03-29")
    sheets = [path for path in grader.handout(room.set, room.out) if path.stem == "sheet"]
    assert len(sheets) == 2 and all("2031-03-29 23:59" in path.read_text() for path in sheets)


@pytest.mark.parametrize("due", ["Friday", "2031-02-30", "2031-03-29 23:59 +02:00"])
def test_a_due_date_that_cannot_be_read_is_a_fault(room, due):
    room.settings(f"due: {due}")
    assert "such as 2031-03-29 23:59" in grader.validate(room.set).errors[0].message
