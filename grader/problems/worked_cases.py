"""A worked solution for an answer that has cases: the steps at one value of the parameters from each."""

from collections.abc import Callable, Iterable
from itertools import islice

from grader.problems.setup import Setup
from grader.problems.steps import Step
from grader.symbolic.formula import Condition, Formula
from grader.symbolic.printer import show, show_point
from grader.symbolic.space import Point

WORKED_CASES = 4


def steps_by_case(
    setup: Setup, cases: Iterable[tuple[Condition, str]], narrate: Callable[[Point], list[Step]]
) -> list[Step]:
    """Each case is its condition, and words for what holds there."""
    space = setup.scope.space
    found: list[Step] = []
    for when, result in islice(cases, WORKED_CASES):
        point = space.point_where(when, round_values=True)
        if point is None or not (steps := narrate(point)):
            continue
        if not space.variables:
            return steps
        found.append(Step(f"{_where(when, result)} {show_point(point)}:", tuple(point)))
        found += (step._replace(is_nested=True) for step in steps)
    return found


def taking(point: Point) -> Step:
    return Step(f"Take {show_point(point)}.", tuple(point))


def _where(condition: Condition, result: str) -> str:
    """To be followed by the values that are taken."""
    if condition is True:
        return f"For all values{result}. For example, take" if result else "The steps are alike for all values. Take"
    is_the_rest = isinstance(condition, Formula) and condition.op == "not"
    return f"{'Elsewhere' if is_the_rest else f'Where {show(condition)}'}{result}; take"
