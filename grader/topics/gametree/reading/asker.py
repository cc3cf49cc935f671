"""Each question put to its own setup: one of the problem's trees, with an opponent, a utility and an algorithm."""

from collections.abc import Mapping
from dataclasses import replace

from grader.errors import Fault, ProblemError
from grader.problems.parameters import narrowed
from grader.problems.question import Question, SomeQuestion
from grader.problems.setup import Setup
from grader.problems.topic import BASIC_KINDS, ProblemData
from grader.prose import listing, quoted
from grader.symbolic.logic import NotLinear
from grader.symbolic.names import Names
from grader.topics.gametree.algorithms.algorithm import Algorithm
from grader.topics.gametree.opponent import Opponent, opponents_kind
from grader.topics.gametree.questions.tree_question import SomeTreeKind, TreeKind
from grader.topics.gametree.reading.opponents import Opponents
from grader.topics.gametree.reading.problem_file import TreeFile
from grader.topics.gametree.setup import SearchSetup
from grader.topics.gametree.utility import read_utility


class Asker:
    """`trees` are by name; the only one has none. `plain` has the variables."""

    def __init__(self, data: ProblemData[TreeFile], trees: Mapping[str, Opponents], plain: Setup) -> None:
        self.data, self.file, self.trees, self.plain = data, data.file, trees, plain
        self.flaws: list[Fault] = []
        self._setups: dict[tuple[object, ...], SearchSetup] = {}  # questions in one setup share its searches

    def question(self, id: str, algorithm: Algorithm) -> SomeQuestion | None:
        """None after a fault that has been noted."""
        kind = self.data.kinds[id]
        if not isinstance(kind, TreeKind) or not self.trees:
            return self.data.basic_question(id, self.plain)
        opponents = self.trees[self._tree_name(kind) or next(iter(self.trees))]
        if stated := kind.opponent or self.file.opponent:
            return self._asked(id, kind, algorithm, opponents.named(stated))
        implied = opponents.implied_by(algorithm)
        try:
            return self._asked(id, kind, algorithm, implied)
        except ProblemError as fault:
            if implied is None or (as_written := self._asked(id, kind, algorithm, None)) is None:
                raise
            return self._marked_by_hand(as_written, fault)

    def _tree_name(self, kind: SomeTreeKind) -> str | None:
        if "" in self.trees:
            if kind.tree:
                raise ProblemError('the problem has only one tree; several are written under "trees"', "tree")
            return None
        choice = listing(self.trees, "or")
        if kind.tree is None:
            if len(self.trees) > 1 and not kind.compares_trees:
                raise ProblemError(f'say which tree is meant, with "tree": {choice}')
            return next(iter(self.trees)) if len(self.trees) == 1 else None
        if (name := Names(self.trees).find(kind.tree)) is None:
            raise ProblemError(f"there is no tree {quoted(kind.tree)}; choose {choice}", "tree")
        return name

    def _marked_by_hand(self, as_written: SomeQuestion, fault: ProblemError) -> SomeQuestion:
        """A question that fits only the tree as written may be in students' hands, so a person marks it."""
        message = f"under expectimax the min nodes are chance nodes, and then {fault}"
        self.flaws.append(self.data.faults.document.fault(("questions", as_written.id, *fault.at), message))
        options = {"ask": "text", "text": as_written.prompt, "points": as_written.points, "void": as_written.void}
        by_hand = BASIC_KINDS["text"].model_validate(options)
        return Question(as_written.id, by_hand, self.plain, self.file.follow_through)

    def _asked(
        self, id: str, kind: SomeTreeKind, algorithm: Algorithm, opponent: Opponent | None
    ) -> SomeQuestion | None:
        options = kind.given, kind.tolerance, kind.utility, kind.tree, kind.planned_against, kind.compares_trees
        key = str(kind.algorithm), opponent, *options
        if key not in self._setups:
            setup = self._setup(kind, algorithm, opponent)
            if not self._fits(setup, ("questions", id) if kind.algorithm else ()):
                return None
            self._setups[key] = _within_bounds(setup).given(kind.given)
        setup = self._setups[key]
        try:
            return self.data.question(id, setup)
        except ProblemError as fault:
            if not isinstance(fault.__cause__, NotLinear):
                raise
            return self.data.question(id, replace(setup, space=setup.space.with_products()))

    def _setup(self, kind: SomeTreeKind, algorithm: Algorithm, opponent: Opponent | None) -> SearchSetup:
        plain, name, formula = self.plain, self._tree_name(kind), kind.utility or self.file.utility
        opponents = self.trees[name or next(iter(self.trees))]
        utility = read_utility(formula, plain.parameters, bool(plain.space.variables)) if formula else None
        stated = kind.opponent or self.file.opponent

        def against(other: Opponents) -> Opponent | None:
            if not stated:
                return other.implied_by(algorithm)
            return other.named(stated) if opponents_kind(other.written) else None

        others = self.trees.items() if kind.compares_trees and "" not in self.trees else ()
        return SearchSetup(
            space=plain.space,
            parameters=plain.parameters,
            unknowns=plain.unknowns,
            tolerance=kind.tolerance,
            tree=opponents.tree(opponent, utility),
            algorithm=algorithm,
            ties=self.file.ties,
            opponent=opponent,
            utility=utility,
            as_drawn=opponents.tree(opponent),
            plan=opponents.plan(kind.planned_against, utility) if kind.planned_against else None,
            trees={each: other.tree(against(other), utility) for each, other in others},
            tree_name=name,
        )

    def _fits(self, setup: SearchSetup, at: tuple[str, ...]) -> bool:
        with self.data.faults.caught(*at, "algorithm"):
            setup.algorithm.check(setup.searched)
            return True
        return False


def _within_bounds(setup: SearchSetup) -> SearchSetup:
    """With the algorithm fitted to the tree, and the variables within what it is told of the leaves."""
    algorithm = setup.algorithm.fitted(setup.tree)
    known = algorithm.domain(setup.searched)
    space = narrowed(setup.space, known, "no values keep the leaves within the bounds, or fit what else is known")
    if space is setup.space and algorithm is setup.algorithm:
        return setup
    return replace(setup, space=space, algorithm=algorithm)
