"""Continuous cases as one formula in min and max."""

from grader.symbolic.cases import Cases, branches, value_at
from grader.symbolic.formula import Expr, Formula, evaluate, variables_in
from grader.symbolic.logic import every, some
from grader.symbolic.printer import show
from grader.symbolic.space import Point, Space

MOST_PIECES = 8
MOST_GROUPS = 8
_BEYOND = {"min": "<", "max": ">"}


def single_formula(space: Space, cases: Cases) -> Expr | None:
    """One formula that equals the cases wherever one of them holds. Each case holds a bare formula."""
    pieces = sorted(dict.fromkeys(then for _, then in cases), key=variables_in)
    if len(pieces) == 1:
        return pieces[0]  # type: ignore[no-any-return]
    if len(pieces) > MOST_PIECES:
        return None
    candidates = (_lattice(space, cases, pieces, *ops) for ops in (("max", "min"), ("min", "max")))
    return min((formula for formula in candidates if formula is not None), key=lambda f: len(show(f)), default=None)


def _lattice(space: Space, cases: Cases, pieces: list[Expr], outer: str, inner: str) -> Expr | None:
    """A continuous function is the greatest, over all points, of the least of the pieces not below it there."""

    def passes(formula: Expr, toward: str) -> Point | None:
        """Where the formula is above the cases (toward max), or below them."""
        crossings = tuple(case._replace(then=Formula(_BEYOND[toward], (formula, case.then))) for case in cases)
        return space.find(
            lambda env: some(every((holds, evaluate(crossing, env))) for holds, crossing in branches(crossings, env))
        )

    groups: list[Expr] = []
    point = space.find(lambda env: some(evaluate(when, env) for when, _ in cases))
    while point is not None:
        value = value_at(cases, point)
        group = [piece for piece in pieces if not evaluate(Formula(_BEYOND[inner], (piece, value)), point)]
        if len(groups) == MOST_GROUPS or passes(_call(inner, group), outer) is not None:
            return None
        for piece in list(group):
            rest = [other for other in group if other != piece]
            group = rest if rest and passes(_call(inner, rest), outer) is None else group
        groups.append(_call(inner, group))
        point = passes(_call(outer, groups), inner)
    for formula in list(groups):
        others = [other for other in groups if other != formula]
        groups = others if others and passes(_call(outer, others), inner) is None else groups
    return _call(outer, sorted(groups, key=variables_in))


def _call(op: str, args: list[Expr]) -> Expr:
    return args[0] if len(args) == 1 else Formula(op, tuple(args))
