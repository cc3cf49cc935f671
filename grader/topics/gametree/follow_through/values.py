"""A tree's values as one student worked them out: each node hands the student's value to its parent."""

from grader.problems.carrying import Beliefs, Carry
from grader.symbolic.cases import value_at
from grader.symbolic.logic import Scalar, equal
from grader.topics.gametree.algorithms.run import Run
from grader.topics.gametree.rules import Value, components
from grader.topics.gametree.tree import Node


def believing(run: Run, beliefs: Beliefs, carry: Carry) -> Run:
    """The run in which each node hands the student's value to its parent."""
    believed: dict[str, Value] = {}
    follower = run.believing(believed)
    for name in sorted(beliefs, key=lambda name: -len(run.tree.path_to(name))):
        if written := value_at(beliefs[name], run.env):
            due = components(
                _meant(follower, run.tree[name], written) if carry.slips else follower.backed_up_value(run.tree[name])
            )
            value = tuple(map(carry, written, due))
            believed[name] = value if run.tree.players else value[0]
    return follower


def _meant(run: Run, node: Node, written: tuple[Scalar | None, ...]) -> Value:
    """Who gives one player's value, and takes it from the wrong child, has that child's whole tuple in mind."""
    due = run.backed_up_value(node)
    if None not in written or not run.tree.chooses(node):
        return due

    def fits(value: Value) -> bool:
        return all(part is None or equal(part, own) for part, own in zip(written, components(value), strict=True))

    return next(filter(fits, [due, *map(run.value, node.children)]), due)
