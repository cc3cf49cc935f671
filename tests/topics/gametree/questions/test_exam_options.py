"""Utilities, plans, sorted children, windows and what is known in advance, each against a search by brute force."""

import json
import math
from fractions import Fraction
from itertools import pairwise

import pytest

from tests.making import asking, faults, mark, problem
from tests.oracles import plain
from tests.topics.gametree.asking import seeded

TEXTBOOK = "[[3, 12, 8], [2, 4, 6], [14, 5, 2]]"
BINS = "[[-4, 10], [1, 2], [-2, 5]]"


def text_of(tree, question, **settings):
    return json.dumps({"tree": tree, "questions": {"q": question}, **settings}, default=str)


def key(tree, question, **settings):
    """It is also explained, and marked as right."""
    text = text_of(tree, question, **settings)
    asked = problem(text).questions["q"]
    assert asked.instructions and all(step.text for step in asked.steps())
    assert mark(text, asked.answer).status == "correct"
    return asked.answer


def exactly(written):
    return Fraction(str(written))


@seeded()
def test_a_utility_is_applied_to_each_leaf(rng):
    tree = plain.grown(rng, rng.sample(["max", "min", "chance"], 3), lambda rng: rng.randint(1, 9))
    formulas = {"leaf^2": lambda x: x * x, "10 - 2*leaf": lambda x: 10 - 2 * x, "sqrt(leaf)": math.sqrt}
    text, utility = rng.choice([*formulas.items(), ("ln(leaf + 1)", math.log1p)])
    wanted = plain.value(tree, lambda leaf: utility(leaf["leaf"]))
    assert float(exactly(key(tree, {"ask": "value", "utility": text}))) == pytest.approx(float(wanted), abs=1e-4)


@pytest.mark.parametrize(("utility", "sure", "value"), [("sqrt(leaf)", 8, "2*sqrt(2)"), ("ln(leaf)", 6, "ln(6)")])
def test_irrational_utilities_that_are_equal_tie(utility, sure, value):
    tree = f"{{max: [{{chance: [2, 18]}}, {sure}]}}"
    assert [mark(asking(tree, f"ask: move, utility: {utility}"), move).score for move in ("B", "L3")] == [1, 1]
    assert mark(asking(tree, f"ask: value, utility: {utility}"), value).status == "correct"


@seeded()
def test_a_plan_earns_what_its_moves_earn(rng):
    tree = plain.grown(rng, ["max", "min", "max", "min"][: rng.choice([2, 4])], lambda rng: rng.randint(0, 4))
    (plan, opponent), ties = rng.sample(["min", "chance"], 2), rng.choice(["left", "right", None])
    question, settings = {"ask": "value", "plan": plan, "opponent": opponent}, {"ties": ties} if ties else {}
    if len(wanted := plain.earned(tree, plan, opponent, ties)) == 1:
        assert {exactly(key(tree, question, **settings))} == wanted
    else:
        assert "tie" in faults(text_of(tree, question))[0]


@seeded()
def test_children_are_visited_in_the_stated_order_within_the_stated_window(rng):
    tree = plain.grown(rng, rng.choice([["max", "min", "max"], ["min", "max", "min"]]))
    for node in plain.walk(tree):
        node |= {} if plain.is_leaf(node) else {"estimate": rng.randint(0, 9)}
    ranks = {
        "left": None,
        "best": plain.value,
        "worst": lambda node: -plain.value(node),
        "estimate": lambda node: node.get("estimate", node.get("leaf")),
    }
    order, name = rng.choice(list(ranks)), rng.choice(["alphabeta", "negamax"])
    low, high = sorted(rng.sample([-math.inf, *range(10), math.inf], 2))
    window = [-high, -low] if name == "negamax" and "min" in tree else [low, high]
    algorithm = {"name": name, "order": order, "window": list(map(str, window))}
    assert key(tree, {"ask": "visited"}, algorithm=algorithm) == plain.read_by_alphabeta(tree, low, high, ranks[order])


@seeded(0.4)
def test_a_range_under_a_window_or_an_order(rng):
    tree = plain.grown(rng, ["max", "min", "max"], widths=(2,))
    rng.choice(plain.leaves(tree))["leaf"] = "X"
    order, leaf = rng.choice(["left", "best"]), rng.choice(plain.leaves(tree))["name"]
    settings = {"parameters": {"X": "real"}, "algorithm": {"name": "alphabeta", "order": order, "window": [2, 7]}}
    for x in (Fraction(n, 2) for n in rng.sample(range(-1, 20), 4)):

        def worth(leaf, x=x):
            return x if leaf["leaf"] == "X" else leaf["leaf"]

        rank = (lambda node, worth=worth: plain.value(node, worth)) if order == "best" else None
        question = {"ask": "possible", "when": [{"visited": leaf}], "given": f"{x} <= X <= {x}"}
        is_read = leaf in plain.read_by_alphabeta(tree, 2, 7, rank, worth)
        assert problem(text_of(tree, question, **settings)).questions["q"].key is is_read


def fits_estimates(tree, margin):
    def fits(filling):
        estimated = (node for node in plain.walk(tree) if "estimate" in node)
        return all(abs(plain.value(n, lambda leaf: filling[leaf["name"]]) - n["estimate"]) <= margin for n in estimated)

    return fits


@seeded(0.4)
def test_ideal_pruning_of_sorted_leaves(rng):
    tree = plain.grown(
        rng, [rng.choice(["max", "min"]), rng.choice(["max", "min"])], lambda rng: rng.randint(1, 3), (2,)
    )
    tree[plain.kind(tree)][1] = {rng.choice(["max", "min"]): [{"name": f"L{n}", "leaf": 0} for n in (3, 4, 5)]}
    siblings = rng.choice(["descending", "ascending"])
    for node in plain.children(tree):
        numbers = sorted((rng.randint(1, 3) for _ in plain.children(node)), reverse=siblings == "descending")
        for leaf, number in zip(plain.children(node), numbers, strict=True):
            leaf["leaf"] = number

    def fits(filling):
        pairs = (pair for node in plain.children(tree) for pair in pairwise(plain.children(node)))
        gaps = [filling[first["name"]] - filling[second["name"]] for first, second in pairs]
        return min(gaps) >= 0 if siblings == "descending" else max(gaps) <= 0

    found = key(tree, {"ask": "pruned"}, algorithm={"name": "ideal", "siblings": siblings})
    assert found == plain.skipped_knowing(tree, fits, range(5))


@seeded(0.3)
def test_ideal_pruning_with_estimates_that_are_near(rng):
    tree = plain.grown(rng, rng.sample(["max", "min"], 2), lambda rng: rng.randint(2, 5), widths=(2,))
    for node in plain.children(tree):
        node["estimate"] = plain.value(node) + rng.randint(-1, 1)
    found = key(tree, {"ask": "pruned"}, algorithm={"name": "ideal", "estimate_within": 1})
    assert found == plain.skipped_knowing(tree, fits_estimates(tree, 1), range(8))


def test_sorted_leaves_under_a_parameter():
    text = asking(
        "{max: [3, {chance: [X, 2, 0]}]}",
        "ask: range, when: {pruned: L4}",
        "parameters: {X: real}",
        "algorithm: {name: ideal, siblings: descending}",
    )
    assert mark(text, "X <= 5").status == "correct"  # (X + 2 + 2)/3 <= 3


ESTIMATED = "{max: [{min: [3, 5], estimate: 9}, {min: [6, 7], estimate: 1}]}"


@pytest.mark.parametrize(
    ("tree", "question", "answer", "misconception", "words"),
    [
        ("{chance: [2, 4]}", "ask: value, utility: leaf^2", 9, "utility_of_mean", "0.5 * 4 + 0.5 * 16"),
        ("{chance: [2, 4]}", "ask: value, utility: leaf^2", 3, "utility_ignored", "as they are written"),
        (BINS, "ask: value, plan: chance", 3, "planned_value", "picks B, which really earns -4"),
        (BINS, "ask: value, plan: chance", 1, "plan_ignored", "MAX expects B = 3"),
        (TEXTBOOK, "ask: pruned, algorithm: {name: alphabeta, order: best}", "L5, L6", "direction", "L8 is pruned"),
        (
            TEXTBOOK,
            "ask: pruned, algorithm: {name: alphabeta, window: [5, 9]}",
            "L5, L6",
            "window_ignored",
            "alpha = 5",
        ),
        (ESTIMATED, "ask: pruned, algorithm: {name: alphabeta, order: estimate}", "L2", "true_order", "You prune L2"),
        (
            "{max: [4, {chance: [3, 1]}, {min: [2, 1]}]}",
            "ask: pruned, algorithm: {name: ideal, siblings: descending}",
            "L5",
            "knowledge_ignored",
            "L3",
        ),
    ],
)
def test_the_usual_misconception_is_named_with_evidence(tree, question, answer, misconception, words):
    given = mark(asking(tree, question), answer)
    assert misconception in given.misconceptions and words in given.feedback


@pytest.mark.parametrize(
    ("tree", "question", "reason"),
    [
        ("[[-1, 2], [3, 4]]", "ask: value, utility: sqrt(leaf)", "the utility of -1 is no number"),
        ("[[X, 2], [3, 4]]", "ask: value, utility: sqrt(leaf)", "no exact answer"),
        (TEXTBOOK, "ask: value, utility: 7", 'a formula in "leaf"'),
        (TEXTBOOK, "ask: value, plan: random", '"random" is not a kind of node'),
        (TEXTBOOK, "ask: pruned, algorithm: {name: alphabeta, window: [5, 5]}", "alpha below beta"),
        (TEXTBOOK, "ask: pruned, algorithm: {name: alphabeta, order: estimate}", "B has none"),
        (TEXTBOOK, "ask: order, algorithm: {name: alphabeta, order: best}", "the student is to choose the order"),
        (TEXTBOOK, "ask: pruned, algorithm: {name: ideal, siblings: descending}", "L1 is below L2"),
        (ESTIMATED, "ask: pruned, algorithm: {name: ideal, estimate_within: 2}", "B is not within 2"),
        (TEXTBOOK, "ask: value, tree: X1", "only one tree"),
    ],
)
def test_what_has_no_answer_is_refused_with_the_reason(tree, question, reason):
    [fault] = faults(asking(tree, question))
    assert reason in fault
