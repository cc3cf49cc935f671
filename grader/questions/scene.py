"""What one question is asked about: a tree, an algorithm, and the values that the variables may take."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from grader.answers.scope import Scope
from grader.errors import Misstated, Unanswerable, within
from grader.exact.formula import Formula, all_of, name_of, variables_in
from grader.exact.logic import Env
from grader.exact.names import Names
from grader.exact.space import Point, Space
from grader.games.opponent import Opponent
from grader.games.rules import MAX, MIN, Choice, components
from grader.games.tree import Node, Tree
from grader.models import Side
from grader.prose import listing
from grader.search.habits import TEXTBOOK, Habits
from grader.search.run import Algorithm, Run


@dataclass(frozen=True, eq=False)
class Scene:
    tree: Tree
    algorithm: Algorithm
    ties: Side | None
    space: Space  # of the parameters and the unknowns
    parameters: Names
    unknowns: tuple[str, ...]
    tolerance: Fraction | None = None
    opponent: Opponent | None = None  # where `tree` has another than the problem is written with
    habits: Habits = TEXTBOOK
    _runs: dict[tuple[Any, ...], Run] = field(default_factory=dict, init=False, repr=False)

    def but(self, **changes: Any) -> "Scene":
        return replace(self, **changes)

    def with_options(self, **options: Any) -> "Scene":
        return self.but(algorithm=self.algorithm.model_copy(update=options))

    @cached_property
    def searched(self) -> Tree:
        """The tree as cut at the depth limit."""
        depth = self.algorithm.depth
        return self.tree if depth is None else self.tree.with_root(self.tree.root.cut(depth))

    @cached_property
    def arranged(self) -> Tree:
        """The searched tree, with children in the order of visiting."""
        return self.in_visiting_order(self.searched)

    def in_visiting_order(self, tree: Tree) -> Tree:
        """Also the way back, to the order from left to right."""
        if self.algorithm.order == "left":
            return tree
        return tree.with_root(tree.root.reordered(lambda node: range(len(node.children))[::-1]))

    def run(self, env: Env) -> Run:
        """Unknowns that `env` leaves out get a value that the problem allows."""
        if len(env) < len(self.space.variables) + len(self.space.pinned):
            env = {**self._spare_values, **env}
        run = Run(self.arranged, self.algorithm, env, self.ties, self.habits, settled=self.space.settled)
        # A run on plain numbers or z3 terms is always the same; one on affine numbers differs by region.
        return self._runs.setdefault(tuple(env.items()), run) if run.is_deferred or not self.space.variables else run

    def node(self, typed: str | None) -> Node:
        """The root by default."""
        if typed is None:
            return self.arranged.root
        name = self.tree.require(typed).name
        if self.algorithm.depth is not None and name not in self.arranged.nodes:
            raise Misstated(f"node {name} lies below the depth limit of {self.algorithm.depth}")
        return self.arranged[name]

    def label(self, typed: str | None) -> str:
        node = self.node(typed)
        return node.name if node is not self.arranged.root else "the root"

    def names(self, typed: Iterable[str]) -> list[str]:
        names = list(dict.fromkeys(self.node(name).name for name in typed))
        if not names:
            raise Misstated("the list is empty")
        return names

    def leaves_among(self, typed: Iterable[str] | None) -> list[str] | None:
        if typed is None:
            return None
        with within("among"):
            below = {leaf.name for name in self.names(typed) for leaf in self.searched[name].leaves()}
        return [leaf.name for leaf in self.searched.leaves if leaf.name in below]

    @cached_property
    def scope(self) -> Scope:
        """Answers speak of the parameters alone."""
        space = self.space
        if self.unknowns:
            parameters = [name for name in space.variables if name in self.parameters]
            domain = all_of(map(self._without_unknowns, _conjuncts(space.domain)))
            space = Space(parameters, space.whole, domain, space.pinned)
        return Scope(space, self.parameters, self.tolerance)

    @cached_property
    def has_fractions(self) -> bool:
        """Whether work on the tree can lead to a number that has to be rounded."""
        tree = self.tree
        if any(rule not in (MAX, MIN) and not isinstance(rule, Choice) for rule in tree.rules):
            return True
        numbers = () if tree.game else (part for leaf in self.searched.leaves for part in components(leaf.value))
        return any(not isinstance(part, int | float) and name_of(part) is None for part in numbers)

    @cached_property
    def free_unknowns(self) -> frozenset[str]:
        """Those that `given` does not fix."""
        return frozenset(self.unknowns).intersection(self.space.variables)

    def require_separate_unknowns(self) -> None:
        """Else the parameters' own domain is not known."""
        for part in _conjuncts(self.space.domain):
            names = set(variables_in(part)) - set(self.space.pinned)
            if names & set(self.parameters) and (tied := sorted(names & self.free_unknowns)) and part.op != "distinct":
                raise Unanswerable(f"a condition ties a parameter to {listing(tied)}; declare it under parameters too")

    def _without_unknowns(self, part: Any) -> Any:
        def is_known(expr: Any) -> bool:
            return self.free_unknowns.isdisjoint(variables_in(expr))

        if isinstance(part, Formula) and part.op == "distinct":
            return Formula("distinct", tuple(filter(is_known, part.args)))
        return part if is_known(part) else True

    @cached_property
    def _spare_values(self) -> Point:
        return self.space.point_where() or {}


def _conjuncts(condition: Any) -> tuple[Any, ...]:
    return condition.args if isinstance(condition, Formula) and condition.op == "and" else (condition,)
