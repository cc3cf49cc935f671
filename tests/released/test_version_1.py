"""What users stored with version 1 of the formats opens whole. The files in `v1/` were written by that release."""

import json
import shutil
from fractions import Fraction
from pathlib import Path

import pytest

import grader
from tests.classroom import rows_of

V1 = Path(__file__).parent / "v1"
SETS = ["basel", "cs188", "drawn", "exam", "kinds"]


def stored(name):
    return json.loads((V1 / name).read_bytes())


@pytest.mark.parametrize("name", SETS)
def test_fingerprints_and_drawn_trees_are_the_same(name):
    loaded, old = grader.load(V1 / "sets" / name), stored(f"templates/{name}.json")
    new = grader.template(grader.variant(loaded, "0429") if "variant" in old else loaded)
    for part in ("fingerprints", "variant", "answers"):
        assert new.get(part) == old.get(part)


@pytest.mark.parametrize("name", SETS)
@pytest.mark.parametrize(("kind", "status"), [("keys", "correct"), ("templates", "unanswered")])
def test_a_stored_submission_is_marked_as_it_was(name, kind, status):
    result = grader.check(V1 / "sets" / name, V1 / kind / f"{name}.json")
    answers = stored(f"keys/{name}.json")["answers"]
    computed = [mark for mark in result.questions if answers[mark.problem][mark.question] is not None]
    assert result.status == "graded"
    assert {mark.status for mark in computed} == {status}


def test_personal_sheets_are_their_students_own():
    batch = grader.grade(V1 / "sets/drawn", V1 / "personal", roster=V1 / "roster.csv")
    assert [(result.status, result.score) for result in batch.results] == [("graded", 5)] * 2


def test_a_marked_class_keeps_every_mark_and_every_typed_cell(tmp_path):
    out = shutil.copytree(V1 / "class/out", tmp_path / "out")

    def typed(folder):
        columns = ("submission", "question", "score", "comment", "credit_to", "TA")
        return sorted([row[column] for column in columns] for row in rows_of(folder / "marks.csv"))

    for _ in range(2):
        batch = grader.grade(V1 / "sets/basel", V1 / "class/in", out=out)
        assert (batch.changes, batch.warnings) == ([], [])
        assert typed(out) == typed(V1 / "class/out")
        assert [(each.id, list(each.students), each.status, each.score) for each in batch.results] == [
            (old["id"], old["students"], old["status"], Fraction(str(old["score"])))
            for old in stored("class/out/results.json")["results"]
        ]


def test_results_keep_every_key(tmp_path):
    grader.grade(V1 / "sets/basel", V1 / "class/in", out=shutil.copytree(V1 / "class/out", tmp_path / "out"))
    new, old = json.loads((tmp_path / "out/results.json").read_bytes()), stored("class/out/results.json")
    assert new["format"] == old["format"]
    assert new["missing"] == [*old["missing"], "Hal Pretend", "Ida Unreal"]  # their only file is ignored
    for now, before in zip(new["results"], old["results"], strict=True):
        for mark, earlier in zip(now.pop("questions"), before.pop("questions"), strict=True):
            assert mark.pop("feedback") and earlier.pop("feedback")
            assert {key: mark[key] for key in earlier} == earlier
        assert {key: now[key] for key in before} == before


@pytest.mark.parametrize(
    "case", [*map(json.loads, (V1 / "misconceptions.jsonl").read_text().splitlines())], ids=lambda case: case["id"]
)
def test_a_misconception_keeps_its_id(tmp_path, case):
    (tmp_path / "p.yaml").write_text(json.dumps(case["problem"]))
    answers = dict.fromkeys(case["problem"]["questions"], case["answer"])
    [mark] = grader.check(tmp_path, json.dumps({"answers": {"p": answers}}).encode()).questions
    assert case["id"] in mark.misconceptions
