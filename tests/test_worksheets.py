from pathlib import Path

import grader

PROBLEMS = Path(__file__).parents[1] / "problems"


def test_every_shipped_problem_agrees_with_its_expected_answers():
    report = grader.validate(PROBLEMS)
    assert report.errors == []
    assert report.questions >= 19
