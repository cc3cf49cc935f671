"""Continuous cases as one formula in min and max."""

from grader.exact.cases import Cases
from grader.exact.formula import Expr, Formula, evaluate
from grader.exact.logic import Env, Truth, equal, every, negation, some
from grader.exact.printer import show
from grader.exact.space import Space

MOST_PIECES = 8


def single_formula(space: Space, cases: Cases) -> Expr | None:
    """One formula that equals the cases wherever one of them holds. Each case holds a bare formula."""
    pieces = list(dict.fromkeys(then for _, then in cases))
    if len(pieces) == 1:
        return pieces[0]  # type: ignore[no-any-return]
    if len(pieces) > MOST_PIECES:
        return None
    candidates = [_lattice(space, cases, pieces, *ops) for ops in (("max", "min", "<"), ("min", "max", ">"))]
    shortest = min(candidates, key=lambda formula: len(show(formula)))

    def differs(env: Env) -> Truth:
        value = evaluate(shortest, env)
        return some(every((evaluate(when, env), negation(equal(value, evaluate(then, env))))) for when, then in cases)

    return shortest if space.find(differs) is None else None


def _lattice(space: Space, cases: Cases, pieces: list[Expr], outer: str, inner: str, beyond: str) -> Expr:
    """A continuous function is the greatest, over its cases, of the least of the pieces that stay above that case."""

    def stays(piece: Expr, when: object, then: Expr) -> bool:
        crossing = Formula("and", (when, Formula(beyond, (piece, then))))
        return space.find(lambda env: evaluate(crossing, env)) is None

    groups = list(dict.fromkeys(tuple(piece for piece in pieces if stays(piece, *case)) for case in cases))
    needed = [group for group in groups if not any(set(other) < set(group) for other in groups)]
    return _call(outer, [_call(inner, list(group)) for group in needed])


def _call(op: str, args: list[Expr]) -> Expr:
    numbers = [arg for arg in args if not isinstance(arg, Formula)]
    kept: list[Expr] = [evaluate(Formula(op, tuple(numbers)), {})] if numbers else []
    kept += [arg for arg in args if isinstance(arg, Formula)]
    return kept[0] if len(kept) == 1 else Formula(op, tuple(kept))
