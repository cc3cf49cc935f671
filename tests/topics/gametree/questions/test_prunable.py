"""Which leaves some values of the unknowns let a search skip, held against z3 on the definition."""

from tests.oracles import definition
from tests.oracles.answers import Oracle, ideal_options
from tests.oracles.trees import Linear, names
from tests.topics.gametree import random_trees
from tests.topics.gametree.asking import Asked, problem_text, seeded, spoiled


def agrees_with_definition(rng, tree, algorithm, distinct=False):
    asked = Asked(problem_text(tree, {"a": {"ask": "prunable"}}, algorithm=algorithm, distinct=distinct))
    visiting = Oracle(tree, algorithm).tree
    prunable = definition.prunable(visiting, distinct=distinct, **ideal_options(algorithm, last=False))
    assert asked.keys["a"] == [name for name in names(tree.leaves) if name in prunable]
    assert not asked.accepts("a", spoiled(prunable, rng, tree))


def partly_unknown(rng, kinds, leaves):
    """The known leaves all differ, so that `distinct` can hold."""
    tree = random_trees.tree(rng, kinds, leaves)
    numbers = rng.sample(range(random_trees.HIGHEST + 1), rng.randint(0, min(3, len(tree.leaves) - 1)))
    values = [*numbers, *(Linear(f"V{index}") for index in range(len(tree.leaves) - len(numbers)))]
    return random_trees.with_values(tree, dict(zip(names(tree.leaves), rng.sample(values, len(values)), strict=True)))


@seeded(0.15)
def test_prunable_under_alphabeta(rng):
    tree = partly_unknown(rng, random_trees.MINIMAX, leaves=6)
    agrees_with_definition(rng, tree, random_trees.alphabeta(rng), distinct=rng.random() < 0.5)


@seeded(0.25)
def test_prunable_for_every_kind_of_node(rng):
    tree = partly_unknown(rng, random_trees.ALL_KINDS, leaves=5)
    agrees_with_definition(rng, tree, random_trees.ideal(rng), distinct=rng.random() < 0.5)


@seeded(0.1)
def test_prunable_for_tuples(rng):
    tree = random_trees.tree(rng, random_trees.TUPLE_KINDS, leaves=4, value=random_trees.pair)
    unknowns = {leaf.name: (Linear(f"U{i}"), Linear(f"V{i}")) for i, leaf in enumerate(tree.leaves)}
    tree = random_trees.with_values(tree, dict(rng.sample(list(unknowns.items()), rng.randint(1, len(unknowns)))))
    agrees_with_definition(rng, tree, random_trees.ideal_for_tuples(rng))
