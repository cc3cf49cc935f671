"""A result as Gradescope's `results.json`."""

from grader.grading.mark import Mark
from grader.grading.result import Result
from grader.json_types import JsonObject
from grader.reports.results_json import number, well_formed
from grader.reports.terminal import LEVELS, STATUSES
from grader.sets.settings import Visibility

_PLAIN = {"output_format": "text", "test_output_format": "text", "test_name_format": "text"}


def gradescope_results(
    shown: Result, full: Result, by_hand: set[tuple[str, str]], visibility: Visibility
) -> JsonObject:
    """`shown` is at the set's feedback level. Where that has no scores, `full` gives them, once marks are published."""
    tests = [_test(mark, by_hand, visibility) for mark in shown.questions]
    if shown.level == "format":
        later: Visibility = "hidden" if visibility == "hidden" else "after_published"
        tests = [{**test, "name": f"{test['name']} (format)"} for test in tests]
        # Any test that is not yet visible also hides the total.
        tests += (_test(mark, by_hand, later) for mark in full.questions)
    lines = [STATUSES[shown.status], *shown.notes_for_students, f"You see {LEVELS[shown.level]}."]
    return {
        "score": number(full.score),
        "output": well_formed("\n".join(filter(None, lines))),
        **_PLAIN,
        "visibility": visibility,
        "stdout_visibility": "hidden",
        "tests": tests,
        "extra_data": {"status": shown.status},
    }


def failure(message: str) -> JsonObject:
    return {"score": 0, "output": message, **_PLAIN, "stdout_visibility": "hidden"}


def _test(mark: Mark, by_hand: set[tuple[str, str]], visibility: Visibility) -> JsonObject:
    is_text = (mark.problem, mark.question) in by_hand
    test: JsonObject = {
        "name": f"{mark.problem} {mark.question}",
        "status": "passed"
        if mark.status in ("correct", "readable") or (is_text and mark.status == "manual")
        else "failed",
        "output": well_formed(mark.feedback),
        "visibility": visibility,
    }
    if mark.score is not None and not is_text:
        test |= {"score": number(mark.score), "max_score": 0 if mark.bonus else number(mark.max_score)}
    return test
