"""Searches by brute force, on trees as a problem file writes them: {"max": [...]}, with numbers for leaves."""

from fractions import Fraction
from itertools import count, product
from math import inf


def kind(node):
    return next(word for word in ("max", "min", "chance") if word in node)


def children(node):
    return node[kind(node)] if isinstance(node, dict) and "leaf" not in node else []


def is_leaf(node):
    return not children(node)


def grown(rng, kinds, leaf=lambda rng: rng.randint(0, 9), widths=(2, 2, 3)):
    """Leaves are {"name": "L1", "leaf": 3}."""
    numbers = count(1)

    def node(kinds):
        if not kinds:
            return {"name": f"L{next(numbers)}", "leaf": leaf(rng)}
        return {kinds[0]: [node(kinds[1:]) for _ in range(rng.choice(widths))]}

    return node(kinds)


def walk(node):
    yield node
    for child in children(node):
        yield from walk(child)


def leaves(node):
    return [each for each in walk(node) if is_leaf(each)]


def value(node, worth=lambda leaf: leaf["leaf"], opponent="min", number=Fraction):
    if is_leaf(node):
        return worth(node)
    below = [value(child, worth, opponent, number) for child in children(node)]
    rule = opponent if kind(node) == "min" else kind(node)
    if rule == "chance":
        weights = [number(p) for p in node["p"]] if "p" in node else [Fraction(1, len(below))] * len(below)
        return sum(weight * each for weight, each in zip(weights, below, strict=True))
    return max(below) if rule == "max" else min(below)


def earned(node, plan, opponent, ties):
    """All that MAX can earn by moves that are best against the planned opponent."""
    if is_leaf(node):
        return {node["leaf"]}
    if kind(node) == "max":
        best = [child for child in children(node) if value(child, opponent=plan) == value(node, opponent=plan)]
        best = {"left": best[:1], "right": best[-1:], None: best}[ties]
        return {each for child in best for each in earned(child, plan, opponent, ties)}
    outcomes = product(*(earned(child, plan, opponent, ties) for child in children(node)))
    return {min(each) if opponent == "min" else Fraction(sum(each), len(each)) for each in outcomes}


def read_by_alphabeta(tree, alpha=-inf, beta=inf, rank=None, worth=lambda leaf: leaf["leaf"]):
    """The leaves in the order of reading. `rank` gives what children are sorted by, from MAX's side."""
    read = []

    def search(node, alpha, beta):
        if is_leaf(node):
            read.append(node["name"])
            return worth(node)
        is_max, seen = kind(node) == "max", []
        for child in sorted(children(node), key=rank, reverse=is_max) if rank else children(node):
            seen.append(search(child, alpha, beta))
            alpha, beta = (max(alpha, *seen), beta) if is_max else (alpha, min(beta, *seen))
            if alpha >= beta:
                break
        return max(seen) if is_max else min(seen)

    search(tree, alpha, beta)
    return read


def skipped_knowing(tree, fits, grid):
    """A leaf is read if two fillings from the grid, which fit and agree but for that leaf, give different roots."""
    names = [leaf["name"] for leaf in leaves(tree)]
    fillings = (dict(zip(names, numbers, strict=True)) for numbers in product(grid, repeat=len(names)))
    worlds = [(each, value(tree, lambda leaf, each=each: each[leaf["name"]])) for each in fillings if fits(each)]
    skipped = []
    for leaf in leaves(tree):
        roots = {}
        for filling, root in worlds:
            roots.setdefault(tuple(filling[name] for name in names if name != leaf["name"]), set()).add(root)
        if any(len(each) > 1 for each in roots.values()):
            worlds = [world for world in worlds if world[0][leaf["name"]] == leaf["leaf"]]
        else:
            skipped.append(leaf["name"])
    return skipped
