"""Ideal pruning, put to z3 word for word: a leaf is pruned if the root cannot depend on it."""

from fractions import Fraction
from functools import reduce
from itertools import combinations

import z3

from tests.oracles.trees import PLAYERS, TASTES, Linear

# Far smaller than any gap that the tests' small integers and fractions leave.
NUDGE = z3.Q(1, 10**7)


def real(number):
    return z3.Q(*Fraction(number).as_integer_ratio())


def greater(a, b):
    return z3.If(a >= b, a, b)


def lesser(a, b):
    return z3.If(a >= b, b, a)


def median(terms):
    terms = list(terms)
    for end in range(len(terms) - 1, 0, -1):
        for i in range(end):
            terms[i], terms[i + 1] = lesser(terms[i], terms[i + 1]), greater(terms[i], terms[i + 1])
    return (terms[(len(terms) - 1) // 2] + terms[len(terms) // 2]) / 2


def combined(node, terms):
    match node.kind:
        case "max":
            return reduce(greater, terms)
        case "min":
            return reduce(lesser, terms)
        case "median":
            return median(terms)
        case "coin":
            return (reduce(lesser, terms) + reduce(greater, terms)) / 2
        case "wary":
            return (3 * reduce(lesser, terms) + median(terms)) / 4
    return sum(real(p) * term for p, term in zip(node.weights, terms, strict=True))


def value(node, leaves, last=False):
    """A list of terms, one for each player."""
    if not node.children:
        return leaves[node.name]
    values = [value(child, leaves, last) for child in node.children]
    if node.kind in TASTES:
        taste = TASTES[node.kind]
        return reduce(
            lambda best, new: [z3.If(taste(new) > taste(best), a, b) for a, b in zip(new, best, strict=True)],
            values[::-1] if last else values,
        )
    columns = list(zip(*values, strict=True))
    if node.kind == "ghost":
        xs, ys = columns
        return [reduce(lesser, xs), greater(sum(xs) / len(xs), reduce(lesser, ys))]
    return [combined(node, column) for column in columns]


def parts(leaf):
    return leaf.value if isinstance(leaf.value, tuple) else (leaf.value,)


def term(part):
    return part.constant + part.factor * z3.Real(part.name) if isinstance(part, Linear) else real(part)


def within(terms, bounds):
    """`bounds` is None, a pair for every component, or the greatest sum of a tuple."""
    if bounds is None:
        return z3.BoolVal(True)
    if isinstance(bounds, int):
        return sum(terms) <= bounds
    return z3.And([z3.And(bounds[0] <= t, t <= bounds[1]) for t in terms])


def matters(tree, index, nudge, bounds=None, player=None, last=False):
    """Fresh variables, and the condition on them that shows the root to depend on this leaf."""
    fresh, facts, one = [], [], {}

    def free(leaf):
        terms = [z3.FreshReal() for _ in parts(leaf)]
        fresh.extend(terms)
        facts.append(within(terms, bounds))
        return terms

    for i, leaf in enumerate(tree.leaves):
        known = [term(part) for part in parts(leaf)]
        one[leaf.name] = known if i < index and nudge is None else free(leaf)
        if i < index and nudge is not None:
            facts.extend(z3.And(a - b < nudge, b - a < nudge) for a, b in zip(one[leaf.name], known, strict=True))
    other = one | {tree.leaves[index].name: free(tree.leaves[index])}
    differences = [a != b for a, b in zip(value(tree, one, last), value(tree, other, last), strict=True)]
    return fresh, z3.And(*facts, differences[PLAYERS.index(player)] if player else z3.Or(differences))


def satisfiable(*facts):
    solver = z3.SolverFor("LRA")
    solver.add(*facts)
    verdict = solver.check()
    assert verdict != z3.unknown
    return verdict == z3.sat


def pruned(tree, prune_on_equality=True, **options):
    nudge = None if prune_on_equality else NUDGE
    return [leaf.name for i, leaf in enumerate(tree.leaves) if not satisfiable(matters(tree, i, nudge, **options)[1])]


def prunable(tree, prune_on_equality=True, distinct=False, **options):
    nudge = None if prune_on_equality else NUDGE
    leaves = [[term(part) for part in parts(leaf)] for leaf in tree.leaves]
    facts = [within(terms, options.get("bounds")) for terms in leaves]
    if distinct:
        facts += [a[0] != b[0] for a, b in combinations(leaves, 2)]

    def can_be_pruned(index):
        fresh, shown = matters(tree, index, nudge, **options)
        return satisfiable(*facts, z3.ForAll(fresh, z3.Not(shown)))

    return [leaf.name for i, leaf in enumerate(tree.leaves) if can_be_pruned(i)]
