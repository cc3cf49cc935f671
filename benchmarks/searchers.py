"""Simulated students of graph search: how often the misconception that each has is named."""

import json
import random
import tempfile
from collections import Counter
from pathlib import Path

import grader
from grader.grading.submission_grader import SubmissionGrader
from tests.oracles import graphs

SLIPS = {
    "goal_on_generation": ["bfs", "ucs", "astar"],
    "g_left_out": ["astar"],
    "h_summed": ["astar", "greedy"],
    "closed_expanded": ["bfs", "dfs", "ucs", "astar"],
    "cheaper_ignored": ["ucs", "astar"],
    "arrow_backwards": ["bfs", "dfs", "ucs", "astar"],
    "other_ties": ["ucs", "greedy", "astar"],
    "other_successors": ["bfs", "dfs", "ids"],
}
OTHER_OPTIONS = {"other_ties": {"ties": "oldest"}, "other_successors": {"successors": "reverse_alphabetical"}}


def simulate(problems, seed=0):
    """By misconception: the wrong answers, and those in which it is named."""
    rng, wrong, named = random.Random(seed), Counter(), Counter()
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(problems):
            slip = rng.choice(list(SLIPS))
            graph, options = graphs.random_graph(rng, size=rng.randint(6, 9)), {"name": rng.choice(SLIPS[slip])}
            try:
                order, path, rows = graphs.search(graph, options | OTHER_OPTIONS.get(slip, {}), slip)
            except graphs.Endless:
                continue
            answers = {"expanded": [*order, "G"], "path": path}
            answers |= {"frontier": rows} if options["name"] in ("ucs", "greedy", "astar") and rows else {}
            text = {"graph": graph, "algorithm": options, "questions": {ask: {"ask": ask} for ask in answers}}
            (file := Path(folder, "p.yaml")).write_text(json.dumps(text))
            for mark in SubmissionGrader(grader.load(file), "full").mark_answers({"p": answers}):
                wrong[slip] += mark.status != "correct"
                named[slip] += slip in mark.misconceptions
    return wrong, named


if __name__ == "__main__":
    wrong, named = simulate(3_000)
    for slip in SLIPS:
        print(f"{slip}: named in {named[slip]} of {wrong[slip]} wrong answers")
    print(f"All: {named.total() / wrong.total():.1%} of {wrong.total()}")
