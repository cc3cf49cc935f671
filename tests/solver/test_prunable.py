"""Which leaves some values of the unknowns let a search skip, held against z3 on the definition."""

from tests.oracles import definition
from tests.oracles.answers import Oracle, ideal_options
from tests.oracles.trees import Linear, names
from tests.solver import drawing
from tests.solver.asking import Asked, problem_text, seeded, spoiled


def agrees_with_definition(rng, tree, algorithm, distinct=False):
    asked = Asked(problem_text(tree, {"a": {"ask": "prunable"}}, algorithm=algorithm, distinct=distinct))
    visiting = Oracle(tree, algorithm).tree
    prunable = definition.prunable(visiting, distinct=distinct, **ideal_options(algorithm, last=False))
    assert asked.keys["a"] == [name for name in names(tree.leaves) if name in prunable]
    assert not asked.accepts("a", spoiled(prunable, rng, tree))


def partly_unknown(rng, kinds, leaves):
    """The known leaves all differ, so that `distinct` can hold."""
    tree = drawing.tree(rng, kinds, leaves)
    numbers = rng.sample(range(drawing.HIGHEST + 1), rng.randint(0, min(3, len(tree.leaves) - 1)))
    values = [*numbers, *(Linear(f"V{index}") for index in range(len(tree.leaves) - len(numbers)))]
    return drawing.with_values(tree, dict(zip(names(tree.leaves), rng.sample(values, len(values)), strict=True)))


@seeded(0.15)
def test_prunable_under_alphabeta(rng):
    tree = partly_unknown(rng, drawing.MINIMAX, leaves=6)
    agrees_with_definition(rng, tree, drawing.alphabeta(rng), distinct=rng.random() < 0.5)


@seeded(0.25)
def test_prunable_for_every_kind_of_node(rng):
    tree = partly_unknown(rng, drawing.ALL_KINDS, leaves=5)
    agrees_with_definition(rng, tree, drawing.ideal(rng), distinct=rng.random() < 0.5)


@seeded(0.1)
def test_prunable_for_tuples(rng):
    tree = drawing.tree(rng, drawing.TUPLE_KINDS, leaves=4, value=drawing.pair)
    unknowns = {leaf.name: (Linear(f"U{i}"), Linear(f"V{i}")) for i, leaf in enumerate(tree.leaves)}
    tree = drawing.with_values(tree, dict(rng.sample(list(unknowns.items()), rng.randint(1, len(unknowns)))))
    agrees_with_definition(rng, tree, drawing.ideal_for_tuples(rng))
