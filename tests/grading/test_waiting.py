"""What waits for a person in a class, and what does not."""

import json
from fractions import Fraction

import pytest

from tests.classroom import rows_of, work
from tests.packing import pdf, sheet, zipped

ADA, BO = "Ada Example", "Bo Sample"


def outcome(batch):
    return [(result.status, result.score) for result in batch.results]


def test_an_unreadable_answer_waits_until_a_person_scores_it(room):
    assert outcome(room.grade({"ada.json": work(ADA, value="three")})) == [("pending", 2)]
    [row], [standing] = room.marks(), rows_of(room.out / "gradebook.csv")
    assert (row["answer"], row["rubric"], row["why"][:6]) == ("three", "The key: 3", "Awaits")
    assert (standing["score"], standing["replies.value"]) == ("", "")
    assert "replies value: 1 answer to mark" in (room.out / "report.html").read_text()
    room.type("ada", "value", score="1.5")
    assert outcome(room.grade()) == [("graded", Fraction(7, 2))]


def test_the_readable_parts_count_while_the_others_wait(room):
    room.edit_problem("value: {ask: value,", "value: {ask: values,")
    files = {"ada.json": work(ADA, value={"A": 3, "B": 3, "C": 2, "D": "two"})}
    assert outcome(room.grade(files)) == [("pending", Fraction(7, 2))]
    assert "earns 1.5" in room.marks()[0]["why"]
    room.settings("unreadable: zero")
    assert (outcome(room.grade()), room.marks()) == ([("graded", Fraction(7, 2))], [])


def test_nothing_waits_that_carries_no_points(room):
    room.edit_problem("at C, points: 2", "at C, points: 0")
    room.edit_problem("ask: move", "ask: move, points: 0")
    assert (outcome(room.grade({"ada.json": work(ADA, why="Because.", move="left")})), room.marks()) == (
        [("graded", 3)],
        [],
    )


def test_bonus_points_count_in_the_score_and_not_in_the_maximum(room):
    room.edit_problem("ask: value, points: 2", "ask: value, points: 2, bonus: true")
    room.edit_problem("at C, points: 2", "at C, points: 0")
    [result] = room.grade({"ada.json": work(ADA)}).results
    assert (result.score, result.max_score) == (4, 2)
    assert json.loads((room.out / "results.json").read_text())["results"][0]["questions"][0]["bonus"] is True


@pytest.mark.parametrize(
    ("typed", "score"),
    [("0,125", "1/8"), (".5", "1/2"), ("1/3", "1/3"), ("3/2", "3/2"), ("0/2", "0"), ("½", None), ("2,5 bonus", "5/2")],
)
def test_a_typed_score_with_one_reading_is_used(room, typed, score):
    room.grade({"ada.json": work(ADA, why="Because.")})
    room.type("ada", "why", score=typed)
    assert outcome(room.grade()) == [("graded", 4 + Fraction(score)) if score else ("needs_review", 4)]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        *((typed, "of 2 points, or") for typed in ("2/2", "1/2", "1,5/2")),
        *((typed, "date") for typed in ("01/02/27", "1/2/2027", "01.05.", "2027-01-02", "1-Feb", "Jan-27", "01/02")),
        ("+1", "points to add"),
        ("2.5", '"2.5 bonus"'),
        *((typed, "must be a number") for typed in ("1+1", "50%", "-1", "1/0")),
    ],
)
def test_any_other_is_not_used_and_says_why(room, typed, reason):
    room.grade({"ada.json": work(ADA, why="Because.")})
    room.type("ada", "why", score=typed)
    assert outcome(room.grade()) == [("needs_review", 4)]
    assert room.marks()[0]["why"].startswith("NOT USED") and reason in room.marks()[0]["why"]


def test_a_regrade_lists_every_mark_that_moved(room):
    more = "".join(f"  q{n}: {{ask: value}}\n" for n in range(6))
    room.edit_problem("questions:\n", f"questions:\n{more}")
    room.grade({"ada.json": sheet([ADA], **{f"q{n}": 3 for n in range(6)})})
    room.edit_problem("[3, 12, 8]", "[4, 12, 8]")
    [change] = room.grade().changes
    assert all(f"replies q{n} (1 -> 0)" in change for n in range(6))


@pytest.mark.parametrize(
    "folder", ["anon_x{0}_99{0}_", "Participant_{0}_assignsubmission_file/", "参加者_{0}_assignsubmission_file/"]
)
def test_a_blind_download_shows_no_name(room, folder):
    room.settings('rules: {file_name: "hw", flat: true}')
    files = {
        folder.format(1) + "Ada Example.json": work(ADA, why="Because."),
        folder.format(1) + "Ada Example.docx": b"",
        folder.format(2) + "Sample.zip": zipped({"Bo Sample/bo.json": work(BO, "Cy Madeup"), "Sample.pdf": pdf()}),
        folder.format(3) + "Dummy.json": b'{"students": ["Di" "Dummy"]',
    }
    batch = room.grade(files, roster=f"Name\n{ADA}\n{BO}\n")
    assert [result.score for result in batch.results] == [4, 4, 0]
    shown = str(room.written()) + str(batch.warnings) + str([(each.source, each.notes) for each in batch.results])
    assert [name for name in ("Ada", "Example", "Sample", "Madeup", "Dummy") if name in shown] == []
