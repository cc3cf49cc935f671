from contextlib import ExitStack

import pytest

from grader.api.grading import ClassJob
from grader.grading.submission_grader import SubmissionGrader
from grader.sets.problem_set import load
from grader.web.review.marking import Marking
from grader.web.review.server import review_application
from tests.packing import write
from tests.web.student import running


def serving(marking):
    return running(review_application(marking, "SECRET"), path="SECRET/")


@pytest.fixture
def review(room):
    """Starts a server on these files, and returns its address. It ends as if killed: it writes nothing more."""
    with ExitStack() as stack:

        def start(files=None, name=None, roster=None):
            write(room.inbox, files or {})
            roster = roster and write(room.root, {"roster.csv": roster}) / "roster.csv"
            job = ClassJob(SubmissionGrader(load(room.set), "full"), [room.inbox], room.out, roster)
            return stack.enter_context(serving(Marking(job, name)))

        yield start
