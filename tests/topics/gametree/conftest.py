import logging

import pytest


class Reraise(logging.Handler):
    def emit(self, record):
        raise AssertionError(record.getMessage()) from record.exc_info[1]


@pytest.fixture(autouse=True, scope="module")
def faults_of_the_program_are_failures():
    """Grading turns a fault of the program into a mark by hand, which would hide it here."""
    log, handler = logging.getLogger("grader"), Reraise()
    level = log.level
    log.setLevel(logging.DEBUG)
    log.addHandler(handler)
    yield
    log.removeHandler(handler)
    log.setLevel(level)
