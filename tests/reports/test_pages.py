"""What a feedback page and the class report say."""

import html
import json
import re

from tests.classroom import work

KEY = {"A": 3, "B": 3, "C": 2, "D": 2}


def text_of(room, name):
    page = re.sub(r"<(style|script).*?</\1>", "", (room.out / name).read_text(), flags=re.DOTALL)
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", page)).split())


def with_a_table(room):
    room.edit_problem("{ask: value, points: 2}", "{ask: values, points: 2}")


def test_every_wrong_entry_stands_beside_its_right_value_in_the_table_and_on_the_tree(room):
    with_a_table(room)
    room.grade({"ann.json": work("ann", value={"A": 14, "B": 12, "C": 6, "D": 14})})
    page = text_of(room, "feedback/ann.html")
    assert all(page.count(entry) == 2 for entry in ("14 → 3", "12 → 3", "6 → 2", "14 → 2"))
    assert "{" not in page


def test_blank_and_unreadable_answers_get_the_key(room):
    room.grade({"ann.json": work("ann", value="!!", cut=None)})
    page = text_of(room, "feedback/ann.html")
    assert "The right answer 3" in page and "The right answer L5, L6" in page


def test_an_override_keeps_the_explanation_and_a_total_leaves_nothing_to_come(room):
    room.grade({"ann.json": work("ann", value=2), "bob.json": work("bob", why="Hm.")})
    room.type("ann", "value", score="1")
    room.type("bob", score="5")
    room.grade()
    assert "1/2" in text_of(room, "feedback/ann.html") and "The right answer 3" in text_of(room, "feedback/ann.html")
    assert "will mark" not in text_of(room, "feedback/bob.html")


def test_the_report_counts_a_first_slip_that_is_followed_by_different_ones(room):
    with_a_table(room)
    answers = [KEY | {"B": 8, "D": 20 + number} if number < 18 else KEY for number in range(30)]
    room.grade({f"s{at}.json": work(f"Student {at}", value=each) for at, each in enumerate(answers)})
    report = text_of(room, "report.html")
    assert re.search(r"Commonest first slips 18 × [^×]*\bB\b", report)
    assert "Why is the cut safe?" in report and "Key: L5, L6" in report and "Student 29" in report


def test_the_reports_figures_agree_with_the_results(room):
    room.grade({"ann.json": work("ann"), "bob.json": work("bob"), "cat.json": "{"})
    room.type("bob", "value", score="0")
    room.type("cat", score="3")
    room.grade()
    assert [each["score"] for each in json.loads((room.out / "results.json").read_text())["results"]] == [4, 2, 3]
    report = text_of(room, "report.html")
    assert "Mean 3.00" in report and "over 3 marked" in report and "Commonest wrong" not in report


def test_changes_outlast_the_next_run_and_students_are_told_of_a_mended_tree(room):
    fingerprints = {"replies": room.grade({"ann.json": work("ann")}).grader.problem_set.problems["replies"].fingerprint}
    room.grade({"ann.json": json.dumps(json.loads(work("ann")) | {"fingerprints": fingerprints})})
    room.edit_problem("[3, 12, 8]", "[4, 12, 8]")
    room.settings(f"accept_fingerprints: ['{fingerprints['replies']}']")
    room.grade()
    room.grade()
    assert "ann [ann]: 4 (graded) -> 2 (graded)" in text_of(room, "report.html")
    assert "was changed after your sheet was made" in text_of(room, "feedback/ann.html")
