"""Nim and take-away games. A state is the heaps, and whether MAX is to move."""

import re
from collections.abc import Iterator
from string import ascii_lowercase
from typing import Annotated, ClassVar, Literal

from pydantic import BeforeValidator, Field, WithJsonSchema

from grader.errors import Unreadable
from grader.models import Exact, as_list
from grader.prose import counted, listing, quoted
from grader.symbolic.numbers import Number, show_number
from grader.topics.gametree.games.game import Game, Utilities

Heaps = tuple[int, ...]
State = tuple[Heaps, bool]
Sizes = Annotated[
    tuple[Annotated[int, Field(ge=1, le=1000)], ...],
    Field(min_length=1, max_length=len(ascii_lowercase)),
    BeforeValidator(as_list),
    WithJsonSchema({"type": ["integer", "array"], "items": {"type": "integer"}}),
]


class Nim(Game):
    heaps: Sizes
    take: Sizes | None = Field(default=None, description="How many may be taken from one heap; by default any number.")
    last_move: Literal["wins", "loses"] = "wins"
    to_move: Literal["max", "min"] = "max"
    utilities: Utilities = Field(default_factory=Utilities)
    symmetry: bool = Field(
        default=False, description="Keep only the first of the moves that leave the same heaps in any order."
    )
    estimate: Exact | None = Field(default=None, description="What an unfinished game is worth where a search stops.")

    field: ClassVar[str] = "heaps"

    def first_state(self) -> State:
        return self.heaps, self.to_move == "max"

    def moves(self, state: State) -> Iterator[tuple[str, State]]:
        heaps, max_moves = state
        seen = set()
        for index, heap in enumerate(heaps):
            for taken in sorted(set(self.take or range(1, heap + 1))):
                left = (*heaps[:index], heap - taken, *heaps[index + 1 :])
                if taken <= heap and self._merged(left) not in seen:
                    seen.add(self._merged(left))
                    yield (ascii_lowercase[index] if len(heaps) > 1 else "") + str(taken), (left, not max_moves)

    def max_moves(self, state: State) -> bool:
        return state[1]

    def utility(self, state: State) -> Number | None:
        heaps, max_moves = state
        if max(heaps) >= min(self.take or [1]):
            return None
        return self.utilities.loss if max_moves == (self.last_move == "wins") else self.utilities.win

    def estimate_of(self, state: State) -> Number | None:
        return self.estimate

    def position(self, state: State) -> list[int]:
        return list(state[0])

    def identity(self, position: object) -> Heaps:
        items = position if isinstance(position, list) else re.split(r"[\s,;]+", str(position).strip("()[] "))
        if len(items) != len(self.heaps) or not all(re.fullmatch("[0-9]{1,9}", str(item)) for item in items):
            raise Unreadable(
                f"{quoted(position)} is not a position; give each heap, even if empty, as {list(self.heaps)}"
            )
        return self._merged(tuple(map(int, items)))

    def _merged(self, heaps: Heaps) -> Heaps:
        return tuple(sorted(heaps)) if self.symmetry else heaps

    def outcomes(self) -> tuple[Number, Number]:
        return self.utilities.loss, self.utilities.win

    def describe(self) -> str:
        amount = listing(sorted(set(self.take)), "or") if self.take else "any number"
        source = "one heap" if len(self.heaps) > 1 else "it"
        sentences = [
            f"The game starts with {counted(len(self.heaps), 'heap')} of {listing(self.heaps, most=26)}.",
            f"Starting with {self.to_move.upper()}, the players in turn take {amount} from {source}.",
            f"Whoever makes the last move {self.last_move}. {self.utilities.describe(draws=False)}",
        ]
        if self.symmetry:
            sentences.append("Of moves that leave the same heaps in another order, only the first is kept.")
        return " ".join(sentences)

    def describe_names(self) -> str:
        several = "ma2 takes 2 from the first heap, ma2.b1 then 1 from the second"
        example = several if len(self.heaps) > 1 else "m2 takes 2, m2.1 then 1"
        return f"Smaller moves come first, and a node is named by its moves: {example}."

    def describe_estimates(self) -> str:
        return "" if self.estimate is None else f"An unfinished game is worth {show_number(self.estimate)}."
