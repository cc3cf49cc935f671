"""Whether a question shows a misconception up."""

from contextlib import suppress

from grader.errors import GraderError
from grader.problems.question import SomeQuestion
from grader.problems.question_kind import Variation


def exposes(question: SomeQuestion, variation: Variation) -> bool:
    """Whether the answer under a misconception would lose marks. One that has no exact answer exposes nothing."""
    answer_type, kind, setup = question.answer_type.plain, variation.kind, variation.setup

    def loses_marks(right: object, mistaken: object) -> bool:
        return right != mistaken and not answer_type.matches_whole(right, answer_type.read(answer_type.write(mistaken)))

    with suppress(GraderError):
        for point in setup.space.telling_points():
            right, mistaken = question.kind.key_at(question.setup, point), kind.key_at(setup, point)
            if right is not None and mistaken is not None and loses_marks(right, mistaken):
                return True
        return loses_marks(question.key, kind.solve(setup))
    return False
