"""What the review server saves, and whom it answers."""

import re
import signal
import subprocess
import sys

import httpx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.api.grading import ClassJob
from grader.grading.submission_grader import SubmissionGrader
from grader.sets.problem_set import load
from grader.web.review.marking import Edit, Marking, TypedCells
from tests.classroom import Classroom, work
from tests.packing import write

CLASS = {f"{name}.json": work(name, why=f"As {name} says") for name in ("ann", "bob")}
WHY = ("replies", "why")


def call(method, address, **options):
    return httpx.request(method, address, trust_env=False, **options)


def save(address, submission, score, ids=WHY, generation=None):
    generation = generation or call("POST", f"{address}overview").json()["generation"]
    change = {"generation": generation, "submissions": [submission], "ids": ids, "score": score}
    return call("POST", f"{address}save", json=change)


def scores(room):
    room.grade()
    return [score for _, _, score in room.gradebook()]


@pytest.mark.parametrize(
    ("secret", "headers"),
    [
        ("guess", {}),
        ("SECRET", {"Host": "rebound.example"}),
        ("SECRET", {"Origin": "https://other.example"}),
        ("SECRET", {"Sec-Fetch-Site": "cross-site"}),
        ("SECRET", {"Sec-Fetch-Site": "same-site"}),
    ],
)
def test_only_its_own_page_is_answered(review, secret, headers):
    address = review(CLASS).replace("SECRET", secret)
    for method, path in (("GET", ""), ("POST", "undo"), ("GET", "feedback?submission=ann")):
        assert call(method, address + path, headers=headers).status_code == 403


def test_a_students_file_is_only_ever_a_download(review):
    address = review(CLASS | {"ann.html": "<script>1</script>"})
    response = call("GET", f"{address}file?submission=ann&file=0")
    assert response.text == "<script>1</script>"
    assert response.headers["Content-Type"] == "application/octet-stream"
    assert response.headers["Content-Disposition"].startswith("attachment")
    assert call("GET", f"{address}picture?submission=ann&file=0&page=0").status_code == 422
    assert call("GET", f"{address}file?submission=ann&file=-1").status_code == 404


@pytest.mark.parametrize("body", [b"", b"[]", b"\xff", b'{"generation": 1, "submissions": ["x"], "ids": ["a", "b"]}'])
def test_a_bad_request_is_refused(review, body):
    assert call("POST", f"{review(CLASS)}save", content=body).status_code in (404, 422)


def test_two_tas_share_the_work_and_each_changes_only_their_own_marks(room, review):
    first, second = review(CLASS, name="tara"), review(name="theo")
    assert save(first, "ann", "2").is_success and save(second, "bob", "1").is_success
    assert "Somebody else" in save(second, "ann", "0").text
    assert scores(room) == ["6", "5"]
    assert save(first, "ann", "0").is_success and save(second, "bob", "").is_success
    assert scores(room) == ["4", ""]
    assert {path.name for path in room.out.glob("marks*")} == {"marks.csv", "marks-tara.csv", "marks-theo.csv"}
    assert save(review(), "ann", "1.5").is_success
    assert scores(room) == ["5.5", ""]


def test_two_tas_who_differ_leave_it_open_until_one_gives_way(room, review):
    first, second = review(CLASS, name="tara"), review(name="theo")
    assert save(first, "ann", "2", generation=1).is_success and save(second, "ann", "1", generation=1).is_success
    assert scores(room)[0] == ""
    assert save(second, "ann", "").is_success
    assert scores(room)[0] == "6"


def test_what_a_spreadsheet_saves_meanwhile_is_kept(room, review):
    address = review(CLASS)
    room.type("ann", "why", note="mine")
    room.type("bob", "why", score="1")
    assert "changed outside" in save(address, "ann", "2", generation=1).text
    assert save(address, "ann", "2", generation=1).status_code == 409
    assert save(address, "ann", "2").is_success and save(address, "bob", "0").is_success
    assert scores(room) == ["6", "4"]
    assert [row["note"] for row in room.marks()] == ["mine", ""]


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_stopping_the_command_loses_nothing(room, stop):
    write(room.inbox, CLASS)
    command = [sys.executable, "-m", "grader", "review", room.set, room.inbox, "--out", room.out, "--no-browser"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True) as server:
        try:
            assert save(re.search(r"http://127.0.0.1:\S+", server.stderr.readline())[0], "ann", "2").is_success
        finally:
            server.send_signal(stop)
        server.communicate()
    assert (room.out / "gradebook.csv").exists() == (stop == signal.SIGINT)
    assert scores(room) == ["6", ""]


STEPS = st.lists(st.tuples(st.sampled_from(["ann", "bob"]), st.sampled_from(["0", "1", "2", "", "undo", "write"])))


@settings(max_examples=25)
@given(STEPS, st.sampled_from([None, "tara"]))
def test_the_files_hold_the_last_mark_that_was_not_undone(tmp_path_factory, steps, name):
    room = Classroom(tmp_path_factory.mktemp("room"))
    marking = Marking(ClassJob(SubmissionGrader(load(room.set), "full"), [write(room.inbox, CLASS)], room.out), name)
    past = [{"ann": "", "bob": ""}]
    for student, step in steps:
        if step == "write":
            marking.write_outputs()
        elif step != "undo":
            marking.change([Edit(student, WHY, (TypedCells(step),) if step else ())])
            past.append(past[-1] | {student: step and str(4 + int(step))})
        elif len(past) > 1:
            marking.undo()
            past.pop()
    assert scores(room) == list(past[-1].values())


FIELDS = ["generation", "submissions", "submission", "ids", "problem", "question", "score", "comment", "name", "page"]
WORDS = st.sampled_from(["ann", "bob", "replies", "why", "value", "", "2", "-1", "items 9", "means [", "../x", "\x00"])
VALUES = st.recursive(st.none() | st.integers(-1, 3) | WORDS, lambda inner: st.lists(inner, max_size=3), max_leaves=3)


def test_no_request_makes_it_fail(review):
    address = review(CLASS)
    paths = ["save", "save", "undo", "groups", "card", "feedback", "file", "pages", "picture"]

    @given(st.sampled_from(paths), st.dictionaries(st.sampled_from(FIELDS), VALUES, max_size=3))
    def ask(path, fields):
        generation = call("POST", f"{address}overview").json()["generation"]
        sound = {"generation": generation, "submissions": ["ann"], "ids": WHY, "score": "1"}
        if path in ("save", "undo"):
            response = call("POST", address + path, json=sound | fields)
        else:
            named = {"submission": "ann", "problem": "replies", "question": "why"}
            response = call("GET", address + path, params=named | {key: str(each) for key, each in fields.items()})
        assert response.status_code < 500

    ask()
