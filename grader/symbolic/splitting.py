"""Running ordinary code for all values of its variables, one region at a time."""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import TypeVar

from grader import limits
from grader.errors import TooHard
from grader.symbolic.affine import Affine, Polynomial
from grader.symbolic.logic import Env
from grader.symbolic.numbers import INF, Number
from grader.symbolic.regions import Inequality, Interval, Region

T = TypeVar("T")
Feasible = Callable[[tuple[Inequality, ...]], bool]


class Splitter:
    """Where a comparison is not settled, goes on with one outcome, and comes back later for the other."""

    def __init__(self, whole: Collection[str], feasible: Feasible | None, products: bool = False) -> None:
        self._number = Polynomial if products else Affine
        self._whole = whole
        self._feasible = feasible  # None for one variable, whose interval says it all
        self._region = Region((), {})
        self._pending: list[Region] = []
        self._comparisons = 0

    def variable(self, name: str) -> Affine:
        return self._number(0, ((name, 1),), self._decide)

    def run(self, function: Callable[[Env], T], env: Env, regions: Iterable[Region]) -> Iterator[tuple[Region, T]]:
        self._pending = list(regions)[::-1]
        for _ in range(limits.REGIONS):
            if not self._pending:
                return
            self._region = self._pending.pop()
            result = function(env)
            yield self._region, result
        if self._pending:
            raise TooHard(f"it splits into more than {limits.REGIONS:,} cases")

    def _decide(self, inequality: Inequality) -> bool:
        self._comparisons += 1
        if self._comparisons > limits.COMPARISONS:
            raise TooHard(f"it takes more than {limits.COMPARISONS:,} comparisons")
        if not self._feasible and "*" in inequality.terms[-1][0]:
            return self._decide_by_roots(inequality)
        cuts, known = self._region
        terms, opposite = inequality.terms, inequality.opposite()
        whole = bool(self._whole) and all(name in self._whole for name, _ in terms)
        interval = known.get(terms) or Interval()
        yes, no = interval.cut(inequality, whole), interval.cut(opposite, whole)
        if yes is None or no is None:
            return no is None
        if self._feasible:
            for outcome, rest, contrary in ((False, no, inequality), (True, yes, opposite)):
                if not self._feasible((*cuts, contrary)):
                    self._region = Region(cuts, {**known, terms: rest})
                    return outcome
        self._pending.append(Region((*cuts, opposite), {**known, terms: no}))
        self._region = Region((*cuts, inequality), {**known, terms: yes})
        return True

    def _decide_by_roots(self, inequality: Inequality) -> bool:
        """A polynomial in the only variable keeps its sign from one root to the next."""
        from grader.symbolic.roots import coefficients_of, real_roots, value_of

        terms, op, bound = inequality
        coefficients, alone = coefficients_of(-bound, terms), ((terms[0][0].partition("*")[0], 1),)
        low: Number = -INF
        high: Number = INF
        for root in real_roots(coefficients):
            if self._decide(Inequality(alone, "<", root)):
                high = root
                break
            if self._decide(Inequality(alone, "<=", root)):
                return op in ("<=", ">=")
            low = root
        return (value_of(coefficients, Interval((low, 1), (high, -1)).sample()) < 0) == (op[0] == "<")
