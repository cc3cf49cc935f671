"""The sheet on paper, as LaTeX."""

from collections.abc import Iterator, Sequence

from grader.draw.latex import PREAMBLE, escaped
from grader.draw.layout import Plan
from grader.draw.picture import Picture
from grader.draw.strokes import QUIET, Box, Pen, Stroke, Text
from grader.draw.tikz import PAGE, as_tikz
from grader.spec.sets import ProblemSet
from grader.web.contents import Item, Section, hand_in_rules, section_of
from grader.web.inputs import BOX_HEIGHT, Input
from grader.web.markdown_latex import markdown_as_latex

_HEAD = r"""\usepackage{parskip}
\newcommand{\blank}[1][18mm]{\makebox[#1]{\rule{0pt}{7mm}\dotfill}}
\newcommand{\answerline}{\par\rule{0pt}{7mm}\dotfill\par}
% What belongs together stays on one page.
\newenvironment{together}{\par\bigskip\begin{minipage}{\linewidth}\setlength{\parskip}{6pt}}{\end{minipage}\par}
\raggedbottom"""
TOGETHER = 1600  # characters that still leave room for a picture on their page
_INSTRUCTIONS = {
    "cuts": "Cross out the edges that are cut, or write none:",
    "walk": "In order:",
    "line": "From the root down:",
    "moves": "Thicken each edge that is chosen, or list the moves:",
    "order": "The leaves in their new order:",
}


def sheet_latex(problem_set: ProblemSet, *, students: Sequence[str] = ()) -> str:
    blocks = [r"\documentclass[11pt]{article}", PAGE, PREAMBLE, _HEAD, r"\begin{document}"]
    blocks.append(rf"{{\LARGE\bfseries {escaped(problem_set.title)}\par}}")
    blocks.append("Names: " + (escaped("; ".join(students)) or r"\rule{0pt}{9mm}\dotfill"))
    blocks += [_small(f"Variant: {problem_set.variant}")] * bool(problem_set.variant)
    blocks.append(escaped(" ".join(hand_in_rules(problem_set.settings))))
    for problem in problem_set.problems.values():
        blocks += _section(section_of(problem))
    return "\n\n".join(filter(None, [*blocks, r"\end{document}"])) + "\n"


def _section(section: Section) -> Iterator[str]:
    lead = [rf"\section*{{{escaped(section.title)}}}", markdown_as_latex(section.text), _small(section.conventions)]
    if section.plan:
        yield _together([*lead, as_tikz(Picture(section.plan))])
        lead = []
    for item in section.items:
        lead += _wording(item)
        for part in _parts(item.input):
            yield _together([*lead, *part])
            lead = []


def _together(blocks: list[str]) -> str:
    """Unless they might not fit a page: a long text, or a picture in several rows."""
    text = "\n\n".join(filter(None, blocks))
    words = [block for block in blocks if "tikzpicture" not in block]
    is_long = text.count(r"\begin{tikzpicture}") > 1 or sum(len(w) + 80 * w.count("\n") for w in words) > TOGETHER
    return text if is_long else f"\\begin{{together}}\n{text}\n\\end{{together}}"


def _wording(item: Item) -> Iterator[str]:
    yield rf"\subsection*{{{escaped(item.id)} \normalfont\small({item.points})}}"
    yield markdown_as_latex(item.prompt) if item.is_markdown else escaped(item.prompt)
    for text, also_for, as_in in item.conventions:
        yield _small(
            f"Shared rules: see question {as_in}." if as_in else f"Shared with {also_for}: " * bool(also_for) + text
        )
    if "cases" in item.input:
        yield _small("If your answer has cases, write each with its condition.")


def _parts(input: Input) -> Iterator[list[str]]:
    if input["kind"] != "iterations":
        yield list(_space(input))
    for number in range(1, input.get("count", 0) + 1):
        yield [rf"\textbf{{Iteration {number}.}} Result: \blank", *_space(input["table"])]


def _small(text: str) -> str:
    return text and rf"{{\small {escaped(text)}\par}}"


def _space(input: Input) -> Iterator[str]:
    """Where to write the answer."""
    match input["kind"]:
        case "choice" | "several" as kind:
            box = r"$\bigcirc$" if kind == "choice" else r"$\square$"
            yield r"\qquad ".join(f"{box}~{escaped(option['label'])}" for option in input["options"])
        case "blanks":
            yield from (r"\blank{}".join(map(escaped, line)) for line in input["lines"])
        case "assignment":
            blanks = (rf"\mbox{{{escaped(name)} = \blank}}" for name in input["variables"])
            yield r"{\raggedright " + r"\quad ".join(blanks) + rf"\quad $\square$~{input['impossible']}\par}}"
        case "positions":
            rows = [input["start"]] if isinstance(input["start"], str) else input["start"]
            start = r"\\".join(rf"\texttt{{{escaped(row)}}}" for row in rows)
            yield rf"\begin{{center}}\fbox{{\shortstack{{{start}}}}}\end{{center}}\vspace*{{120mm}}"
        case "table":
            if "plan" in input:
                yield as_tikz(Picture(input["plan"]), _boxes(input["plan"], input))
            yield _small(input["key"])
            yield r"\answerline" * 4 * input["others"]
        case kind:
            if "plan" in input:
                yield as_tikz(Picture(input["plan"]))
            yield _INSTRUCTIONS.get(kind, "") + r"\answerline" * (5 if kind == "essay" else 1)


def _boxes(plan: Plan, table: Input) -> Iterator[Stroke]:
    indent = table["labelWidth"]
    for name in table["nodes"]:
        left, top, width, _ = plan.homes[name].room
        for row, field in enumerate(table["fields"]):
            box = Box(left + indent, top + row * BOX_HEIGHT, width - indent, BOX_HEIGHT - 3)
            yield box.frame(Pen(QUIET, 0.6))
            yield Text((left + indent / 2 - 1, box.centre[1]), field["label"], color=QUIET)
