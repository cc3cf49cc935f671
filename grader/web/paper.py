"""The sheet on paper, as LaTeX."""

from collections.abc import Iterator, Sequence

from grader.figures.latex import PREAMBLE, escaped, small
from grader.figures.tikz import PAGE, as_tikz
from grader.sets.problem_set import ProblemSet
from grader.web.contents import Item, Section, hand_in_rules, section_of
from grader.web.markdown_latex import markdown_as_latex

_HEAD = r"""\usepackage{parskip}
\newcommand{\blank}[1][18mm]{\makebox[#1]{\rule{0pt}{7mm}\dotfill}}
\newcommand{\answerline}{\par\rule{0pt}{7mm}\dotfill\par}
% What belongs together stays on one page.
\newenvironment{together}{\par\bigskip\begin{minipage}{\linewidth}\setlength{\parskip}{6pt}}{\end{minipage}\par}
\raggedbottom"""
TOGETHER = 1600  # characters that still leave room for a picture on their page


def sheet_latex(problem_set: ProblemSet, *, students: Sequence[str] = ()) -> str:
    blocks = [r"\documentclass[11pt]{article}", PAGE, PREAMBLE, _HEAD, r"\begin{document}"]
    blocks.append(rf"{{\LARGE\bfseries {escaped(problem_set.title)}\par}}")
    blocks.append("Names: " + (escaped("; ".join(students)) or r"\rule{0pt}{9mm}\dotfill"))
    if problem_set.variant:
        blocks.append(small(f"Variant: {problem_set.variant}"))
    blocks.append(escaped(" ".join(hand_in_rules(problem_set.settings))))
    for problem in problem_set.problems.values():
        blocks += _section(section_of(problem))
    return "\n\n".join(filter(None, [*blocks, r"\end{document}"])) + "\n"


def _section(section: Section) -> Iterator[str]:
    lead = [rf"\section*{{{escaped(section.title)}}}", markdown_as_latex(section.text), small(section.conventions)]
    if section.figure:
        yield _together([*lead, as_tikz(section.figure)])
        lead = []
    for item in section.items:
        lead += _wording(item)
        for part in item.input.parts_on_paper():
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
        if as_in:
            yield small(f"Shared rules: see question {as_in}.")
        else:
            yield small(f"Shared with {also_for}: {text}" if also_for else text)
    if item.case_example:
        yield small("If your answer has cases, write each with its condition.")
