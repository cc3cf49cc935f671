"""A problem file to a `TreeProblem`: its algorithms, then its tree or game, then each question's setup and key."""

from dataclasses import replace
from functools import partial

from grader.errors import Fault, Locator, ProblemError, within
from grader.json_types import Json, JsonObject
from grader.problems.document import collector_paused
from grader.problems.faults import as_options, known_name
from grader.problems.parameters import narrowed
from grader.problems.problem import Problem, as_facts
from grader.problems.question import Question, SomeQuestion
from grader.problems.setup import Setup
from grader.problems.topic import BASIC_KINDS, ProblemData
from grader.symbolic.space import Space
from grader.topics.gametree.algorithms.algorithm import Algorithm
from grader.topics.gametree.algorithms.catalog import ALGORITHMS
from grader.topics.gametree.games.catalog import GAMES
from grader.topics.gametree.games.unfold import unfold
from grader.topics.gametree.opponent import Opponent, against
from grader.topics.gametree.problem import TreeProblem
from grader.topics.gametree.questions.tree_question import SomeTreeKind, TreeKind, tree_questions
from grader.topics.gametree.reading.leaves import Leaves
from grader.topics.gametree.reading.opponents import Opponents
from grader.topics.gametree.reading.problem_file import TreeFile
from grader.topics.gametree.reading.rules import read_rules
from grader.topics.gametree.reading.spaces import check_probabilities, with_distinct_leaves
from grader.topics.gametree.reading.trees import TreeReader
from grader.topics.gametree.setup import SearchSetup


class ProblemReader:
    def __init__(self, data: ProblemData[TreeFile]) -> None:
        self.data = data
        self.file, self.faults, self.names = data.file, data.faults, data.parameters.names
        self.algorithms = self._read_algorithms()  # of the questions that have no fault so far
        kinds = {id: data.kinds[id] for id in self.algorithms}
        self.tree_kinds: dict[str, SomeTreeKind] = {id: k for id, k in kinds.items() if isinstance(k, TreeKind)}
        self.opponents: Opponents | None = None
        self.plain = Setup(space=Space(), parameters=self.names)  # the variables, once the tree is read
        self.flaws: list[Fault] = []
        self._setups: dict[tuple[object, ...], SearchSetup] = {}  # questions in one setup share its searches

    def read(self) -> Problem:
        with self.data.foundation(), collector_paused():
            self._read_tree_or_game()
        questions: dict[str, SomeQuestion] = {}
        for id in self.algorithms:
            with self.faults.caught("questions", id):
                if question := self._question(id):
                    questions[id] = question
        algorithms = self.algorithms | {each.id: each.setup.algorithm for each in tree_questions(questions.values())}
        numbers = {as_facts(given) for algorithm in algorithms.values() if any(given := algorithm.given_numbers())}
        problem = self.data.problem(questions, question_numbers=sorted(numbers), flaws=self.flaws)
        if self.opponents is None:
            return problem
        # The picture shows another opponent only if all the questions are about that one.
        trees = {question.setup.tree for question in tree_questions(questions.values())}
        tree = trees.pop() if len(trees) == 1 else self.opponents.written
        return TreeProblem(**vars(problem), tree=tree, unknowns=self.plain.unknowns, distinct=self.file.distinct)

    def _read_algorithms(self) -> dict[str, Algorithm]:
        shared = self._read_algorithm(self.file.algorithm, {}, "algorithm")
        found = {}
        for id, raw in self.file.questions.items():
            algorithm = shared
            if shared and isinstance(raw, dict) and "algorithm" in raw:
                inherited = as_options(self.file.algorithm)
                algorithm = self._read_algorithm(raw["algorithm"], inherited, "questions", id, "algorithm")
            if algorithm and id in self.data.kinds:
                found[id] = algorithm
        return found

    def _read_algorithm(self, raw: Json, inherited: JsonObject, *at: Locator) -> Algorithm | None:
        own = as_options(raw)
        name = own.get("name", inherited.get("name", "minimax"))
        with self.faults.caught(*at):
            name = known_name(ALGORITHMS, name, "an algorithm", "name")
            model = ALGORITHMS[name]
            taken = {option: value for option, value in inherited.items() if option in model.model_fields}
            return self.faults.model(model, taken | own | {"name": name}, *at)
        return None

    def _read_tree_or_game(self) -> None:
        if self.file.game is not None:
            self.opponents = self._read_game()
        elif self.file.tree is None and self.tree_kinds:
            raise ProblemError('the problem needs a "tree" or a "game"')
        if self.file.tree is None:
            self.plain = replace(self.plain, space=self.data.parameters.space())
        else:
            self.opponents = self._read_tree()
        if self.file.opponent and self.opponents:
            self.opponents.named(self.file.opponent)

    def _read_tree(self) -> Opponents:
        file, leaves = self.file, Leaves(self.names, self.file.players)
        rules = read_rules(file.players, file.rules, self.names, self.faults)
        reader = TreeReader(rules, file.levels, leaves, self.faults)
        tree = reader.read(file.tree)
        space = self.data.parameters.space(list(leaves.unknowns))
        if file.distinct:
            space = with_distinct_leaves(space, tree)
        for chance, at in reader.chances:
            with self.faults.caught(*at):
                check_probabilities(chance, space)
        self.plain = replace(self.plain, space=space, unknowns=tuple(leaves.unknowns))
        return Opponents(tree, rules, partial(against, tree))

    def _read_game(self) -> Opponents | None:
        file, kinds = self.file, self.tree_kinds
        for key in ("tree", "players", "levels"):
            if getattr(file, key):
                raise ProblemError(f'a problem with a "game" takes no "{key}"', key)
        if file.rules and not (file.opponent or any(kind.opponent for kind in kinds.values())):
            raise ProblemError('a problem with a "game" takes no "rules", but for an "opponent"', "rules")
        depths = [self.algorithms[id].depth for id in kinds]
        deepest = None if None in depths else max((depth or 1 for depth in depths), default=None)
        with within("game"):
            options = as_options(file.game)
            advice = '. Write any other game as "states" with its moves, or give its "tree"'
            name = known_name(GAMES, options.get("name"), "a game", "name", advice=advice)
            game = self.faults.model(GAMES[name], options | {"name": name}, "game")
            if game is None:
                return None
            tree = unfold(game, deepest)
        tree.is_secret = any(kind.asks_for_tree for kind in kinds.values())
        return Opponents(tree, read_rules((), file.rules, self.names, self.faults), partial(unfold, game, deepest))

    def _question(self, id: str) -> SomeQuestion | None:
        """None after a fault that has been noted."""
        if id not in self.tree_kinds or self.opponents is None:
            return self.data.basic_question(id, self.plain)
        if stated := self.tree_kinds[id].opponent or self.file.opponent:
            return self._asked_against(id, self.opponents, self.opponents.named(stated))
        implied = self.opponents.implied_by(self.algorithms[id])
        try:
            return self._asked_against(id, self.opponents, implied)
        except ProblemError as fault:
            if implied is None or (as_written := self._asked_against(id, self.opponents, None)) is None:
                raise
            return self._marked_by_hand(as_written, fault)

    def _marked_by_hand(self, as_written: SomeQuestion, fault: ProblemError) -> SomeQuestion:
        """A question that fits only the tree as written may be in students' hands, so a person marks it."""
        message = f"under expectimax the min nodes are chance nodes, and then {fault}"
        self.flaws.append(self.faults.document.fault(("questions", as_written.id, *fault.at), message))
        options = {"ask": "text", "text": as_written.prompt, "points": as_written.points, "void": as_written.void}
        return Question(
            as_written.id, BASIC_KINDS["text"].model_validate(options), self.plain, self.file.follow_through
        )

    def _asked_against(self, id: str, opponents: Opponents, opponent: Opponent | None) -> SomeQuestion | None:
        kind, algorithm = self.tree_kinds[id], self.algorithms[id]
        key = str(kind.algorithm), kind.given, kind.tolerance, opponent
        if key not in self._setups:
            setup = SearchSetup(
                space=self.plain.space,
                parameters=self.names,
                unknowns=self.plain.unknowns,
                tolerance=kind.tolerance,
                tree=opponents.tree(opponent),
                algorithm=algorithm,
                ties=self.file.ties,
                opponent=opponent,
            )
            if not self._fits(setup, ("questions", id) if kind.algorithm else ()):
                return None
            self._setups[key] = _within_bounds(setup).given(kind.given)
        return self.data.question(id, self._setups[key])

    def _fits(self, setup: SearchSetup, at: tuple[str, ...]) -> bool:
        with self.faults.caught(*at, "algorithm"):
            setup.algorithm.check(setup.searched)
            return True
        return False


def _within_bounds(setup: SearchSetup) -> SearchSetup:
    """With the algorithm fitted to the tree, and the variables within what it is told of the leaves."""
    algorithm = setup.algorithm.fitted(setup.tree)
    space = narrowed(setup.space, algorithm.domain(setup.searched), "no values keep the leaves within the bounds")
    return (
        setup
        if space is setup.space and algorithm is setup.algorithm
        else replace(setup, space=space, algorithm=algorithm)
    )
