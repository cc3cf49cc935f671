"""Where a student gives an answer, on the sheet and on paper. An input never depends on the key."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from grader.figures.figure import Figure
from grader.figures.latex import escaped, small
from grader.figures.strokes import QUIET, Box, Pen, Stroke, Text, text_width
from grader.figures.tikz import as_tikz
from grader.json_types import Json, JsonObject

FigureNumber = Callable[[Figure], int]  # the page holds each figure once, and inputs name it by its number
ANSWER_LINE = r"\answerline"
BOX_HEIGHT, NUMBER_WIDTH, FORMULA_WIDTH = 26, 40, 108
LONE_EXTRA = 14  # for a box without a label beside it


class Input:
    """`on_page` has the "kind" under which a script builds it, and that script's settings."""

    shows_problem = False  # it holds the problem's picture, which then need not stand above it too

    def on_page(self, number: FigureNumber) -> JsonObject:
        raise NotImplementedError

    def on_paper(self) -> list[str]:
        """Paragraphs of LaTeX."""
        return [ANSWER_LINE]

    def parts_on_paper(self) -> list[list[str]]:
        """A page may end between the parts."""
        return [self.on_paper()]


@dataclass
class TextInput(Input):
    hint: str

    def on_page(self, number: FigureNumber) -> JsonObject:
        return {"kind": "text", "hint": self.hint}


class EssayInput(Input):
    def on_page(self, number: FigureNumber) -> JsonObject:
        return {"kind": "essay"}

    def on_paper(self) -> list[str]:
        return [ANSWER_LINE * 5]


class Option(NamedTuple):
    label: str
    value: Json


@dataclass
class ChoiceInput(Input):
    options: Sequence[Option]
    box = r"$\bigcirc$"

    def on_page(self, number: FigureNumber) -> JsonObject:
        return {"kind": "choice", "options": [option._asdict() for option in self.options]}

    def on_paper(self) -> list[str]:
        return [r"\qquad ".join(f"{self.box}~{escaped(option.label)}" for option in self.options)]


@dataclass
class SeveralInput(ChoiceInput):
    none: int | None = None  # the option that says that none applies
    box = r"$\square$"

    def on_page(self, number: FigureNumber) -> JsonObject:
        return super().on_page(number) | {"kind": "several", "none": self.none}


@dataclass
class BlanksInput(Input):
    lines: Sequence[Sequence[str]]  # each is the text around its blanks
    hint: str = ""

    def on_page(self, number: FigureNumber) -> JsonObject:
        return {"kind": "blanks", "lines": self.lines} | ({"hint": self.hint} if self.hint else {})

    def on_paper(self) -> list[str]:
        return [r"\blank{}".join(map(escaped, line)) for line in self.lines]


@dataclass
class AssignmentInput(Input):
    variables: Sequence[str]
    impossible: str

    def on_page(self, number: FigureNumber) -> JsonObject:
        return {"kind": "assignment", "variables": self.variables, "impossible": self.impossible}

    def on_paper(self) -> list[str]:
        blanks = (rf"\mbox{{{escaped(name)} = \blank}}" for name in self.variables)
        return [r"{\raggedright " + r"\quad ".join(blanks) + rf"\quad $\square$~{self.impossible}\par}}"]


class TableField(NamedTuple):
    name: str
    label: str  # beside its box


@dataclass
class TableInput(Input):
    """Boxes below the `nodes` of a figure, if it has one, and rows that the student adds by name."""

    row: str  # how a row is written: "object", "list" or "single"
    fields: Sequence[TableField]
    figure: Figure | None = None
    nodes: Sequence[str] = ()
    has_other_rows: bool = True

    def __post_init__(self) -> None:
        self.shows_problem = self.figure is not None

    @property
    def label_width(self) -> float:
        labels = [field.label for field in self.fields]
        return max(map(text_width, labels)) + (4 if any(labels) else 0)

    def room(self, takes_formulas: bool) -> tuple[float, float]:
        """The width and height that one row's boxes need."""
        box = FORMULA_WIDTH if takes_formulas else NUMBER_WIDTH + (LONE_EXTRA if len(self.fields) == 1 else 0)
        return self.label_width + box, BOX_HEIGHT * len(self.fields)

    @property
    def _key(self) -> str:
        return ", ".join(f"{label}: {name}" for name, label in self.fields if label not in ("", name))

    def on_page(self, number: FigureNumber) -> JsonObject:
        fields = [field._asdict() for field in self.fields]
        found = {"kind": "table", "row": self.row, "fields": fields, "key": self._key, "nodes": list(self.nodes)}
        drawn = {"picture": number(self.figure), "labelWidth": self.label_width} if self.figure else {}
        return {**found, "others": self.has_other_rows, **drawn}

    def on_paper(self) -> list[str]:
        drawn = [as_tikz(self.figure, self._boxes(self.figure))] if self.figure else []
        return [*drawn, small(self._key), ANSWER_LINE * 4 if self.has_other_rows else ""]

    def _boxes(self, figure: Figure) -> Iterator[Stroke]:
        indent = self.label_width
        for name in self.nodes:
            left, top, width, _ = figure.diagram.boxes[name].room
            for row, field in enumerate(self.fields):
                box = Box(left + indent, top + row * BOX_HEIGHT, width - indent, BOX_HEIGHT - 3)
                yield box.frame(Pen(QUIET, 0.6))
                yield Text((left + indent / 2 - 1, box.centre[1]), field.label, color=QUIET)
