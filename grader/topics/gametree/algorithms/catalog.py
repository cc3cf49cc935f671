"""The algorithms, by the name that YAML gives them."""

from grader.catalog import Catalog
from grader.topics.gametree.algorithms.algorithm import Algorithm

ALGORITHMS: Catalog[type[Algorithm]] = Catalog(
    "grader.topics.gametree.algorithms",
    {
        "minimax": "minimax.Minimax",
        "expectimax": "minimax.Expectimax",
        "expectiminimax": "minimax.Minimax",
        "maxn": "minimax.Minimax",
        "alphabeta": "alphabeta.AlphaBeta",
        "negamax": "negamax.Negamax",
        "ideal": "ideal.Ideal",
        "mcts": "mcts.Mcts",
    },
)
