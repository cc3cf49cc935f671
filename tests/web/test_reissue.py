"""Sheets that meet in one browser, and variant ids that meet a server or a changed set."""

import json

import pytest
from playwright.sync_api import expect

import grader
from grader.sets.personal import variant_id_of, with_variant
from grader.web.self_check import SelfCheck
from grader.web.sheet import sheet_html
from tests.web.student import download, labelled, load, question

PROBLEM = "tree: [1, 2]\nquestions: {a: {ask: value}, b: {ask: text}}"


def issue(page, folder, text, students=()):
    (folder / "p.yaml").write_text(text)
    (folder / "sheet.html").write_text(sheet_html(grader.load(folder), students=students), encoding="utf-8")
    page.goto((folder / "sheet.html").as_uri())
    return labelled(question(page, "p", "b"), "Answer")


def test_one_students_sheet_never_shows_anothers_work(page, tmp_path):
    issue(page, tmp_path, PROBLEM, ["Ada Example"]).fill("Ada's essay")
    expect(issue(page, tmp_path, PROBLEM, ["Bo Sample"])).to_have_value("")
    expect(issue(page, tmp_path, PROBLEM, ["Ada Example"])).to_have_value("Ada's essay")


@pytest.mark.parametrize("agrees", [True, False])
def test_work_on_a_tree_since_mended_is_taken_over_only_if_the_student_agrees(page, tmp_path, agrees):
    issue(page, tmp_path, PROBLEM).fill("My essay")
    saved = download(page, tmp_path)
    page.once("dialog", lambda dialog: dialog.accept() if agrees else dialog.dismiss())
    essay = issue(page, tmp_path, PROBLEM.replace("2]", "3]"))
    expect(essay).to_have_value("My essay" if agrees else "")
    page.once("dialog", lambda dialog: dialog.accept())
    load(page, saved)
    expect(essay).to_have_value("My essay")


@pytest.fixture
def drawn(tmp_path):
    (tmp_path / "set.yaml").write_text("seed: a made-up secret\nfeedback: full")
    (tmp_path / "p.yaml").write_text("tree: [100..999, 100..999]\nquestions: {a: {ask: value}}")
    return tmp_path


def test_the_practice_server_tells_nothing_of_a_graded_tree(drawn):
    own, self_check = grader.variant(drawn, "ada"), SelfCheck(grader.load(drawn))
    blank, right = (self_check.check(json.dumps(sheet(own)).encode()) for sheet in (grader.template, grader.solve))
    assert str(grader.solve(own)["answers"]["p"]["a"]) not in str(blank)
    assert (right["score"], right["questions"][0]["status"]) == (None, "readable")


def test_a_variant_id_names_no_tree_once_the_ranges_have_changed(drawn):
    variant_id = variant_id_of(grader.variant(drawn, "ada"))
    (drawn / "p.yaml").write_text("tree: [100..998, 100..999]\nquestions: {a: {ask: value}}")
    with pytest.raises(grader.GraderError, match="have changed"):
        with_variant(grader.load(drawn), variant_id)
