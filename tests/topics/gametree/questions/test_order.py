"""Best and worst orders, held against trying every order."""

from tests.oracles.answers import Oracle
from tests.oracles.trees import INF
from tests.topics.gametree import random_trees
from tests.topics.gametree.asking import Asked, problem_text, seeded

GOALS = {"most_pruned": max, "least_pruned": min}


def agrees_with_every_order(rng, tree, algorithm):
    questions = {goal: {"ask": "order", "goal": goal} for goal in GOALS}
    asked = Asked(problem_text(tree, questions, algorithm=algorithm))
    pruned = Oracle(tree, algorithm).pruned_by_order()
    for goal, best in GOALS.items():
        assert pruned[tuple(asked.keys[goal])] == best(pruned.values())
        for order in rng.sample(list(pruned), min(6, len(pruned))):
            assert asked.accepts(goal, order) == (pruned[order] == best(pruned.values()))


@seeded(0.6)
def test_order_under_alphabeta(rng):
    tree = random_trees.tree(rng, leaves=8, value=lambda rng: rng.choice((*range(5), *range(5), INF)), estimates=True)
    agrees_with_every_order(rng, tree, random_trees.alphabeta(rng) | {"depth": rng.randint(2, 6)})


@seeded(0.1)
def test_order_for_every_kind_of_node(rng):
    agrees_with_every_order(rng, random_trees.tree(rng, random_trees.ALL_KINDS, leaves=4), random_trees.ideal(rng))


@seeded(0.035)
def test_order_for_tuples(rng):
    tree = random_trees.tree(rng, random_trees.TUPLE_KINDS, leaves=4, value=random_trees.pair)
    agrees_with_every_order(rng, tree, random_trees.ideal_for_tuples(rng))
