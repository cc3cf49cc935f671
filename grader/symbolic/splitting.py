"""Running ordinary code for all values of its variables, one region at a time."""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import TypeVar

from grader import limits
from grader.errors import TooHard
from grader.symbolic.affine import Affine
from grader.symbolic.logic import Env
from grader.symbolic.regions import Inequality, Interval, Region

T = TypeVar("T")
Feasible = Callable[[tuple[Inequality, ...]], bool]


class Splitter:
    """Where a comparison is not settled, goes on with one outcome, and comes back later for the other."""

    def __init__(self, whole: Collection[str], feasible: Feasible | None) -> None:
        self._whole = whole
        self._feasible = feasible  # None for one variable, whose interval says it all
        self._region = Region((), {})
        self._pending: list[Region] = []
        self._comparisons = 0

    def variable(self, name: str) -> Affine:
        return Affine(0, ((name, 1),), self._decide)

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
