"""Exam-sized problems with one question each, drawn afresh, and a wrong answer to each."""

import json
from math import prod

PARAMETERS = "PQRTUX"
SHAPES = [(3, 3), (2, 2, 3), (2, 2, 2, 2), (3, 3, 3), (5, 3, 2)]  # the children of a node on each level
CLAIMS = ("range", "possible", "certain", "construct")
ON_TREES = {
    **{ask: {} for ask in ("value", "values", "move", "moves", "line", "pruned", "prunable", "visited", "trace")},
    "count": {"of": "pruned_leaves"},
    "bounds": {"after": "L2"},
    "order": {},
    "optimum": {"over": "P", "goal": "max"},
    **{ask: {"when": {"pruned": "L6"}} for ask in CLAIMS},
}
ON_MCTS = {
    "mcts": {"iterations": 4},
    "counts": {"iterations": 4},
    "ucb1": {"iterations": 6},
    "selection": {"iteration": 6},
    "final_move": {"iterations": 6},
}
ON_GRAPHS = {
    **{ask: {} for ask in ("expanded", "path", "cost", "frontier", "admissible", "consistent", "paths")},
    **{ask: {"when": [{"admissible": "h"}, {"expands_first": ["A", "B"]}]} for ask in CLAIMS},
}
KINDS = {"tree": ON_TREES, "mcts": ON_MCTS, "graph": ON_GRAPHS, "game": ["game_tree"], "basic": ["custom", "text"]}


def cells():
    """Each topic, kind of question and number of parameters that go together."""
    for topic, asks in KINDS.items():
        for ask in asks:
            if ask in (*CLAIMS, "prunable", "optimum"):
                counts = (1, 3, 6)
            elif topic in ("mcts", "game") or ask in ("text", "admissible", "consistent"):
                counts = (0,)
            else:
                counts = (0, 1, 3, 6)
            yield from ((topic, ask, count) for count in counts)


def problem(rng, topic, ask, count, numbers=None):
    """`rng` draws the shape. With `numbers`, it gets other numbers from there, and numbers for its parameters."""
    names = list(PARAMETERS[:count])
    values = [str(numbers.randint(1, 9)) for _ in names] if numbers else names
    parameters = {} if numbers else dict.fromkeys(names, "real")
    question = {"ask": ask}
    if topic == "basic":
        question["text"] = "What is their sum?"
        question |= {"answer": " + ".join(["1", *values])} if ask == "custom" else {}
        return {"parameters": parameters, "questions": {"q": question}}
    if topic == "game":
        return {"game": {"name": "nim", "heaps": rng.choice([4, 5])}, "questions": {"q": question}}
    question |= KINDS[topic][ask]
    if topic == "graph":
        body = {"graph": _graph(rng, values, numbers), "algorithm": "astar"}
        row = list(body["graph"]["heuristics"]["h"])
        question |= {"among": [row, row[:1] + row[2:]]} if ask == "paths" else {}
        return {"parameters": {name: f"{name} >= 0" for name in parameters}, **body, "questions": {"q": question}}
    if ask == "optimum":
        parameters = {name: f"0 <= {name} <= 20" for name in parameters}
        question |= {"given": " and ".join(f"{name} = 7" for name in names[1:])} if names[1:] else {}
    algorithm = {"name": "mcts", "select": {"ucb1": 2}} if topic == "mcts" else "alphabeta"
    tree = _tree(rng, values, numbers)
    return {"parameters": parameters, "tree": tree, "algorithm": algorithm, "questions": {"q": question}}


def wrong_answer(ask, count, sibling_key):
    """`sibling_key()` is the key of the same question with other numbers."""
    fixed = {"range": "P < 4.5", "possible": False, "certain": True, "prunable": ["L1"], "text": "Because."}
    fixed |= {"construct": dict.fromkeys(PARAMETERS[:count], 19), "optimum": {"P": 1, "value": 0}}
    fixed |= {"game_tree": {"heaps": [4], "children": [{"heaps": [3], "utility": 1}]}}
    return fixed[ask] if ask in fixed else sibling_key()


def _numbers(rng, numbers, amount, values, most):
    drawn = [rng.randint(1, most) for _ in range(amount)]
    drawn = [numbers.randint(1, most) for _ in drawn] if numbers else drawn
    for place, value in zip(rng.sample(range(amount), len(values)), values, strict=True):
        drawn[place] = value
    return drawn


def _tree(rng, values, numbers):
    shape = rng.choice(SHAPES)
    level = _numbers(rng, numbers, prod(shape), values, 20)
    for width in reversed(shape):
        level = [level[start : start + width] for start in range(0, len(level), width)]
    return level[0]


def _graph(rng, values, numbers):
    """A row of states with some short cuts. Half of the parameters are costs, and half are heuristic values."""
    states = [*"ABCDEFGHIJKLMNO", *(f"S{number}" for number in range(10))][: rng.choice([8, 12, 25])]
    pairs = [(a, b) for at, a in enumerate(states) for b in states[at + 1 : at + 4]]
    pairs = [(a, b) for a, b in pairs if states.index(b) == states.index(a) + 1 or a == "A" or rng.random() < 0.3]
    costs = _numbers(rng, numbers, len(pairs), values[1::2], 9)
    estimates = _numbers(rng, numbers, len(states) - 1, values[::2], 3)
    return {
        "start": "A",
        "goals": [states[-1]],
        "directed": True,
        "edges": [[a, b, cost] for (a, b), cost in zip(pairs, costs, strict=True)],
        "heuristics": {"h": dict(zip(states, [*estimates, 0], strict=True))},
    }


def write(path, data):
    path.write_text(json.dumps(data))
    return path
