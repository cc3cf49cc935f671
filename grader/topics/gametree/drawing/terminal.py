"""A tree in the terminal, in plain ASCII lines that any console prints."""

from collections.abc import Iterator, Mapping

from grader.topics.gametree.drawing.outline import LEAF, Outline, Spot

TERMINAL_NODES = 130
WIDTH = 100


def as_lines(outline: Outline, notes: Mapping[str, str]) -> list[str]:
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
        "..." if spot.goes_on else "",
        f" {notes[spot.name]}" if spot.name in notes else "",
    ]
    return " ".join(filter(None, parts))
