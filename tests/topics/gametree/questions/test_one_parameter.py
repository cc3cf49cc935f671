"""Keys in one real parameter, held against the solver on plain numbers at and around every breakpoint."""

from dataclasses import replace
from fractions import Fraction

from tests.oracles.answers import Oracle
from tests.oracles.reading import at, numbers_in
from tests.oracles.trees import INF, Linear, Tree, filled, named
from tests.topics.gametree import random_trees
from tests.topics.gametree.asking import Asked, keys_of, load, problem_text, seeded

STEP = Fraction(1, 1000)


def agrees_around_breakpoints(rng, tree, algorithm, low=-INF, high=INF):
    settings = {"algorithm": algorithm, "ties": rng.choice(random_trees.SIDES)}
    questions = random_trees.questions(rng, tree, algorithm)
    claim = random_trees.claim(rng, tree, prunes=algorithm["name"] in ("alphabeta", "ideal"))
    domain = {"X": "real" if low == -INF else f"{low} <= X <= {high}"}
    asked = Asked(
        problem_text(tree, questions | {"range": {"ask": "range", "when": claim}}, parameters=domain, **settings)
    )
    breakpoints = numbers_in(asked.keys) | {0, 1}
    for x in sorted({x + step for x in breakpoints for step in (-STEP, 0, STEP) if low <= x + step <= high}):
        point = {"X": x}
        concrete = filled(tree, point)
        keys = keys_of(load(problem_text(concrete, questions, **settings)))
        assert {id: at(asked.keys[id], point) for id in keys} == at(keys, {}), point
        if x in breakpoints:
            holds = Oracle(concrete, **settings).holds(claim)
            assert at(asked.keys["range"], point) == holds, point
    slipped = f"X != {x}" if asked.keys["range"] == "all" else f"X = {x}"
    if asked.keys["range"] not in ("all", "none"):
        slipped = f"({asked.keys['range']}) {'and X !=' if at(asked.keys['range'], point) else 'or X ='} {x}"
    assert not asked.accepts("range", slipped)


def with_x(rng, tree):
    return random_trees.with_variables(rng, tree, [random_trees.term(rng, "X") for _ in range(rng.randint(1, 3))])


@seeded(0.15)
def test_alphabeta(rng):
    tree = random_trees.tree(rng, value=lambda rng: rng.choice((-INF, *range(5), *range(5), INF)))
    agrees_around_breakpoints(rng, with_x(rng, tree), random_trees.alphabeta(rng))


@seeded(0.1)
def test_ideal(rng):
    tree = with_x(rng, random_trees.tree(rng, random_trees.ALL_KINDS, leaves=6))
    agrees_around_breakpoints(rng, tree, random_trees.ideal(rng, bounds=([0, 6],)), low=0, high=3)


@seeded(0.05)
def test_ideal_on_tuples(rng):
    tree = with_x(rng, random_trees.tree(rng, random_trees.TUPLE_KINDS, leaves=4, value=random_trees.pair))
    agrees_around_breakpoints(rng, tree, random_trees.ideal_for_tuples(rng), low=0, high=2)


@seeded(0.1)
def test_minimax_on_tuples(rng):
    tree = with_x(rng, random_trees.tree(rng, random_trees.TUPLE_KINDS, value=random_trees.pair))
    agrees_around_breakpoints(rng, tree, {"name": "minimax"})


@seeded(0.05)
def test_mcts(rng):
    agrees_around_breakpoints(rng, with_x(rng, random_trees.tree(rng, leaves=6)), random_trees.mcts(rng))


@seeded(0.07)
def test_a_parameter_as_a_probability(rng):
    def lottery():
        outcomes = tuple(random_trees.tree(rng, leaves=2) for _ in range(2))
        return Tree("chance", outcomes, p=(Linear("X", -1, 1), Linear("X"))[:: rng.choice((1, -1))])

    top = random_trees.tree(rng, ("max", "min", "median", "coin"), leaves=2)
    children = [*top.children[1:], lottery(), lottery()]
    tree = named(replace(top, children=tuple(rng.sample(children, len(children)))))
    agrees_around_breakpoints(rng, tree, random_trees.ideal(rng), low=0, high=1)
