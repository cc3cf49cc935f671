"""A short condition on several variables for a union of regions."""

from collections import Counter
from collections.abc import Iterable, Sequence

from grader.symbolic.formula import Condition, all_of, any_of, evaluate
from grader.symbolic.logic import every, negation, some
from grader.symbolic.numbers import Number
from grader.symbolic.regions import Inequality, Interval, Region
from grader.symbolic.space import Space

Cube = tuple[Inequality, ...]  # all of them


def shortest_condition(space: Space, verdicts: Sequence[tuple[Region, bool]]) -> Condition:
    """Grow cubes around an uncovered point by dropping each inequality that they can spare, until none is left."""
    prover, truth = space.prover, space.prover.conjunction
    inside = some(truth(region.cuts) for region, holds in verdicts if holds)
    outside = prover.narrowed(negation(inside))
    cuts = dict.fromkeys(side for region, _ in verdicts for cut in region.cuts for side in (cut, cut.opposite()))
    uses = Counter(cut for region, holds in verdicts if holds for cut in region.cuts)
    necessary = {cut for cut in cuts if not prover.allows(inside, prover.term(cut.opposite()))}
    # What holds in more of the union is dropped later, so that cubes come out wide.
    droppable = sorted(cuts, key=lambda cut: (cut in necessary, uses[cut] - uses[cut.opposite()], -len(cut.terms)))

    def grown(around: list[Inequality]) -> Cube:
        cube = list(around)
        for cut in sorted(around, key=lambda cut: _place(cut, around)):
            if not outside.allows(*(prover.term(kept) for kept in cube if kept != cut)):
                cube.remove(cut)
        return tuple(sorted(cube))

    def width(cube: Cube) -> int:
        """How many of the regions it meets."""
        return sum(holds and _may_meet(region, cube) for region, holds in verdicts)

    cubes: list[Cube] = []
    while (point := prover.example(every((inside, negation(some(map(truth, cubes))))))) is not None:
        around = [cut for cut in droppable if evaluate(cut.condition(), point)]
        orders = (around, sorted(around, key=lambda cut: (cut in necessary, len(cut.terms))))
        cubes += dict.fromkeys(map(grown, orders))
    for cube in sorted(cubes, key=lambda cube: (width(cube), -len(cube))):
        others = [other for other in cubes if other != cube]
        if others and not prover.allows(negation(some(map(truth, others))), truth(cube)):
            cubes = others
    shared = [cut for cut in cubes[0] if all(cut in cube for cube in cubes)]
    rests = sorted([cut for cut in cube if cut not in shared] for cube in cubes)
    return all_of([_conjunction(shared, space), any_of(_conjunction(rest, space) for rest in rests)])


def plain_condition(regions: Iterable[Region]) -> Condition:
    """The regions as they are, each with only its tightest bounds. Long, but found at once."""
    tightest = ({(cut.terms, cut.op[0]): cut for cut in region.cuts} for region in regions)
    return any_of(all_of(cut.condition() for cut in cuts.values()) for cuts in tightest)


def _place(cut: Inequality, cuts: list[Inequality]) -> tuple[int, Number, int]:
    """Bounds on one sum from one side take the place of the last of them, and go from the tightest to the loosest."""
    last = max(index for index, other in enumerate(cuts) if (other.terms, other.op[0]) == (cut.terms, cut.op[0]))
    return last, cut.bound if cut.op[0] == "<" else -cut.bound, len(cut.op)


def _may_meet(region: Region, cube: Cube) -> bool:
    return all(region.known.get(cut.terms, Interval()).cut(cut, whole=False) for cut in cube)


def _conjunction(cube: Sequence[Inequality], space: Space) -> Condition:
    """Single variables first, lower bounds before upper ones, and = for two bounds that meet."""
    parts: list[Inequality] = []
    for cut in sorted(cube, key=lambda cut: (len(cut.terms), cut.terms, cut.op[0] == "<")):
        if parts and parts[-1].terms == cut.terms and (value := _only_value(parts[-1], cut, space)) is not None:
            parts[-1] = Inequality(cut.terms, "=", value)
        else:
            parts.append(cut)
    return all_of(_plainest(part, space).condition() for part in parts)


def _only_value(lower: Inequality, upper: Inequality, space: Space) -> Number | None:
    whole = all(name in space.whole for name, _ in lower.terms)
    above = Interval().cut(lower, whole)
    between = above and above.cut(upper, whole)
    return between.low[0] if between and between.low == between.high else None


def _plainest(cut: Inequality, space: Space) -> Inequality:
    """< or = in place of <=, where the domain leaves only that."""
    if len(cut.op) == 2:
        for op, rest in ((cut.op[0], "="), ("=", cut.op[0])):
            if not space.prover.allows(space.prover.term(cut._replace(op=rest))):
                return cut._replace(op=op)
    return cut
