"""The paths that wait to be taken, in the order in which they would be."""

from bisect import insort
from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass

from grader.symbolic.logic import Scalar
from grader.topics.graphsearch.algorithms import Route, Strategy

Priority = Callable[[Route], Scalar]


@dataclass(slots=True)
class Waiting:
    priority: Scalar
    tie_break: tuple[object, ...]
    route: Route

    def __lt__(self, other: "Waiting") -> bool:
        """Whether it is taken later. A tuple would not do, as it takes X and 3 for unequal even where X is 3."""
        if other.priority < self.priority:
            return True
        return other.tie_break < self.tie_break and not self.priority < other.priority


class Frontier:
    def __init__(self, strategy: Strategy, priority: Priority) -> None:
        self.strategy = strategy
        self.priority = priority
        self._waiting: list[Waiting] = []  # the next one last
        self._age = 0

    def __iter__(self) -> Iterator[Route]:
        return (each.route for each in reversed(self._waiting))

    def copy(self) -> "Frontier":
        other = copy(self)
        other._waiting = list(self._waiting)
        return other

    def add(self, route: Route) -> None:
        self._age += 1
        insort(self._waiting, Waiting(self.priority(route), self._tie_break(route), route))

    def _tie_break(self, route: Route) -> tuple[object, ...]:
        strategy = self.strategy
        if not strategy.priority_name or strategy.ties in ("oldest", "any"):
            return (-self._age if strategy.takes_newest else self._age,)
        return route.state if strategy.ties == "state" else route.states, self._age

    def first(self) -> Route | None:
        return self._waiting[-1].route if self._waiting else None

    def tied_for_first(self) -> Iterator[Route]:
        for each in reversed(self._waiting):
            if self._waiting[-1].priority < each.priority:
                return
            yield each.route

    def remove(self, route: Route) -> None:
        del self._waiting[next(at for at in reversed(range(len(self._waiting))) if self._waiting[at].route is route)]
