"""Cases whose conditions keep their min and max. There are far fewer of them than of linear regions. This imports z3.

`min(P, Q) >= max(R, 5)` is one comparison here. Splitting on linear inequalities would also ask which of P and Q is
the less, and which of R and 5 the greater, though no answer turns on that.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cache, partial
from typing import cast

from grader import limits
from grader.errors import TooHard, Unanswerable
from grader.symbolic.cases import Case, Cases, always, united
from grader.symbolic.formula import COMPARISONS, Condition, Expr, Formula, all_of, evaluate, opposite
from grader.symbolic.logic import Env, Truth, agree, every, negation
from grader.symbolic.read_back import read_back, tidied
from grader.symbolic.space import Point, Space
from grader.symbolic.terms import lifted

Known = dict[Formula, bool]  # comparisons that are settled


def min_max_cases(
    space: Space, truths: Callable[[Env], Iterable[Truth]], outcome: Callable[[Point], Hashable]
) -> Cases:
    """The outcome must be the same wherever all the truths are. Raises NeedsBranching if finding them does."""
    conditions = read_back(*map(lifted, truths(space.deferred_env())))
    found: dict[Hashable, list[Condition]] = {}
    for count, (where, point) in enumerate(_regions(space, conditions)):
        if count == limits.REGIONS:
            raise TooHard(f"it splits into more than {limits.REGIONS:,} cases")
        found.setdefault(outcome(space.pinned | point), []).append(where)
    cases = tuple(Case(united(regions), result) for result, regions in found.items())
    return cases if len(cases) > 1 else always(cases[0].then)


def _regions(space: Space, conditions: list[Condition]) -> Iterator[tuple[Condition, Point]]:
    """Each region in which all the conditions are settled, with a point in it."""
    prover = space.prover
    term = cache(lambda comparison: evaluate(comparison, space.deferred_env()))

    @cache
    def shortest(comparison: Formula) -> Formula:
        def means_the_same(other: Expr) -> bool:
            return not prover.allows(negation(agree(term(comparison), term(other))))

        return cast(Formula, _shortened(comparison, means_the_same))

    pending: list[tuple[tuple[Condition, ...], Known]] = [((), {})]
    while pending:
        sides, known = pending.pop()
        for condition in conditions:
            while isinstance(comparison := _first_unsettled(condition, known), Formula):
                inside, holds = list(map(term, sides)), term(comparison)
                known[comparison] = prover.allows(*inside, holds)
                if known[comparison] and prover.allows(*inside, negation(holds)):
                    pending.append(((*sides, opposite(shortest(comparison))), known | {comparison: False}))
                    sides += (shortest(comparison),)
        if (point := prover.example(every(map(term, sides)))) is None:
            raise Unanswerable("no values satisfy the problem's conditions")
        yield all_of(sides), point


def _first_unsettled(condition: Condition, known: Known) -> Condition:
    """The condition's truth by what is known, or else the next comparison that it needs."""
    if isinstance(condition, bool):
        return condition
    if condition.op in COMPARISONS:
        return known.get(condition, condition)
    for part in condition.args:
        found = _first_unsettled(part, known)
        if condition.op == "not":
            return not found if isinstance(found, bool) else found
        if found is not (condition.op == "and"):
            return found
    return condition.op == "and"


def _shortened(part: Expr, will_do: Callable[[Expr], bool]) -> Expr:
    """Without each argument of a min or max that can be spared. `will_do` says what may stand in the part's place."""
    if not isinstance(part, Formula) or part.op == "name":
        return part
    args = list(part.args)

    def will_do_at(place: int, arg: Expr) -> bool:
        return will_do(tidied(part.op, [*args[:place], arg, *args[place + 1 :]]))

    if part.op in ("min", "max"):
        for arg in part.args:
            rest = [other for other in args if other != arg]
            if rest and will_do(tidied(part.op, rest)):
                args = rest
    for place, arg in enumerate(args):
        args[place] = _shortened(arg, partial(will_do_at, place))
    return tidied(part.op, args)
