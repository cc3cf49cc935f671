"""The algorithms, by the name that YAML gives them."""

from grader.registry import Registry
from grader.search.run import Algorithm

ALGORITHMS: Registry[Algorithm] = Registry(
    "grader.search",
    {
        **dict.fromkeys(("minimax", "expectimax", "expectiminimax", "maxn"), "minimax.Minimax"),
        "alphabeta": "alphabeta.AlphaBeta",
        "ideal": "ideal.Ideal",
        "mcts": "mcts.Mcts",
    },
)
