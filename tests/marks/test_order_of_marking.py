import random
from pathlib import Path

import grader
from benchmarks.classes import answers
from grader.marking.marker import Marker


def test_neither_marks_nor_feedback_depend_on_who_was_marked_before():
    rng = random.Random(3)
    sheets = [answers(rng) for _ in range(60)]

    def marked(in_order):
        marker = Marker(grader.load(Path(__file__).parents[2] / "problems/cs188"))
        return [marker.mark(sheet) for sheet in in_order]

    assert marked(sheets) == marked(sheets[::-1])[::-1]
