"""Tic-tac-toe. A state is the nine cells in reading order, then whose turn it is."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, WithJsonSchema, model_validator

from grader.errors import GraderError, Unreadable
from grader.json_types import Json
from grader.models import Text
from grader.prose import quoted
from grader.symbolic.formula import Expr, evaluate
from grader.symbolic.irrational import has_irrationals
from grader.symbolic.names import Names
from grader.symbolic.numbers import Number
from grader.symbolic.parser import parse_formula
from grader.symbolic.printer import show
from grader.topics.gametree.games.game import Game, Utilities

LINES = [
    slice(0, 3),
    slice(3, 6),
    slice(6, 9),
    slice(0, 9, 3),
    slice(1, 9, 3),
    slice(2, 9, 3),
    slice(0, 9, 4),
    slice(2, 7, 2),
]
TURN = (6, 3, 0, 7, 4, 1, 8, 5, 2)
FLIP = (2, 1, 0, 5, 4, 3, 8, 7, 6)
COUNTS = {f"{side.upper()}{n}": side * n for side in "xo" for n in range(4)}  # each with the marks in such a line
OTHER = {"x": "o", "o": "x"}
_MARKS = str.maketrans({"×": "x", "0": "o", "…": "..."} | dict.fromkeys("_-·–—", ".") | dict.fromkeys("/|,\n\r", ""))


def cells_of(board: object) -> str:
    rows = [_row(row) for row in board] if isinstance(board, list) else [_row(board)]
    cells = "".join(rows)
    if len(cells) != 9 or set(cells) - set("xo.") or len({len(row) for row in rows}) > 1:
        raise Unreadable(f'{quoted(board)} is not a board; write three rows of x, o and ".", as ["o.o", ".x.", "xx."]')
    return cells


def _row(row: object) -> str:
    text = "".join(str(cell or ".") for cell in row) if isinstance(row, list) else str(row or ".")
    text = text.lower().translate(_MARKS)
    return text.replace(" ", "." if len(text) in (1, 3) else "")


def _checked_board(board: object) -> str:
    try:
        return cells_of(board)
    except Unreadable as error:
        raise ValueError(str(error)) from error


def _least_image(cells: str) -> str:
    images = [cells]
    for mapping in (TURN, TURN, TURN, FLIP, TURN, TURN, TURN):
        images.append("".join(images[-1][cell] for cell in mapping))
    return min(images)


def _lines(state: str) -> list[str]:
    return [state[line] for line in LINES]


@lru_cache(maxsize=64)
def _estimate(text: str) -> Expr:
    return parse_formula(text, Names(COUNTS))


def _checked_estimate(text: str) -> str:
    try:
        formula = _estimate(text)
        if has_irrationals(formula):
            raise Unreadable("an estimate must be a fraction")
        evaluate(formula, dict.fromkeys(COUNTS, 1))
    except GraderError as error:
        raise ValueError(str(error)) from error
    return show(formula)


Side = Annotated[Literal["x", "o"], BeforeValidator(lambda mark: str(mark).lower())]
Board = Annotated[str, PlainValidator(_checked_board), WithJsonSchema({"type": ["array", "string"]})]


class TicTacToe(Game):
    board: Board = "." * 9
    to_move: Side | None = Field(default=None, description="By default the side with fewer marks, else x.")
    max: Side | None = Field(default=None, description="The side that MAX plays; by default the one to move.")
    utilities: Utilities = Field(default_factory=Utilities)
    symmetry: bool = Field(
        default=False, description="Keep only the first of the moves that lead to symmetric positions."
    )
    estimate: Annotated[Text, AfterValidator(_checked_estimate)] | None = Field(
        default=None, description="A formula in Xn, the number of lines with n of x and no o, and On likewise."
    )

    field: ClassVar[str] = "board"
    separator: ClassVar[str] = ""

    @model_validator(mode="after")
    def _can_arise(self) -> "TicTacToe":
        if self.board.count(OTHER[self._mover]) - self.board.count(self._mover) not in (0, 1):
            raise ValueError(f"with these marks on the board it cannot be {self._mover}'s turn")
        return self

    @property
    def _mover(self) -> str:
        return self.to_move or ("o" if self.board.count("x") > self.board.count("o") else "x")

    @property
    def _max_side(self) -> str:
        return self.max or self._mover

    def first_state(self) -> str:
        return self.board + self._mover

    def moves(self, state: str) -> Iterator[tuple[str, str]]:
        seen = set()
        for cell in range(9):
            if state[cell] == ".":
                cells = state[:cell] + state[9] + state[cell + 1 : 9]
                if (image := _least_image(cells) if self.symmetry else cells) not in seen:
                    seen.add(image)
                    yield str(cell + 1), cells + OTHER[state[9]]

    def max_moves(self, state: str) -> bool:
        return state[9] == self._max_side

    def utility(self, state: str) -> Number | None:
        lines = _lines(state)
        for side in "xo":
            if side * 3 in lines:
                return self.utilities.win if side == self._max_side else self.utilities.loss
        return None if "." in state else self.utilities.draw

    def estimate_of(self, state: str) -> Number:
        """By default the lines still open to MAX, less those open to MIN."""
        if self.estimate:
            marks = [line.replace(".", "") for line in _lines(state)]
            number: Number = evaluate(_estimate(self.estimate), {name: marks.count(COUNTS[name]) for name in COUNTS})
            return number
        own = self._max_side
        return sum((own in line) - (OTHER[own] in line) for line in _lines(state))

    def position(self, state: str) -> list[str]:
        return _lines(state)[:3]

    def rows(self, position: Json) -> tuple[str, ...]:
        cells = cells_of(position)
        return cells[:3], cells[3:6], cells[6:]

    def identity(self, position: object) -> str:
        return _least_image(cells_of(position)) if self.symmetry else cells_of(position)

    def outcomes(self) -> tuple[Number, Number]:
        return self.utilities.loss, self.utilities.win

    def describe(self) -> str:
        symmetry = " Of moves that lead to turned or mirrored boards, only the first is kept." if self.symmetry else ""
        return (
            f"Tic-tac-toe from the board {' / '.join(self.position(self.board))}, with {self._mover} to move; "
            f"MAX plays {self._max_side}. {self.utilities.describe(draws=True)}{symmetry}"
        )

    def describe_names(self) -> str:
        return "Cells are 1 to 9 in reading order, and a node is named by the cells played: root, m4, m42."

    def describe_estimates(self) -> str:
        if self.estimate:
            return (
                f"Where a search stops early, a board is worth {self.estimate} to MAX. Xn is the number of rows, "
                "columns and diagonals with n of x and no o, and On the number with n of o and no x."
            )
        return "Where a search stops early, a board is worth the lines still open to MAX less those open to MIN."
