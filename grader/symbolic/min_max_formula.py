"""Continuous cases as one formula in min and max."""

import operator
from collections.abc import Callable
from functools import lru_cache

from grader.symbolic.cases import Cases, branches, value_at
from grader.symbolic.formula import Expr, evaluate, extreme, variables_in
from grader.symbolic.logic import Env, Truth, every, some
from grader.symbolic.printer import show
from grader.symbolic.space import Point, Space

MOST_PIECES = 8
MOST_GROUPS = 8
REMEMBERED = 256  # a key is printed many times
_BEYOND = {"min": operator.lt, "max": operator.gt}
Branches = Callable[[Env], list[tuple[Truth, Expr]]]


@lru_cache(REMEMBERED)
def single_formula(space: Space, cases: Cases) -> Expr | None:
    """One formula that equals the cases wherever one of them holds. Each case holds a bare formula."""
    pieces = sorted(dict.fromkeys(then for _, then in cases), key=variables_in)
    if len(pieces) == 1:
        return pieces[0]  # type: ignore[no-any-return]
    if len(pieces) > MOST_PIECES:
        return None
    applying = space.remembering(lambda env: list(branches(cases, env)))
    candidates = (_nested(space, cases, applying, pieces, *ops) for ops in (("max", "min"), ("min", "max")))
    return min((formula for formula in candidates if formula is not None), key=lambda f: len(show(f)), default=None)


def _nested(space: Space, cases: Cases, applying: Branches, pieces: list[Expr], outer: str, inner: str) -> Expr | None:
    """A continuous function is the greatest, over all points, of the least of the pieces not below it there."""

    def passes(formula: Expr, toward: str) -> Point | None:
        """Where the formula is above the cases (toward max), or below them."""

        def is_beyond(env: Env) -> Truth:
            value = evaluate(formula, env)
            return some(every((holds, _BEYOND[toward](value, evaluate(then, env)))) for holds, then in applying(env))

        return space.find(is_beyond)

    groups: list[Expr] = []
    point = space.find(lambda env: some(evaluate(when, env) for when, _ in cases))
    while point is not None:
        value = value_at(cases, point)
        group = [piece for piece in pieces if not _BEYOND[inner](evaluate(piece, point), value)]
        if len(groups) == MOST_GROUPS or passes(extreme(inner, group), outer) is not None:
            return None
        for piece in list(group):
            rest = [other for other in group if other != piece]
            group = rest if rest and passes(extreme(inner, rest), outer) is None else group
        groups.append(extreme(inner, group))
        point = passes(extreme(outer, groups), inner)
    for formula in list(groups):
        others = [other for other in groups if other != formula]
        groups = others if others and passes(extreme(outer, others), inner) is None else groups
    return extreme(outer, sorted(groups, key=variables_in))
