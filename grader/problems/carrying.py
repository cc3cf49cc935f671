"""Going on from a student's own numbers, to find which of their later ones follow from them."""

from collections.abc import Mapping
from dataclasses import dataclass

from grader.answers.answer_type import Path
from grader.answers.table import Entries
from grader.symbolic.cases import Cases, value_at
from grader.symbolic.logic import Env, Scalar, Symbolic
from grader.symbolic.numbers import stands_for

Beliefs = Mapping[str, Cases]  # the values that a student gave to nodes; None stands for a player's part not given


@dataclass(frozen=True)
class Carry:
    """Which of a student's numbers the next step goes on from. For any other, it takes the number that was due."""

    slips: bool
    roundings: bool

    def __call__(self, written: Scalar | None, due: Scalar) -> Scalar:
        if written is None:
            return due
        is_plain = not isinstance(written, Symbolic) and not isinstance(due, Symbolic)
        is_carried = self.roundings if is_plain and stands_for(written, due) else self.slips
        return written if is_carried else due


ROUNDINGS = Carry(slips=False, roundings=True)
SLIPS = Carry(slips=True, roundings=False)  # the student writes a rounded number, but goes on from the exact one
EVERYTHING = Carry(slips=True, roundings=True)


def numbers_at(answer: Entries, env: Env) -> dict[Path, Scalar]:
    """The number in each entry that has one."""
    values = ((path, value_at(cases, env)) for path, cases in answer.items())
    return {path: value[0] for path, value in values if value and value[0] is not None}
