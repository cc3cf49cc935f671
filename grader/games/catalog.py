"""The games, by the name that YAML gives them."""

from grader.games.game import Game
from grader.registry import Registry

GAMES: Registry[Game] = Registry(
    "grader.games",
    {
        "tic-tac-toe": "tic_tac_toe.TicTacToe",
        "nim": "nim.Nim",
        "take-away": "nim.Nim",
        "states": "states.States",
    },
)
