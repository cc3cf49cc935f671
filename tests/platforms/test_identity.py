"""The right student: in downloads, on variants, and in the rows of `marks.csv`."""

import json
import zipfile

import pytest

import grader
from grader.api.gradescope import autograde
from grader.sets.personal import for_student
from tests.classroom import rows_of, work
from tests.packing import write
from tests.platforms.test_gradescope import results, unpack

ADA, BO, CY = "Ada Example", "Bo Sample", "Cy Madeup"
ROSTER = f"Name,Student ID,Email\n{ADA},0429,ada@example.org\n{BO},2,bo@example.org\n{CY},3,cy@example.org\n"
PAIRS = "rules: {group_size: [1, 2]}"


@pytest.mark.parametrize(
    ("files", "ids"),
    [
        ({"team_12_4711_99120_hw.json": [], "team_13_4712_99121_hw.json": []}, ["4711", "4712"]),
        ({"team_12_4711_99120_hw.json": [ADA], "samplebo_4712_99121_hw.json": [BO]}, ["4711", "4712"]),
        ({"fox_1_4711_99120_hw.json": [ADA], "fox_2_LATE_4712_99121_hw.json": [BO]}, ["4711", "4712"]),
        ({"exampleada_12_99120_20310429_hw.json": [ADA]}, ["12"]),
        ({"exampleada_4711_99120_20310429_hw.json": []}, ["4711"]),
        ({"exampleada_12_99120_2031_hw.json": []}, ["12"]),
        ({"fox_1_4711_99120_hw.json": [ADA]}, []),
    ],
)
def test_a_number_in_a_canvas_groups_name_is_not_its_user(room, files, ids):
    batch = room.grade({name: work(*students) for name, students in files.items()})
    assert [result.status for result in batch.results] == (["graded"] * len(ids) or ["needs_review"])
    if ids:
        assert sorted(row["ID"] for row in rows_of(room.out / "upload/canvas.csv")) == ids
        pages = zipfile.ZipFile(room.out / "upload/canvas_feedback.zip").namelist()
        assert sorted(next(filter(str.isdigit, page.split("_"))) for page in pages) == ids


@pytest.mark.parametrize("name", ["hw1-1.v2.json", "hw1.v2-1.json"])
def test_what_canvas_adds_to_a_name_is_no_breach(room, name):
    room.settings(r"rules: {file_name: 'hw1\.v2'}")
    assert room.grade({f"exampleada_1_11_{name}": work(ADA)}).results[0].status == "graded"


@pytest.mark.parametrize("top", ["AI_Exercise_Sheet_12/Submissions", "AI_Exercise_Sheet_12/Abgaben/Team 7"])
def test_an_ilias_assignment_is_not_taken_for_a_student(room, top):
    room.grade({f"{top}/Example_Ada_ada_1/hw.json": work(ADA)})
    assert room.gradebook() == [(ADA, "graded", "4")]


@pytest.mark.parametrize(
    ("listed", "written"),
    [("Łukasz Wójcik", "Lukasz Wojcik"), ("Søren Å", "Soren A"), ("Søren Å", "Soeren Aa"), ("Đức Işık", "Duc Isik")],
)
def test_a_name_matches_in_plain_letters(room, listed, written):
    room.grade({"a.json": work(written)}, roster=f"Name\n{listed}\n{BO}\n")
    assert (listed, "graded", "4") in room.gradebook()


class TestVariants:
    @pytest.fixture(autouse=True)
    def drawn(self, room):
        write(room.set, {"replies.yaml": "tree: [1..99, 1..99]\nquestions: {value: {ask: value}}"})
        room.settings(f"seed: a made-up secret\n{PAIRS}")

    def solved(self, room, id, owner, students):
        return json.dumps(grader.solve(for_student(grader.load(room.set), id, [owner])) | {"students": students})

    @pytest.mark.parametrize("none", ["None", "No group", "Default group", "n/a", "keine Gruppe"])
    def test_students_without_a_group_are_no_team(self, room, none):
        roster = write(room.root, {"r.csv": f"Name,Group\n{ADA},{none}\n{BO},{none}\n"}) / "r.csv"
        grader.handout(room.set, room.root / "sheets", roster=roster)
        assert len(list(room.root.glob("sheets/*/sheet.html"))) == 2

    def test_a_partner_with_a_tree_of_their_own_waits_for_a_person(self, room):
        [result] = room.grade({"a.json": self.solved(room, "0429", ADA, [ADA, BO])}, roster=ROSTER).results
        assert (result.status, result.notes) == ("needs_review", (f"This variant was not made for {BO}.",))

    @pytest.mark.parametrize(
        ("id", "user", "score"),
        [
            ("0429", {"sid": "429"}, 1),
            ("0429", {"sid": "0430"}, 0),
            ("0429", {"email": "ada@example.org"}, 1),
            ("ada@example.org", {"email": "ada2@example.org"}, 0),
            ("ada", {"sid": "0430", "email": "a@example.org"}, 1),
        ],
    )
    def test_on_gradescope_an_id_that_differs_outweighs_a_name(self, room, id, user, score):
        root = unpack(room, {"hw.json": self.solved(room, id, ADA, [ADA])})
        autograde(write(root, {"submission_metadata.json": json.dumps({"users": [{"name": ADA, **user}]})}))
        assert results(root)["score"] == score


class TestRowsOfMarks:
    @pytest.mark.parametrize("name", [ADA, "example, ada", "0429", "429", "ada@example.org", BO, f"{ADA}; {BO}"])
    @pytest.mark.parametrize("file", ["exampleada_1_11_hw.json", f"{ADA}_1_assignsubmission_file/hw.json"])
    def test_an_override_goes_by_any_name_of_any_member(self, room, file, name):
        room.settings(PAIRS)
        room.grade({file: work(ADA, BO)}, roster=ROSTER)
        room.type(name, "move", score="0")
        assert [result.score for result in room.grade(roster=ROSTER).results] == [3]

    def test_the_name_in_a_canvas_download_needs_no_roster(self, room):
        room.grade({"exampleada_1_11_hw.json": work(ADA), "exampleada_1_10_hw.json": work(ADA, value=0)})
        room.type(ADA, "move", score="0")
        room.type("exampleada", "cut", score="0")
        room.grade()
        assert room.gradebook() == [(ADA, "graded", "2")]

    def test_a_name_that_two_students_have_changes_nothing(self, room):
        roster = f"Name,Student ID\n{ADA},1\n{ADA},2\n"
        room.grade({"a.json": work(f"{ADA} (1)")}, roster=roster)
        room.type(ADA, score="1")
        room.grade(roster=roster)
        assert sorted(room.gradebook()) == [(ADA, "graded", "4"), (ADA, "missing", "")]
        assert room.marks()[0]["why"].startswith("NOT USED")

    def test_a_total_counts_for_a_student_who_handed_in_nothing(self, room):
        room.grade({"a.json": work(ADA)}, roster=ROSTER)
        room.type(BO, score="5.5", comment="On paper.")
        room.type(CY, comment="Ill.")
        for _ in range(2):
            assert room.grade(roster=ROSTER).missing == [CY]
            assert room.gradebook()[1] == (BO, "graded", "5.5")
        room.grade({"b.json": work(BO)}, roster=ROSTER)
        assert room.gradebook()[1] == (BO, "needs_review", "")

    @pytest.mark.parametrize("roster", [ROSTER, None])
    @pytest.mark.parametrize("file", ["a.json", "exampleada_1_11_hw.json"])
    def test_a_student_whose_only_file_is_ignored_is_missing(self, room, file, roster):
        room.grade({file: work(ADA)}, roster=roster)
        room.type(ADA, score="ignore")
        assert room.grade(roster=roster).missing[0] in (ADA, "exampleada")

    def test_credit_to_on_a_questions_row_is_not_passed_over(self, room):
        room.grade({"a.json": work(ADA, why="So.")})
        room.type("a", "why", score="1", credit_to=BO)
        assert room.grade().results[0].status == "needs_review"
        assert room.marks()[0]["why"].startswith("NOT USED: credit_to")

    @pytest.mark.parametrize(
        ("typed", "scores"), [("12.1", None), ("#12.1", [0, 1, 1]), ("12.10", [1, 0, 1]), ("429", [1, 1, 0])]
    )
    def test_an_added_row_whose_id_a_spreadsheet_may_have_changed(self, room, typed, scores):
        ids = ("12.1", "12.10", "0429")
        questions = ", ".join(f"'{id}': {{ask: value}}" for id in ids)
        write(room.set, {"replies.yaml": f"tree: [1, 2]\nquestions: {{{questions}}}"})
        room.grade({"a.json": json.dumps({"students": [ADA], "answers": {"replies": dict.fromkeys(ids, 2)}})})
        room.type("a", typed, score="0")
        for _ in range(2):
            [result] = room.grade().results
            assert [mark.score for mark in result.questions] == (scores or [1, 1, 1])
            assert result.status == ("graded" if scores else "needs_review")
