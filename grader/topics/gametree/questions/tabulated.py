"""Questions that are written for plain numbers, and solved for all values of the parameters by splitting."""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from grader import limits
from grader.answers.answer_type import Key, Path
from grader.answers.by_cases import ByCases
from grader.answers.table import Entries, EntryTable
from grader.errors import ProblemError, TooHard, Unanswerable, within
from grader.models import Parametrized
from grader.problems.carrying import Beliefs, Carry
from grader.problems.steps import Step
from grader.problems.worked_cases import steps_by_case
from grader.prose import listing
from grader.symbolic.affine import as_formula
from grader.symbolic.cases import Cases, always, branches, gathered
from grader.symbolic.formula import Condition, evaluate
from grader.symbolic.logic import Env, NeedsBranching, Scalar, Truth, choose, equal, every, negation, some
from grader.symbolic.regions import Region
from grader.symbolic.space import MANY_VARIABLES, Point
from grader.topics.gametree.algorithms.run import Run
from grader.topics.gametree.follow_through.values import believing
from grader.topics.gametree.questions.tree_question import (
    TreeKind,
)
from grader.topics.gametree.setup import SearchSetup
from grader.topics.gametree.tree import census

Outcome = Mapping[Path, object]  # a table on plain numbers; in a key, each entry is its cases
Wanted = TypeVar("Wanted")
Deciders = Callable[[Run], tuple[Scalar, ...]]  # numbers that settle an outcome, found without branching
Truths = Callable[[Run], Iterable[Truth]]

MANY_REGIONS = 60  # linear conditions read better than min and max, as long as there are few


def split(
    setup: SearchSetup, outcome: Callable[[Run], Wanted], deciders: Deciders | None = None
) -> Iterator[tuple[Region, Wanted]]:
    """The outcome in each region of the parameters that the deciders turn on."""
    space = setup.scope.space
    spare = space.spare_values(lambda env: deciders(setup.run(env))) if deciders else {}
    return space.split(lambda env: outcome(setup.run({**env, **spare})))


def tabulate(
    setup: SearchSetup, outcome: Callable[[Run], Outcome], checked: bool = True, deciders: Deciders | None = None
) -> Entries:
    """Each entry's cases. If `checked`, refuses entries that depend on an unknown."""
    space = setup.scope.space
    if space.variables:
        results = list(split(setup, outcome, deciders))
        paths = dict.fromkeys(path for _, result in results for path in result)
        require_table_size(len(paths))
        key = {
            path: gathered(space, [(region, as_formula(each.get(path))) for region, each in results]) for path in paths
        }
    else:
        key = {path: always(entry) for path, entry in outcome(setup.run(space.pinned)).items()}
        require_table_size(len(key))
    if checked:
        _require_fit(setup, key, outcome)
    return key


def cases_of(
    setup: SearchSetup, outcome: Callable[[Run], object], checked: bool = True, deciders: Deciders | None = None
) -> Cases:
    return tabulate(setup, lambda run: {(): outcome(run)}, checked, deciders)[()]


def as_deciders(truths: Truths) -> Deciders:
    return lambda run: tuple(choose(truth, 1, 0) for truth in truths(run))


def short_cases(setup: SearchSetup, outcome: Callable[[Run], Hashable], truths: Truths) -> Cases | None:
    """Cases with min and max in their conditions. None where linear ones are few, or the truths cannot be written."""
    space = setup.scope.space
    if len(space.variables) < 2:
        return None
    if not has_many_parameters(setup) and len(list(islice(split(setup, outcome), MANY_REGIONS))) < MANY_REGIONS:
        return None
    from grader.symbolic.min_max_cases import min_max_cases

    with suppress(NeedsBranching, Unanswerable):
        return min_max_cases(space, lambda env: truths(setup.run(env)), lambda point: outcome(setup.run(point)))
    return None


def value_cases(setup: SearchSetup, values: Deciders) -> Cases:
    """The cases of some numbers. Where there are too many, each is one formula in min and max."""
    try:
        return cases_of(setup, values, deciders=values)
    except TooHard:
        from grader.symbolic.read_back import as_expr

        with suppress(NeedsBranching, Unanswerable):
            key = always(tuple(map(as_expr, values(setup.run(setup.scope.space.deferred_env())))))
            _require_fit(setup, {(): key}, lambda run: {(): values(run)})
            return key
        raise


def require_table_size(entries: int) -> None:
    if entries > limits.TABLE_ENTRIES:
        raise TooHard(f"its table is past the limit of {limits.TABLE_ENTRIES:,} entries; ask about fewer nodes")


def asked_nodes(setup: SearchSetup, typed: Sequence[str] | None) -> list[str]:
    """The rows of a table: by default the inner nodes, level by level."""
    if typed is not None:
        with within("nodes"):
            return setup.names(typed)
    size = census(setup.searched.root)
    require_table_size(size.nodes - size.leaves)
    if setup.searched.root.is_leaf:
        raise ProblemError("the tree, as far as it is searched, has no inner node")
    return [node.name for node in setup.searched.inner]


def require_no_unknowns(setup: SearchSetup, differs: Callable[[Env], Truth], cure: str = "") -> None:
    """A key was found with one value for each unknown; `differs` tells where others give another."""
    if not setup.free_unknowns:
        return
    setup.require_separate_unknowns()
    if setup.space.find(differs) is not None:
        raise Unanswerable(
            f"it depends on an unknown leaf ({listing(setup.unknowns, 'or')}); mend the leaf if it is a typo, or "
            f"declare it under parameters{cure}"
        )


def _require_fit(setup: SearchSetup, key: Entries, outcome: Callable[[Run], Outcome]) -> None:
    require_no_unknowns(setup, lambda env: negation(_fits(key, outcome(setup.run(env)), env)))


def _fits(key: Entries, outcome: Outcome, env: Env) -> Truth:
    def same(wanted: object, found: object) -> Truth:
        return equal(evaluate(wanted, env), found) if type(wanted) is type(found) is tuple else wanted == found

    return outcome.keys() <= key.keys() and every(
        some(every((applies, same(wanted, outcome.get(path)))) for applies, wanted in branches(cases, env))
        for path, cases in key.items()
    )


class Narrated(TreeKind[Key]):
    def narrate(self, setup: SearchSetup, run: Run) -> list[Step]:
        """The steps to the answer, on plain numbers."""
        return []


class OneAnswer(Narrated[Cases], Parametrized[Wanted]):
    """Asks for one thing. `Wanted` is what that is on plain numbers, such as a set of leaves."""

    @abstractmethod
    def answer_type(self, setup: SearchSetup) -> ByCases[Wanted, Any]: ...

    @abstractmethod
    def outcome(self, setup: SearchSetup, run: Run) -> Wanted: ...

    def truths(self, setup: SearchSetup, run: Run) -> Iterable[Truth]:
        """What settles the outcome, found without branching. No variable that they do not turn on is split on."""
        raise NeedsBranching

    def solve(self, setup: SearchSetup) -> Cases:
        outcome, truths = partial(self.outcome, setup), partial(self.truths, setup)
        if (key := short_cases(setup, outcome, truths)) is None:
            return cases_of(setup, outcome, deciders=as_deciders(truths))
        _require_fit(setup, {(): key}, lambda run: {(): outcome(run)})
        return key

    def key_at(self, setup: SearchSetup, point: Point) -> Cases:
        return always(self.outcome(setup, setup.run(point)))

    def followed(self, setup: SearchSetup, answer: Cases, beliefs: Beliefs, carry: Carry) -> Cases | None:
        if not (self.follows_values and beliefs):
            return None
        return cases_of(setup, lambda run: self.outcome(setup, believing(run, beliefs, carry)), checked=False)

    def steps(self, setup: SearchSetup, key: Cases) -> list[Step]:
        return worked_cases(setup, [(when, "") for when, _ in key], lambda run: self.narrate(setup, run))


class Tabulated(Narrated[Entries]):
    """Asks for a table."""

    @abstractmethod
    def answer_type(self, setup: SearchSetup) -> EntryTable: ...

    @abstractmethod
    def outcome(self, setup: SearchSetup, run: Run) -> Outcome: ...

    def solve(self, setup: SearchSetup) -> Entries:
        return tabulate(setup, partial(self.outcome, setup))

    def key_at(self, setup: SearchSetup, point: Point) -> Entries:
        return {path: always(entry) for path, entry in self.outcome(setup, setup.run(point)).items()}

    def followed(self, setup: SearchSetup, answer: Entries, beliefs: Beliefs, carry: Carry) -> Entries | None:
        if not (self.follows_values and beliefs):
            return None
        return tabulate(setup, lambda run: self.outcome(setup, believing(run, beliefs, carry)), checked=False)

    def steps(self, setup: SearchSetup, key: Entries) -> list[Step]:
        cases = max(key.values(), key=len)
        return worked_cases(setup, [(when, "") for when, _ in cases], lambda run: self.narrate(setup, run))


def row_by_row(setup: SearchSetup, names: Iterable[str], key_of: Callable[[str], Cases]) -> Entries:
    """A table whose rows are solved apart, so that the cases of one subtree do not multiply those of another."""
    asked, tree = set(names), setup.searched
    return {(node.name,): key_of(node.name) for node in (*tree.leaves, *tree.root.bottom_up()) if node.name in asked}


def has_many_parameters(setup: SearchSetup) -> bool:
    return len(setup.scope.space.variables) >= MANY_VARIABLES


def worked_cases(
    setup: SearchSetup, cases: list[tuple[Condition, str]], narrate: Callable[[Run], list[Step]]
) -> list[Step]:
    return steps_by_case(setup, cases, lambda point: narrate(setup.run(point)))
