"""A problem file to a `TreeProblem`: its algorithms, then its tree or game, then each question's setup and key."""

from dataclasses import replace
from functools import partial

from grader.errors import ProblemError, within
from grader.json_types import JsonObject
from grader.problems.algorithm_options import read_algorithm
from grader.problems.document import collector_paused
from grader.problems.faults import as_options, known_name
from grader.problems.problem import Problem, as_facts
from grader.problems.question import SomeQuestion
from grader.problems.setup import Setup
from grader.problems.topic import ProblemData
from grader.prose import quoted
from grader.symbolic.space import Space
from grader.topics.gametree.algorithms.algorithm import Algorithm
from grader.topics.gametree.algorithms.catalog import ALGORITHMS
from grader.topics.gametree.games.catalog import GAMES
from grader.topics.gametree.games.unfold import unfold
from grader.topics.gametree.opponent import altered
from grader.topics.gametree.problem import TreeProblem
from grader.topics.gametree.questions.tree_question import SomeTreeKind, TreeKind, tree_questions
from grader.topics.gametree.reading.asker import Asker
from grader.topics.gametree.reading.leaves import Leaves
from grader.topics.gametree.reading.opponents import Opponents
from grader.topics.gametree.reading.problem_file import TreeFile
from grader.topics.gametree.reading.rules import read_rules
from grader.topics.gametree.reading.spaces import check_probabilities, with_distinct_leaves
from grader.topics.gametree.reading.trees import TreeReader
from grader.topics.gametree.utility import read_utility


class ProblemReader:
    def __init__(self, data: ProblemData[TreeFile]) -> None:
        self.data = data
        self.file, self.faults, self.names = data.file, data.faults, data.parameters.names
        self.algorithms = self._read_algorithms()  # of the questions that have no fault so far
        kinds = {id: data.kinds[id] for id in self.algorithms}
        self.tree_kinds: dict[str, SomeTreeKind] = {id: k for id, k in kinds.items() if isinstance(k, TreeKind)}
        self.trees: dict[str, Opponents] = {}  # by name; the only tree or game has none
        self.plain = Setup(space=Space(), parameters=self.names)  # the variables, once the tree is read

    def read(self) -> Problem:
        with self.data.foundation(), collector_paused():
            self._read_tree_or_game()
        questions: dict[str, SomeQuestion] = {}
        asker = Asker(self.data, self.trees, self.plain)
        for id in self.algorithms:
            with self.faults.caught("questions", id):
                if question := asker.question(id, self.algorithms[id]):
                    questions[id] = question
        algorithms = self.algorithms | {each.id: each.setup.algorithm for each in tree_questions(questions.values())}
        numbers = {as_facts(given) for algorithm in algorithms.values() if any(given := algorithm.given_numbers())}
        setups = [question.setup for question in tree_questions(questions.values())]
        numbers |= {as_facts(setup.utility.formula) for setup in setups if setup.utility}
        problem = self.data.problem(questions, question_numbers=sorted(numbers), flaws=asker.flaws)
        if not self.trees:
            return problem
        trees = {name: each.written for name, each in self.trees.items()}
        if "" in trees and len(asked := {setup.drawn for setup in setups}) == 1:
            trees[""] = asked.pop()  # the picture shows another opponent only if all the questions are about that one
        return TreeProblem(**vars(problem), trees=trees, unknowns=self.plain.unknowns, distinct=self.file.distinct)

    def _read_algorithms(self) -> dict[str, Algorithm]:
        shared = read_algorithm(ALGORITHMS, self.file.algorithm, {}, "minimax", self.faults, "algorithm")
        found = {}
        for id, raw in self.file.questions.items():
            algorithm, at = shared, ("questions", id, "algorithm")
            if shared and isinstance(raw, dict) and "algorithm" in raw:
                algorithm = read_algorithm(
                    ALGORITHMS, raw["algorithm"], self.file.algorithm, "minimax", self.faults, *at
                )
            if algorithm and id in self.data.kinds:
                found[id] = algorithm
        return found

    def _read_tree_or_game(self) -> None:
        file = self.file
        if file.game is not None:
            self.trees = {"": game} if (game := self._read_game()) else {}
        if file.tree is not None and file.trees:
            raise ProblemError('a problem has a "tree" or "trees", not both', "trees")
        if file.tree is not None or file.trees:
            self._read_trees(file.trees or {"": file.tree})
        elif file.game is None and self.tree_kinds:
            raise ProblemError('the problem needs a "tree" or a "game"')
        else:
            self.plain = replace(self.plain, space=self.data.parameters.space())
        if file.opponent and "" in self.trees:
            self.trees[""].named(file.opponent)
        if file.utility:
            read_utility(file.utility, self.names, has_variables=False)

    def _read_trees(self, written: JsonObject) -> None:
        file, leaves, chances = self.file, Leaves(self.names, self.file.players), []
        rules = read_rules(file.players, file.rules, self.names, self.faults)
        for name, raw in written.items():
            reader = TreeReader(rules, file.levels, leaves, self.faults, name)
            tree = reader.read(raw)
            self.trees[name] = Opponents(tree, rules, partial(altered, tree))
            chances += reader.chances
        for name in file.trees:
            if not name.isidentifier() or name in ("value", *self.names, *leaves.unknowns):
                raise ProblemError(
                    f"{quoted(name)} cannot name a tree: it is taken, or not a plain word", "trees", name
                )
        space = self.data.parameters.space(list(leaves.unknowns))
        if file.distinct:
            for each in self.trees.values():
                space = with_distinct_leaves(space, each.written)
        for chance, at in chances:
            with self.faults.caught(*at):
                check_probabilities(chance, space)
        self.plain = replace(self.plain, space=space, unknowns=tuple(leaves.unknowns))

    def _read_game(self) -> Opponents | None:
        file, kinds = self.file, self.tree_kinds
        for key in ("tree", "trees", "players", "levels"):
            if getattr(file, key):
                raise ProblemError(f'a problem with a "game" takes no "{key}"', key)
        if file.rules and not (file.opponent or any(kind.opponent or kind.planned_against for kind in kinds.values())):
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
        if game.hides_moves and not (file.text or all(kind.text for kind in kinds.values())):
            raise ProblemError('the sheet prints no moves, so the problem needs a "text" that gives the rules', "game")
        tree.is_secret = game.hides_moves or any(kind.asks_for_tree for kind in kinds.values())
        return Opponents(tree, read_rules((), file.rules, self.names, self.faults), partial(unfold, game, deepest))
