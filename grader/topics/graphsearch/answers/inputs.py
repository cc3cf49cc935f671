"""The inputs that only questions about graphs need. `static/` builds them on the sheet."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from grader.answers.inputs import ANSWER_LINE, Input, SheetContext
from grader.figures.figure import Figure
from grader.figures.tikz import as_tikz
from grader.json_types import JsonObject

if TYPE_CHECKING:
    from grader.markup.latex import LatexSetter

LINES_ON_PAPER = 12


@dataclass
class StatesInput(Input):
    """States that the student clicks in the picture."""

    figure: Figure
    is_path: bool
    is_first: bool  # on paper, one picture serves all the questions

    shows_problem = True

    def on_page(self, sheet: SheetContext) -> JsonObject:
        kind = "path" if self.is_path else "states"
        return {"kind": kind, "picture": sheet.number(self.figure), "nodes": list(self.figure.diagram.boxes)}

    def on_paper(self, latex: "LatexSetter") -> list[str]:
        line = ("The path:" if self.is_path else "In order:") + ANSWER_LINE
        return [as_tikz(self.figure), line] if self.is_first else [line]


@dataclass
class FrontierInput(Input):
    """A row for each expansion. The student adds them, as their number would tell part of the key."""

    states: Sequence[str]

    def on_page(self, sheet: SheetContext) -> JsonObject:
        return {"kind": "frontier", "states": self.states}

    def on_paper(self, latex: "LatexSetter") -> list[str]:
        lines = range(1, min(len(self.states), LINES_ON_PAPER) + 1)
        return [f"{number}." + ANSWER_LINE for number in lines]
