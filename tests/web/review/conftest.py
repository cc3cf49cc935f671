import threading
from contextlib import ExitStack, contextmanager

import pytest

from grader.api.grading import ClassJob
from grader.grading.submission_grader import SubmissionGrader
from grader.sets.problem_set import load
from grader.web.review.marking import Marking
from grader.web.review.server import review_application
from grader.web.server import listen, server_for
from tests.packing import write


@contextmanager
def serving(marking):
    server = server_for(review_application(marking, "SECRET"))
    with listen("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}/SECRET/"
        finally:
            server.should_exit = True
            thread.join()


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
