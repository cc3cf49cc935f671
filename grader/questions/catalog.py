"""The kinds of question, by their `ask`."""

from grader.questions.question import Question
from grader.registry import Registry

QUESTIONS: Registry[Question] = Registry(
    "grader.questions.kinds",
    {
        "value": "value.Value",
        "values": "values.Values",
        "move": "move.Move",
        "moves": "moves.Moves",
        "line": "line.BestLine",
        "pruned": "pruned.Pruned",
        "prunable": "prunable.Prunable",
        "visited": "visited.Visited",
        "count": "count.Count",
        "trace": "trace.Trace",
        "range": "range.WhenItHolds",
        "possible": "possible.Possible",
        "certain": "possible.Certain",
        "construct": "construct.Construct",
        "bounds": "bounds.BoundsSoFar",
        "order": "order.Order",
        "mcts": "mcts.Iterate",
        "counts": "counts.Counts",
        "ucb1": "ucb1.Scores",
        "selection": "selection.Selection",
        "final_move": "final_move.FinalMove",
        "game_tree": "game_tree.GameTree",
        "custom": "custom.Custom",
        "text": "text.Essay",
    },
)
