"""The kinds of question, by their `ask`."""

from grader.catalog import Catalog
from grader.problems.question_kind import SomeKind

QUESTIONS: Catalog[type[SomeKind]] = Catalog(
    "grader.topics.gametree.questions",
    {
        "value": "value.NodeValue",
        "values": "values.Values",
        "move": "move.Move",
        "moves": "moves.Moves",
        "line": "line.BestLine",
        "pruned": "pruned.Pruned",
        "prunable": "prunable.Prunable",
        "visited": "visited.Visited",
        "count": "count.Count",
        "trace": "trace.TraceTable",
        "range": "range.WhenItHolds",
        "possible": "possible.Possible",
        "certain": "possible.Certain",
        "construct": "construct.Construct",
        "optimum": "optimum.BestParameter",
        "bounds": "bounds.BoundsSoFar",
        "order": "order.Order",
        "mcts": "mcts.Iterate",
        "counts": "counts.Counts",
        "ucb1": "ucb1.Scores",
        "selection": "selection.Selection",
        "final_move": "final_move.FinalMove",
        "game_tree": "game_tree.GameTree",
    },
)
