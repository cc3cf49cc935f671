"""Going on from a student's own numbers, to find which of their later ones follow from them."""

from collections.abc import Mapping
from dataclasses import dataclass

from grader.answers.shape import Path
from grader.answers.table import Entries
from grader.exact.cases import Cases, value_at
from grader.exact.logic import Env, Scalar, Symbolic, equal
from grader.exact.numbers import stands_for
from grader.games.rules import Value, components
from grader.games.tree import Node
from grader.search.run import Run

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


def believing(run: Run, beliefs: Beliefs, carry: Carry) -> Run:
    """The run in which each node hands the student's value to its parent."""
    believed: dict[str, Value] = {}
    follower = run.believing(believed)
    for name in sorted(beliefs, key=lambda name: -len(run.tree.path_to(name))):
        if written := value_at(beliefs[name], run.env):
            due = components(
                _meant(follower, run.tree[name], written) if carry.slips else follower.worth(run.tree[name])
            )
            value = tuple(map(carry, written, due))
            believed[name] = value if run.tree.players else value[0]
    return follower


def _meant(run: Run, node: Node, written: tuple[Scalar | None, ...]) -> Value:
    """Who gives one player's value, and takes it from the wrong child, has that child's whole tuple in mind."""
    due = run.worth(node)
    if None not in written or not run.tree.chooses(node):
        return due

    def fits(value: Value) -> bool:
        return all(part is None or equal(part, own) for part, own in zip(written, components(value), strict=True))

    return next(filter(fits, [due, *map(run.value, node.children)]), due)
