"""A short condition on several variables for a union of regions."""

from collections import Counter
from collections.abc import Sequence

from grader.exact.formula import Condition, all_of, any_of, evaluate
from grader.exact.logic import every, negation, some
from grader.exact.numbers import Number
from grader.exact.regions import Inequality, Interval, Region
from grader.exact.space import Space

Cube = list[Inequality]  # all of them


def cover(space: Space, verdicts: Sequence[tuple[Region, bool]]) -> Condition:
    """Grow a cube around an uncovered point by dropping each inequality that it can spare, until none is left."""
    prover = space.prover
    inside = some(every(map(prover.term, region.cuts)) for region, holds in verdicts if holds)
    outside = negation(inside)
    cuts = dict.fromkeys(side for region, _ in verdicts for cut in region.cuts for side in (cut, cut.opposite()))
    uses = Counter(cut for region, holds in verdicts if holds for cut in region.cuts)
    necessary = {cut for cut in cuts if not prover.allows(inside, prover.term(cut.opposite()))}
    # What holds in more of the union is dropped later, so that cubes come out wide.
    droppable = sorted(cuts, key=lambda cut: (cut in necessary, uses[cut] - uses[cut.opposite()], -len(cut.terms)))

    def union(cubes: list[Cube]) -> object:
        return some(every(map(prover.term, cube)) for cube in cubes)

    cubes: list[Cube] = []
    while (point := prover.example(every((inside, negation(union(cubes)))))) is not None:
        cube = [cut for cut in droppable if evaluate(cut.condition(), point)]
        for cut in list(cube):
            if not prover.allows(outside, *(prover.term(kept) for kept in cube if kept != cut)):
                cube.remove(cut)
        cubes.append(cube)
    for cube in list(cubes):
        others = [other for other in cubes if other is not cube]
        if others and not prover.allows(negation(union(others)), *map(prover.term, cube)):
            cubes = others
    shared = [cut for cut in cubes[0] if all(cut in cube for cube in cubes)]
    rests = sorted([cut for cut in cube if cut not in shared] for cube in cubes)
    return all_of([_conjunction(shared, space), any_of(_conjunction(rest, space) for rest in rests)])


def _conjunction(cube: Cube, space: Space) -> Condition:
    """Single variables first, lower bounds before upper ones, and = for two bounds that meet."""
    parts: Cube = []
    for cut in sorted(cube, key=lambda cut: (len(cut.terms), cut.terms, cut.op[0] == "<")):
        if parts and parts[-1].terms == cut.terms and (value := _only_value(parts[-1], cut, space)) is not None:
            parts[-1] = Inequality(cut.terms, "=", value)
        else:
            parts.append(cut)
    return all_of(part.condition() for part in parts)


def _only_value(lower: Inequality, upper: Inequality, space: Space) -> Number | None:
    whole = all(name in space.whole for name, _ in lower.terms)
    above = Interval().cut(lower, whole)
    between = above and above.cut(upper, whole)
    return between.low[0] if between and between.low == between.high else None
