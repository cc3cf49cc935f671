"""A search, written on its tree."""

from collections.abc import Iterator, Mapping
from typing import Any

from grader.draw.markings import Markings, field_note
from grader.draw.outline import LEAF, Outline
from grader.errors import GraderError
from grader.exact.formula import variables_in
from grader.exact.logic import quotient
from grader.exact.numbers import Number
from grader.exact.printer import show, show_point
from grader.exact.space import Point
from grader.prose import listing, quoted
from grader.questions.narration import window_text
from grader.questions.scene import Scene
from grader.questions.task import Task
from grader.search.alphabeta import AlphaBeta
from grader.search.ideal import Ideal
from grader.search.mcts import Mcts, Tallies
from grader.search.run import Algorithm, Run

Notes = dict[str, tuple[str, ...]]


def solved_markings(task: Task, outline: Outline, at: Mapping[str, Number] | None = None) -> list[Markings]:
    """The question's search: one picture, or one for each iteration. Variables not in `at` take any allowed value."""
    point = _point(task.scene, at or {})
    run = task.scene.run(point)
    if not task.question.is_about_search(task.scene):  # it asks for true values, whatever the algorithm would skip
        run = Run(run.tree, Algorithm(name="minimax", order=run.algorithm.order), run.env, run.ties)
    if isinstance(run.algorithm, Mcts):
        count = getattr(task.question, "iterations", getattr(task.question, "iteration", 0))
        frames = list(_iterations(run, run.algorithm, count))
    else:
        frames = [_search(run, outline)]
    leaves = {
        node.name: (f"= {show(run.value(node))}",) for node in outline.drawn(run.tree.root) if variables_in(node.value)
    }
    where = f"At {show_point(point)}. " if point else ""
    return [frame._replace(notes={**leaves, **frame.notes}, caption=where + frame.caption) for frame in frames]


def _point(scene: Scene, at: Mapping[str, Number]) -> Point:
    for name in at:
        if name not in scene.space.variables:
            free = listing(scene.space.variables)
            raise GraderError(
                f"{quoted(name)} cannot be given a value; " + (f"only {free} can" if free else "none can")
            )
    if not scene.space.variables:
        return {}
    point = scene.space.pinning(dict(at)).point_where(round_values=True)
    if point is None or not scene.space.holds(point):
        raise GraderError(f"{show_point(at)} breaks a condition of the problem")
    return point


def _search(run: Run, outline: Outline) -> Markings:
    cuts = frozenset(node.name for node in run.search.skipped if node.name in outline.spots)
    inner = [node for node in outline.drawn(run.tree.root) if outline.spots[node.name].kind != LEAF]
    notes: Notes = {node.name: (show(run.value(node)),) for node in inner}
    about = "Below each node is its value"
    if isinstance(run.algorithm, AlphaBeta):
        notes = {
            visit.node.name: tuple(field_note(name, show(getattr(visit, name))) for name in ("value", "alpha", "beta"))
            for visit in run.search.visits
            if visit.node.name in notes
        }
        about = "Below each node are the value that it returns and its last bounds"
    elif isinstance(run.algorithm, Ideal) and (plain := run.algorithm.one_pass(run)):
        for node, window in run.algorithm.windows().walk(plain):
            if node.name in notes and window:
                notes[node.name] += (window_text(window, run.algorithm).removeprefix("with a value in "),)
        about += ", and the window within which it can move the root"
    line = _best_line(run)
    caption = f"{about}.{' Thick edges are best play.' * bool(line)}{' Bars cut off what is pruned.' * bool(cuts)}"
    return Markings(notes, cuts, line, caption=caption)


def _best_line(run: Run) -> frozenset[str]:
    path = [run.tree.root]
    while run.tree.chooses(path[-1]):
        path += run.best_children(path[-1])
    return frozenset(node.name for node in path[1:])


def _iterations(run: Run, algorithm: Mcts, count: int) -> Iterator[Markings]:
    key = "u is a node's utility and n its visits."
    if not count:
        yield Markings(_tally_notes(algorithm.first_tallies(run.tree)), caption=f"The search tree at the start: {key}")
    for number, step in enumerate(algorithm.iterations(run, count), 1):
        caption = f"Iteration {number} follows the thick edges and gets {show(step.result)}; {key}"
        yield Markings(_tally_notes(step.tallies), chosen=frozenset(node.name for node in step.path), caption=caption)


def _tally_notes(tallies: Tallies) -> Notes:
    def lines(total: Any, visits: int) -> tuple[str, ...]:
        return field_note("utility", show(quotient(total, visits))), field_note("visits", str(visits))

    return {name: lines(*tally) for name, tally in tallies.items() if tally.visits}
