"""A plan and its markings, as strokes. No marking relies on colour alone."""

import math
import textwrap
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from grader.draw.glyphs import GLYPHS, body, kind_label, shape
from grader.draw.layout import MARGIN, SEE_BELOW, Place, Plan, Room, plan_of
from grader.draw.markings import BARE, Markings
from grader.draw.outline import LEAF, Outline
from grader.draw.strokes import BLUE, LINE, QUIET, RED, WHITE, Box, Circle, Path, Pen, Point, Stroke, Text, text_width

EDGE, CHOSEN, CUT = Pen(QUIET, 1.2), Pen(BLUE, 4), Pen(RED, 2.4)
LEGEND_HEIGHT = 22
LETTER = 6.6  # the usual width of one, in a caption


class Picture(NamedTuple):
    plan: Plan
    markings: Markings = BARE

    @property
    def caption(self) -> list[str]:
        text = f"{self.markings.caption} {self.plan.outline.remark}".strip()
        return textwrap.wrap(text, int((self.plan.width - 2 * MARGIN) / LETTER)) if text else []

    @property
    def height(self) -> float:
        return self.plan.breaks[-1] + LEGEND_HEIGHT + (LINE + 2) * len(self.caption)


def picture_of(outline: Outline, markings: Markings = BARE, room: Room | None = None) -> Picture:
    return Picture(plan_of(outline, room_for([markings]) if room is None else room), markings)


def room_for(all_markings: Iterable[Markings]) -> Room:
    """Widths go in steps, so that pictures that differ only in their notes mostly share one plan."""
    sizes: dict[str, Point] = {}
    for markings in all_markings:
        for name, lines in markings.notes.items():
            step = 20 * len(lines) + 12
            width, height = sizes.get(name, (0, 0))
            sizes[name] = (
                max(width, step * math.ceil(max(map(text_width, lines)) / step)),
                max(height, LINE * len(lines)),
            )
    return frozenset(sizes.items())


def node_strokes(plan: Plan, place: Place) -> Iterator[Stroke]:
    spot, x = place.spot, place.shape.centre[0]
    if place.edge:
        yield Path(place.edge, EDGE)
        if spot.chance:
            yield Text((x, place.shape.top - LINE / 2 - 1), spot.chance)
    yield from body(spot, plan.glyphs[spot.kind], place.shape)
    if place.is_stub:
        yield Text((x, place.whole.bottom - LINE / 2), SEE_BELOW, color=QUIET)


def tree_strokes(plan: Plan) -> list[Stroke]:
    return [*(stroke for place in plan.places for stroke in node_strokes(plan, place)), *legend(plan)]


def legend(plan: Plan) -> Iterator[Stroke]:
    labels = {kind: kind_label(kind) for kind in GLYPHS if kind in plan.glyphs and kind != LEAF}
    x = (plan.width - sum(text_width(label) + 32 for label in labels.values()) + 14) / 2
    for kind, label in labels.items():
        yield shape(plan.glyphs[kind], Box(x, plan.breaks[-1] + 2, 13, 12))
        yield Text((x + 18 + text_width(label) / 2, plan.breaks[-1] + 8), label, color=QUIET)
        x += text_width(label) + 32


def cut_strokes(edge: tuple[Point, Point]) -> Iterator[Stroke]:
    """Two bars across the edge, low enough to be clear of its neighbours."""
    (x0, y0), (x1, y1) = edge
    length = math.dist(*edge)
    dx, dy = (x1 - x0) / length, (y1 - y0) / length
    for along in (0.7 * length - 2.5, 0.7 * length + 2.5):
        x, y = x0 + along * dx, y0 + along * dy
        yield Path(((x - 7 * dy, y + 7 * dx), (x + 7 * dy, y - 7 * dx)), CUT)


def cross_strokes(place: Place) -> Iterator[Stroke]:
    """On the corner of a pruned leaf, whose value stays readable."""
    x, y = place.shape.at(1, 0)
    yield from (Path(((x - 6, y - rise + 2), (x + 2, y + rise + 2)), Pen(RED, 2)) for rise in (4, -4))


def slip_strokes(place: Place) -> Iterator[Stroke]:
    frame = place.whole.grown(3)
    yield frame.frame(Pen(RED, 1.8, dashed=True))
    yield Circle(frame.at(0, 0), 8, Pen(RED, 1, RED))
    yield Text(frame.at(0, 0), "!", color=WHITE, bold=True)


def marking_strokes(picture: Picture) -> Iterator[Stroke]:
    """Markings on nodes that are not drawn are passed over."""
    plan, markings = picture
    for name in sorted(markings.chosen & plan.edges.keys()):
        yield Path(plan.edges[name], CHOSEN)
    for name in sorted(markings.cuts & plan.homes.keys()):
        yield from cut_strokes(plan.edges[name]) if name in plan.edges else ()
        for spot in plan.homes[name].spot.walk():
            yield from cross_strokes(plan.homes[spot.name]) if spot.kind == LEAF else ()
    for name, lines in markings.notes.items():
        if place := plan.homes.get(name):
            x, top = place.room.at(0.5, 0)
            yield from (Text((x, top + LINE * (at + 0.5)), line, color=BLUE) for at, line in enumerate(lines))
    for place in plan.places if markings is not BARE else ():
        if place.room.height and place.spot.children and place.spot.name not in markings.notes:
            yield Path((place.room.at(0.5, 0), place.room.at(0.5, 1)), EDGE)  # across room that another step needs
    for name in sorted(markings.focus & plan.homes.keys()):
        yield plan.homes[name].whole.grown(3).frame(Pen(BLUE, 1.8))
    if markings.slip in plan.homes:
        yield from slip_strokes(plan.homes[markings.slip])
    for at, line in enumerate(picture.caption):
        yield Text((plan.width / 2, plan.breaks[-1] + LEGEND_HEIGHT + (LINE + 2) * at + LINE / 2), line, color=QUIET)
