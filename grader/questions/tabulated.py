"""Questions that are written for plain numbers, and solved for all values of the parameters by splitting."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, ClassVar

from grader import limits
from grader.answers.shape import Path
from grader.answers.table import Entries
from grader.errors import Misstated, TooHard, Unanswerable, within
from grader.exact.affine import as_formula
from grader.exact.cases import Cases, branches, gathered
from grader.exact.formula import evaluate
from grader.exact.logic import Env, Truth, equal, every, negation, some
from grader.exact.numbers import INF, Number
from grader.exact.printer import show, show_point
from grader.games.rules import components
from grader.games.tree import Node, Tree, census
from grader.prose import listing
from grader.questions.carrying import Beliefs, Carry, believing
from grader.questions.question import Question
from grader.questions.scene import Scene
from grader.search.run import Run

Outcome = Mapping[Path, Any]
WORKED_CASES = 4


def tabulate(scene: Scene, outcome: Callable[[Run], Outcome], checked: bool = True) -> Entries:
    """Each entry's cases. If `checked`, refuses entries that depend on an unknown."""
    space = scene.scope.space
    results = list(space.split(lambda env: outcome(scene.run(env))))
    paths = dict.fromkeys(path for _, result in results for path in result)
    require_table_size(len(paths))
    key = {
        path: gathered(space, [(region, as_formula(result.get(path))) for region, result in results]) for path in paths
    }
    if checked:
        require_no_unknowns(scene, lambda env: negation(_fits(key, outcome(scene.run(env)), env)))
    return key


def cases_of(scene: Scene, outcome: Callable[[Run], Any], checked: bool = True) -> Cases:
    return tabulate(scene, lambda run: {(): outcome(run)}, checked)[()]


def require_table_size(entries: int) -> None:
    if entries > limits.TABLE_ENTRIES:
        raise TooHard(f"its table is past the limit of {limits.TABLE_ENTRIES:,} entries; ask about fewer nodes")


def asked_nodes(scene: Scene, typed: Sequence[str] | None) -> list[str]:
    """The rows of a table: by default the inner nodes, level by level."""
    if typed is not None:
        with within("nodes"):
            return scene.names(typed)
    size = census(scene.searched.root)
    require_table_size(size.nodes - size.leaves)
    if scene.searched.root.is_leaf:
        raise Misstated("the tree, as far as it is searched, has no inner node")
    return [node.name for node in scene.searched.inner]


def reads_leaves(scene: Scene, rows: tuple[str, ...] | None, name: str) -> bool:
    """Whether a node's value needs more than the rows of its children. `rows` are as `asked_nodes` takes them."""
    node = scene.searched[name]
    if rows is None:
        return any(child.is_leaf for child in node.children)
    return node.is_leaf or not _rows(scene, rows).issuperset(child.name for child in node.children)


def is_leaf_of(node: Node, entry: Cases) -> bool:
    """Whether the numbers in an entry are those of one of the node's own leaves."""
    numbers = _numbers_in(entry)
    return any(child.is_leaf and numbers <= set(components(child.value)) for child in node.children)


def lies_beyond_the_leaves(tree: Tree, entry: Cases) -> bool:
    """Whether an entry holds a number below the least leaf or above the greatest, which no slip of the eye gives."""
    least, greatest = _range_of_leaves(tree)
    return any(isinstance(number, int | Fraction) and not least <= number <= greatest for number in _numbers_in(entry))


def _numbers_in(entry: Cases) -> set[object]:
    return {part for _, then in entry for part in then or () if not isinstance(part, str)}


@lru_cache(maxsize=64)
def _range_of_leaves(tree: Tree) -> tuple[Number, Number]:
    parts = [part for leaf in tree.leaves for part in components(leaf.value)]
    numbers = [part for part in parts if isinstance(part, int | Fraction)]
    return (min(numbers), max(numbers)) if len(numbers) == len(parts) else (-INF, INF)


@lru_cache(maxsize=64)
def _rows(scene: Scene, typed: tuple[str, ...]) -> frozenset[str]:
    return frozenset(scene.names(typed))


def require_no_unknowns(scene: Scene, differs: Callable[[Env], Truth]) -> None:
    """A key was found with one value for each unknown; `differs` tells where others give another."""
    if not scene.free_unknowns:
        return
    scene.require_separate_unknowns()
    if scene.space.find(differs) is not None:
        raise Unanswerable(
            f"it depends on an unknown leaf ({listing(scene.unknowns, 'or')}); mend the leaf if it is a typo, or "
            "declare it under parameters"
        )


def _fits(key: Entries, outcome: Outcome, env: Env) -> Truth:
    def same(wanted: Any, found: Any) -> Truth:
        return equal(evaluate(wanted, env), found) if type(wanted) is type(found) is tuple else wanted == found

    return outcome.keys() <= key.keys() and every(
        some(every((applies, same(wanted, outcome.get(path)))) for applies, wanted in branches(cases, env))
        for path, cases in key.items()
    )


class Tabulated(Question):
    """The outcome is one cell, or with `is_table` a mapping of paths to cells."""

    is_table: ClassVar[bool] = False

    @abstractmethod
    def outcome(self, scene: Scene, run: Run) -> Any: ...

    def narrate(self, scene: Scene, run: Run) -> list[str]:
        """The steps to the outcome, on plain numbers."""
        return []

    def solve(self, scene: Scene) -> Any:
        return (tabulate if self.is_table else cases_of)(scene, lambda run: self.outcome(scene, run))

    def followed(self, scene: Scene, answer: Any, beliefs: Beliefs, carry: Carry) -> Any:
        if not (self.follows_values and beliefs):
            return None
        solve = tabulate if self.is_table else cases_of
        return solve(scene, lambda run: self.outcome(scene, believing(run, beliefs, carry)), checked=False)

    def steps(self, scene: Scene, key: Any) -> list[str]:
        cases = max(key.values(), key=len) if self.is_table else key
        return worked_cases(scene, [(when, "") for when, _ in cases], lambda run: self.narrate(scene, run))


def worked_cases(scene: Scene, cases: list[tuple[Any, str]], narrate: Callable[[Run], list[str]]) -> list[str]:
    """The steps at one point of each (condition, what holds there)."""
    space, lines = scene.scope.space, []
    for when, result in cases[:WORKED_CASES]:
        point = space.point_where(when, round_values=True)
        if point is None or not (steps := narrate(scene.run(point))):
            continue
        if not space.variables:
            return steps
        where = (
            "Elsewhere" if getattr(when, "op", "") == "not" else "Everywhere" if when is True else f"Where {show(when)}"
        )
        lines += [f"{where}{result}; take {show_point(point)}:", *(f"  {step}" for step in steps)]
    return lines
