"""The values that a problem's parameters and unknowns may take together."""

from itertools import combinations

from grader import limits
from grader.errors import Misstated
from grader.exact.formula import Condition, Expr, Formula, all_of, any_of, evaluate, variables_in
from grader.exact.printer import show, show_point
from grader.exact.space import Space
from grader.games.rules import Chance, components
from grader.games.tree import Tree
from grader.spec.parameters import Parameters


def problem_space(parameters: Parameters, unknowns: list[str], tree: Tree | None, distinct: bool) -> Space:
    if len(parameters.names) + len(unknowns) > limits.VARIABLES:
        raise Misstated(f"the problem is past the limit of {limits.VARIABLES} parameters and unknowns")
    space = Space([*parameters.names, *unknowns], parameters.whole)
    space = narrowed(space, parameters.domain, "no values lie in all of these domains", "parameters")
    if distinct and tree and space.variables:
        return narrowed(space, _all_different(tree), "two leaves are equal for all values", "distinct")
    return space


def narrowed(space: Space, condition: Condition, if_empty: str, *at: str) -> Space:
    if condition is True:
        return space
    space = space.narrowed(condition)
    if space.point_where() is None:
        raise Misstated(if_empty, *at)
    return space


def _all_different(tree: Tree) -> Condition:
    """Leaves that are written alike are equal by design, and count as one."""
    values = list(dict.fromkeys(components(leaf.value) for leaf in tree.leaves))
    if tree.shared:
        return Formula("distinct", tuple(value[0] for value in values))
    return all_of(
        any_of(Formula("!=", pair) for pair in zip(first, second, strict=True))
        for first, second in combinations(values, 2)
        if variables_in((first, second))
    )


def check_probabilities(chance: Chance, space: Space) -> None:
    total = Formula("+", chance.p)
    faults: list[tuple[Formula, Expr, str]] = [(Formula("!=", (total, 1)), total, "the probabilities sum to {}, not 1")]
    faults += [(Formula("<", (p, 0)), p, "a probability is {}, below 0") for p in chance.p]
    for fault, amount, message in faults:
        names = variables_in(fault)
        point = (space if names else Space()).point_where(fault)
        if point is not None:
            at = f" at {show_point({name: point[name] for name in names})}; narrow its domain" if names else ""
            thirds = "; write thirds as 1/3" if "0.33" in show(total) else ""
            raise Misstated(message.format(show(evaluate(amount, point))) + at + thirds)
