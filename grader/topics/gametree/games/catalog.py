"""The games, by the name that YAML gives them."""

from grader.catalog import Catalog
from grader.topics.gametree.games.game import Game

GAMES: Catalog[type[Game]] = Catalog(
    "grader.topics.gametree.games",
    {
        "tic-tac-toe": "tic_tac_toe.TicTacToe",
        "nim": "nim.Nim",
        "take-away": "nim.Nim",
        "states": "states.States",
    },
)
