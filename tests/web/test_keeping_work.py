"""Erasing leaves nothing, loading loses nothing, and two sets never share a browser's storage."""

import json

import pytest
from playwright.sync_api import expect

import grader
from tests.packing import write
from tests.web.student import download, labelled, load, press, question, tick

PLAIN = "tree: [1, 2]\nquestions: {a: {ask: value}, b: {ask: text}}"
BLOCK_STORAGE = (
    "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('', 'SecurityError'); }})"
)


def sheet_of(folder, text):
    return grader.handout(write(folder, {"p.yaml": text}), folder.parent / "handout")[0].as_uri()


def fill_in(page):
    labelled(page, "Name").fill("Ada Example")
    labelled(question(page, "p", "a"), "Answer").fill("2")
    labelled(question(page, "p", "b"), "Answer").fill("My essay")


def erase(page):
    page.once("dialog", lambda dialog: dialog.accept())
    with page.expect_navigation():
        press(page, "Erase my work")


def expect_blank(page):
    for box in (labelled(page, "Name"), *(labelled(question(page, "p", id), "Answer") for id in "ab")):
        expect(box).to_have_value("")
    expect(page.locator("#file-name")).to_have_value("answers")
    expect(page.locator('button:text-is("Undo"):enabled')).to_have_count(0)


def saved(page, folder):
    return json.loads(download(page, folder).read_text())


def load_answers(page, folder, answers, students=()):
    content = json.dumps({"students": students, "answers": {"p": answers}})
    load(page, write(folder, {"loaded.json": content}) / "loaded.json")
    expect(page.locator("#message")).to_contain_text("Answers loaded")


def test_what_is_erased_in_one_tab_cannot_be_undone_in_another(page, tmp_path):
    page.goto(url := sheet_of(tmp_path / "set", PLAIN))
    fill_in(page)
    question(page, "p", "b").locator('button:text-is("Clear")').click()  # so only Undo still has the essay
    other = page.context.new_page()
    other.goto(url)
    erase(other)
    expect_blank(page)
    assert page.evaluate("localStorage.length") == 0


@pytest.mark.parametrize("is_other_tab", [False, True])
def test_back_brings_nothing_that_was_erased(page, tmp_path, is_other_tab):
    page.goto(url := sheet_of(tmp_path / "set", PLAIN))
    fill_in(page)
    page.goto(f"{url}?again")
    eraser = page.context.new_page() if is_other_tab else page
    eraser.goto(f"{url}?again")
    erase(eraser)
    page.go_back()
    expect_blank(page)


def test_a_page_that_the_browser_kept_in_memory_is_blanked_when_it_is_shown_again(page, tmp_path):
    page.goto(sheet_of(tmp_path / "set", PLAIN))
    fill_in(page)
    page.evaluate("localStorage.clear(); dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    expect_blank(page)


def test_erasing_works_where_storage_is_blocked(page, tmp_path):
    page.add_init_script(BLOCK_STORAGE)
    page.goto(sheet_of(tmp_path / "set", PLAIN))
    fill_in(page)
    expect(page.locator("#message")).to_contain_text("does not keep your work")
    erase(page)
    expect_blank(page)


def test_untitled_sets_in_folders_of_one_name_are_apart(page, tmp_path):
    first, second = (sheet_of(tmp_path / week / "homework", PLAIN) for week in ("week3", "week4"))
    page.goto(first)
    fill_in(page)
    page.goto(second)
    expect_blank(page)
    erase(page)
    page.goto(first)
    expect(labelled(question(page, "p", "b"), "Answer")).to_have_value("My essay")
    expect(labelled(page, "Name")).to_have_value("Ada Example")


def test_cases_without_results_are_loaded(page, tmp_path):
    page.goto(sheet_of(tmp_path / "set", "parameters: {X: real}\ntree: [X, 2]\nquestions: {a: {ask: value}}"))
    load_answers(page, tmp_path, {"a": {"X < 2": None, "X > 9": None, "else": None}})
    expect(labelled(page, "Condition 2")).to_have_value("X > 9")
    load_answers(page, tmp_path, {"a": {"X < 2": "2", "else": None}})
    assert saved(page, tmp_path)["answers"]["p"]["a"] == {"X < 2": "2", "X > 9": None, "else": None}


def test_a_file_with_one_iteration_and_one_name_adds_them_to_the_sheet(page, tmp_path):
    questions = "{a: {ask: mcts, iterations: 3}, b: {ask: values}}"
    page.goto(sheet_of(tmp_path / "set", f"algorithm: mcts\ntree: [[1, 2], [3, 4]]\nquestions: {questions}"))
    labelled(page, "Name").fill("Ada Example")
    labelled(page, "Result of iteration 1").fill("1")
    labelled(page, "visits of B").fill("1")
    labelled(question(page, "p", "b"), "value of A").fill("3")
    labelled(question(page, "p", "b"), "value of C").fill("9")
    steps = [{"result": None, "nodes": {"B": {"utility": "1"}}}, None, {"result": "3", "nodes": {}}]
    load_answers(page, tmp_path, {"a": steps, "b": {"A": None, "B": "1", "C": "3"}}, ["Bo Sample", "ada example"])
    found = saved(page, tmp_path)
    first, _, third = found["answers"]["p"]["a"]
    assert found["students"] == ["Ada Example", "Bo Sample"]
    assert (first, third["result"]) == ({"result": "1", "nodes": {"B": {"utility": "1", "visits": "1"}}}, "3")
    assert found["answers"]["p"]["b"] == {"A": "3", "B": "1", "C": "3"}


def test_loading_keeps_what_the_file_does_not_replace(page, tmp_path):
    text = "parameters: {X: real}\ntree: [[3, 12], [X, 4]]\nquestions: {a: {ask: value}, b: {ask: values}}"
    page.goto(sheet_of(tmp_path / "set", text))
    load_answers(page, tmp_path, {"a": "3", "b": {"A": "3", "B": "3"}}, ["Ada Example"])
    load_answers(page, tmp_path, {"a": {"X < 3": None}, "b": {"a": "4", "B": "?"}}, ["Example, Ada"])
    load_answers(page, tmp_path, {"b": {"X < 3": {"C": "X"}}})
    found = saved(page, tmp_path)
    a, b = found["answers"]["p"].values()
    assert (found["students"], a) == (["Ada Example"], {"X < 3": None, "else": "3"})
    assert b == {"X < 3": {"A": "4", "B": "3", "C": "X"}, "else": {"A": "4", "B": "3"}}


def test_a_file_in_another_encoding_is_not_loaded_garbled(page, tmp_path):
    page.goto(sheet_of(tmp_path / "set", PLAIN))
    load(page, write(tmp_path, {"old.json": '{"answers": {"p": {"b": "schön"}}}'.encode("cp1252")}) / "old.json")
    expect(page.locator("#message")).to_contain_text("not saved as UTF-8")


@pytest.mark.parametrize("key", ["[]", "[None of the above]"])
def test_one_box_says_that_none_applies(page, tmp_path, key):
    options = "[depth, colour, None of the above]"
    page.goto(sheet_of(tmp_path / "set", f"questions: {{a: {{ask: custom, options: {options}, answer: {key}}}}}"))
    expect(question(page, "p", "a").get_by_role("checkbox")).to_have_count(3)
    tick(page, "depth")
    tick(page, "None of the above")
    assert grader.check(tmp_path / "set", download(page, tmp_path)).score == 1


def test_the_file_is_named_after_the_whole_name(page, tmp_path):
    page.goto(sheet_of(tmp_path / "set", PLAIN))
    labelled(page, "Name").fill("Zoë Groß-Łęcka")
    expect(page.locator("#file-name")).to_have_value("Zoe_Gross_Lecka")
