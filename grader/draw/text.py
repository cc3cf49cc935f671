"""A tree in the terminal, in plain ASCII lines that any console prints."""

from collections.abc import Iterable, Iterator, Mapping

from grader.draw.outline import LEAF, Outline, Spot, is_secret, outline_of
from grader.exact.printer import show
from grader.marking.mark import Mark
from grader.prose import listing
from grader.questions.problem import Problem

TERMINAL_NODES = 130
WIDTH = 100


def tree_with_slips(problem: Problem, marks: Iterable[Mark]) -> list[str]:
    """For students: the bare tree, and where each answer first went wrong."""
    if problem.tree is None or is_secret(problem):
        return []
    slips: dict[str, list[str]] = {}
    for mark in marks:
        if mark.slip:
            slips.setdefault(mark.slip, []).append(mark.question)
    notes = {name: f"<- first slip in {listing(questions)}" for name, questions in slips.items()}
    return _as_lines(outline_of(problem, most=TERMINAL_NODES), notes)


def tree_with_values(problem: Problem) -> list[str]:
    """For the TA. Values are left out where they depend on a variable or on a question's depth limit."""
    if problem.tree is None:
        return []
    outline, notes = outline_of(problem, solved=True, most=TERMINAL_NODES), {}
    scenes = [task.scene for task in problem.questions.values() if task.question.needs_tree]
    is_one_search = len({(scene.tree, scene.algorithm.depth, scene.algorithm.order) for scene in scenes}) == 1
    if is_one_search and not problem.parameters and not problem.unknowns:
        run = scenes[0].run({})
        notes = {node.name: f"-> {show(run.value(node))}" for node in outline.drawn(run.tree.root) if not node.is_leaf}
    return _as_lines(outline, notes)


def _as_lines(outline: Outline, notes: Mapping[str, str]) -> list[str]:
    """Children come from top to bottom. Leaves share their parent's line where they fit."""
    return [*_lines(outline.root, notes, "", ""), *filter(None, [outline.remark])]


def _lines(spot: Spot, notes: Mapping[str, str], lead: str, indent: str) -> Iterator[str]:
    line = lead + _label(spot, notes)
    if spot.children and all(child.kind == LEAF and child.name not in notes for child in spot.children):
        joined = f"{lead}{_label(spot, {})}: {', '.join(_label(child, {}) for child in spot.children)}"
        if len(joined) <= WIDTH:
            yield f"{joined}  {notes.get(spot.name, '')}".rstrip()
            return
    yield line
    for child in spot.children:
        is_last = child is spot.children[-1]
        yield from _lines(child, notes, indent + ("`- " if is_last else "|- "), indent + ("   " if is_last else "|  "))


def _label(spot: Spot, notes: Mapping[str, str]) -> str:
    parts = [
        spot.chance and f"(p = {spot.chance})",
        spot.name,
        "/".join(spot.position).join("[]") if spot.position else "",
        spot.kind if spot.kind != LEAF else f"= {spot.value}" if spot.value not in ("", spot.name) else "",
        spot.estimate and f"(estimate {spot.estimate})",
        "..." * spot.goes_on,
        f" {notes[spot.name]}" if spot.name in notes else "",
    ]
    return " ".join(filter(None, parts))
