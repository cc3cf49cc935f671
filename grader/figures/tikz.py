"""Pictures as TikZ."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from grader.figures.figure import Figure
from grader.figures.latex import PREAMBLE, escaped
from grader.figures.strokes import Circle, Point, Stroke, Text, in_symbols

POINTS_PER_PIXEL = 0.7
TEXT_WIDTH, TEXT_HEIGHT = 480, 660  # points, within the margins of A4
PAGE = r"\usepackage[a4paper,margin=20mm]{geometry}"


def as_document(figures: Sequence[Figure]) -> str:
    body = "\n\n".join(map(as_tikz, figures))
    head = [r"\documentclass{article}", PAGE, PREAMBLE, r"\pagestyle{empty}"]
    return "\n".join([*head, r"\begin{document}", body, r"\end{document}", ""])


def as_tikz(figure: Figure, extra: Iterable[Stroke] = ()) -> str:
    """Each row of panels is a tikzpicture of its own, so that a page can end between them."""
    diagram = figure.diagram
    strokes = [*diagram.strokes, *figure.highlights, *extra]
    styles = {options: f"s{index}" for index, options in enumerate(dict.fromkeys(map(_options, strokes)))}
    rows = list(pairwise([0, *diagram.breaks[:-1], figure.height]))
    scale = min(POINTS_PER_PIXEL, TEXT_WIDTH / diagram.width, *(TEXT_HEIGHT / (end - start) for start, end in rows))
    lines = [r"\begin{center}", *(rf"\tikzset{{{name}/.style={{{options}}}}}%" for options, name in styles.items())]
    for start, end in rows:
        lines += [
            rf"\scalebox{{{scale / POINTS_PER_PIXEL:.3f}}}{{%",
            rf"\begin{{tikzpicture}}[x={POINTS_PER_PIXEL}pt,y=-{POINTS_PER_PIXEL}pt,inner sep=0pt]",
            rf"\useasboundingbox (0,0) rectangle ({diagram.width:.0f},{end - start:.0f});",
            *(_command(each, styles[_options(each)], start) for each in strokes if start <= _anchor(each)[1] < end),
            r"\end{tikzpicture}}\par",
        ]
    return "\n".join([*lines, r"\end{center}"])


def _anchor(stroke: Stroke) -> Point:
    return stroke.at if isinstance(stroke, Text | Circle) else stroke.points[0]


def _command(stroke: Stroke, style: str, top: float) -> str:
    def at(point: Point) -> str:
        return f"({point[0]:.1f},{point[1] - top:.1f})"

    if isinstance(stroke, Text):
        return rf"\node[{style}] at {at(stroke.at)} {{\strut {escaped(in_symbols(stroke.text))}}};"
    if isinstance(stroke, Circle):
        return rf"\path[{style}] {at(stroke.at)} circle ({stroke.radius * POINTS_PER_PIXEL:.1f}pt);"
    return rf"\path[{style}] {' -- '.join(map(at, stroke.points))}{' -- cycle' if stroke.closed else ''};"


def _options(stroke: Stroke) -> str:
    if isinstance(stroke, Text):
        size = f"{stroke.size * POINTS_PER_PIXEL:.1f}"
        font = rf"\sffamily\fontsize{{{size}}}{{{size}}}\selectfont" + (r"\bfseries" if stroke.bold else "")
        return f"text={_color(stroke.color)},font={font}"
    pen = stroke.pen
    fill = f",fill={_color(pen.fill)}" if pen.fill else ""
    dashes = ",dashed" if pen.dashed else ""
    return f"draw={_color(pen.color)},line width={pen.width * POINTS_PER_PIXEL:.2f}pt{fill}{dashes}"


def _color(code: str) -> str:
    return "{{rgb,255:red,{};green,{};blue,{}}}".format(*bytes.fromhex(code))
