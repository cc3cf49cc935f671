"""Any small game, written out as states and moves. A state is its name, and whether MAX is to move."""

import re
from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import BeforeValidator, Field, WithJsonSchema, model_validator

from grader.errors import ProblemError, Unreadable
from grader.models import Exact, Model, Text
from grader.prose import listing, quoted, suggestion
from grader.symbolic.names import Names
from grader.symbolic.numbers import Number, show_number
from grader.topics.gametree.games.game import Game

State = tuple[str, bool]
Player = Literal["max", "min"]


def _labelled(moves: object) -> object:
    if not isinstance(moves, list):
        return moves
    if len(set(map(str, moves))) < len(moves):
        raise ValueError("two moves lead to one state; give them labels, as {left: s1, right: s1}")
    return {str(target): target for target in moves}


class Position(Model):
    moves: Annotated[dict[str, str], BeforeValidator(_labelled), WithJsonSchema({"type": ["array", "object"]})] = Field(
        default_factory=dict, description="A list of states, or label: state."
    )
    utility: Exact | None = Field(default=None, description="MAX's, where the game ends.")
    estimate: Exact | None = None
    player: Player | None = Field(default=None, description="Who moves here; by default the players take turns.")


class States(Game):
    start: Text
    states: dict[str, Position]
    to_move: Player = "max"
    repeated: Exact | None = Field(default=None, description="What a state is worth when play returns to it.")

    field: ClassVar[str] = "state"
    prefix: ClassVar[str] = ""

    @model_validator(mode="after")
    def _is_closed(self) -> "States":
        self._require_state(self.start, "start")
        for name, position in self.states.items():
            if bool(position.moves) == (position.utility is not None):
                raise ProblemError(f"state {quoted(name)} needs either moves or a utility", "states", name)
            for label, target in position.moves.items():
                self._require_state(target, "states", name, "moves")
                if not re.fullmatch(r"(?!(?:root|none|l\d+)$)\w+", label, re.IGNORECASE):
                    raise ProblemError(
                        f"{quoted(label)} cannot name a move: use letters, digits and _, and not root, none or an "
                        "L-number; label the moves, as {left: s1, right: s2}",
                        *("states", name, "moves"),
                    )
        return self

    def _require_state(self, name: str, *at: str) -> None:
        if name not in self.states:
            raise ProblemError(f"there is no state {quoted(name)}{suggestion(name, self.states)}", *at)

    def _entered(self, name: str, max_moves: bool) -> State:
        player = self.states[name].player
        return name, player == "max" if player else max_moves

    def first_state(self) -> State:
        return self._entered(self.start, self.to_move == "max")

    def moves(self, state: State) -> Iterator[tuple[str, State]]:
        return ((label, self._entered(target, not state[1])) for label, target in self.states[state[0]].moves.items())

    def max_moves(self, state: State) -> bool:
        return state[1]

    def utility(self, state: State) -> Number | None:
        return self.states[state[0]].utility

    def estimate_of(self, state: State) -> Number | None:
        return self.states[state[0]].estimate

    def position(self, state: State) -> str:
        return state[0]

    def identity(self, position: object) -> str:
        typed = str(position).strip()
        if (name := typed if typed in self.states else Names(self.states).find(typed)) is None:
            raise Unreadable(f"{quoted(position)} is not a state; the game has {listing(self.states)}")
        return name

    def can_repeat(self) -> bool:
        return True

    def repeat_value(self) -> Number | None:
        return self.repeated

    def describe(self) -> str:
        first = "MAX" if self.first_state()[1] else "MIN"
        sentences = [f"The game starts in {self.start}, with {first} to move, and the players take turns."]
        sentences += [_describe(name, position) for name, position in self.states.items()]
        if self.repeated is not None:
            sentences.append(
                "If play returns to a state with the same player to move, the game ends there and is worth "
                f"{show_number(self.repeated)}."
            )
        return " ".join(sentences)

    def describe_names(self) -> str:
        return "A node is named by the moves that lead to it, with dots between them."


def _describe(name: str, position: Position) -> str:
    if position.utility is not None:
        return f"In {name} the game ends, worth {show_number(position.utility)} to MAX."
    moves = [target if label == target else f"{target} ({label})" for label, target in position.moves.items()]
    estimate = "" if position.estimate is None else f" (estimate {show_number(position.estimate)})"
    mover = position.player.upper() if position.player else "one"
    return f"From {name}{estimate} {mover} can move to {listing(moves, 'or', most=len(moves))}."
