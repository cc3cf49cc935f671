import random
from pathlib import Path

import grader
from benchmarks.classes import answers
from grader.grading.submission_grader import SubmissionGrader


def test_neither_marks_nor_feedback_depend_on_who_was_marked_before():
    rng = random.Random(3)
    sheets = [answers(rng) for _ in range(60)]

    def marked(in_order):
        marker = SubmissionGrader(grader.load(Path(__file__).parents[2] / "problems/cs188"), "full")
        return [marker.mark_answers(sheet) for sheet in in_order]

    assert marked(sheets) == marked(sheets[::-1])[::-1]
