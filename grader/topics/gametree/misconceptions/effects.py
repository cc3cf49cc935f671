"""Where in the tree a misconception first matters."""

from grader.answers.answer_type import Slip
from grader.topics.gametree.algorithms.run import Run
from grader.topics.gametree.setup import SearchSetup
from grader.topics.gametree.tree import Node


def first_effect(setup: SearchSetup, changed: SearchSetup, top: Node, slip: Slip, is_about_search: bool) -> str | None:
    """At or below `top`. In a table it is the first slip, which the feedback names anyway."""
    if slip.path or setup.unknowns or not setup.algorithm.is_depth_first:
        return None
    if changed.algorithm.order != setup.algorithm.order or changed.utility != setup.utility:
        return setup.tree.root.name
    true, varied = setup.run(slip.point or {}), changed.run(slip.point or {})
    names = [node.name for node in top.bottom_up() if node.name in varied.tree.nodes]
    if is_about_search and (cut := next((name for name in names if _cuts_differ(true, varied, name)), None)):
        return cut
    return next((name for name in names if _values_differ(true, varied, name)), None)


def _cuts_differ(first: Run, second: Run, name: str) -> bool:
    """Where only one of them reaches the node, they parted above it."""
    if name in first.trace.pruned or name in second.trace.pruned:
        return False
    differing = first.trace.pruned ^ second.trace.pruned
    return any(child.name in differing for child in first.tree[name].children)


def _values_differ(first: Run, second: Run, name: str) -> bool:
    if first.value(first.tree[name]) != second.value(second.tree[name]):
        return True
    moves = {run.best_children(run.tree[name])[0].name for run in (first, second) if run.tree.chooses(run.tree[name])}
    return len(moves) > 1
