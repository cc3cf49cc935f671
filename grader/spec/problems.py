"""A problem file to a Problem with its keys."""

from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from pydantic import Field

from grader.errors import Fault, InvalidSet, Key, Misstated, within
from grader.exact.names import Names
from grader.exact.parser import parse_condition
from grader.exact.space import Space
from grader.games.catalog import GAMES
from grader.games.opponent import Opponent, against
from grader.games.tree import Node, Tree
from grader.models import Model, Share, Side, Text, Texts
from grader.questions.catalog import QUESTIONS
from grader.questions.problem import Problem
from grader.questions.question import Question
from grader.questions.scene import Scene
from grader.questions.task import Task
from grader.search.catalog import ALGORITHMS
from grader.search.run import Algorithm
from grader.spec.document import Document, collector_paused
from grader.spec.faults import Faults, chosen
from grader.spec.leaves import Leaves
from grader.spec.opponents import Opponents
from grader.spec.parameters import Parameters, read_parameters
from grader.spec.rules import read_rules
from grader.spec.spaces import check_probabilities, narrowed, problem_space
from grader.spec.trees import TreeReader

NO_TREE = Tree(Node("L1", value=0))


class ProblemFile(Model):
    title: Text | None = None
    text: Text | None = Field(default=None, description="Markdown, shown above the questions.")
    parameters: dict[str, Any] = Field(default_factory=dict, description="Each with its domain, such as X: real.")
    distinct: bool = Field(default=False, description="Leave out the values at which two leaves are equal.")
    players: Texts = Field(default=(), description="Every value is then a tuple, in this order.")
    rules: dict[str, Any] = Field(default_factory=dict, description="Kinds of node, such as coin: (min + max)/2.")
    ties: Side | None = Field(default=None, description="Which of equally good children is chosen.")
    levels: Texts = Field(default=(), description="The kinds of bare lists by depth, repeating.")
    tree: Any = None
    game: Any = None
    algorithm: Any = "minimax"
    opponent: Text | None = Field(default=None, description="The kind or rule that the opponent's nodes take.")
    follow_through: Share = Field(
        default=Fraction(1), description="The credit for a step that follows from an earlier slip."
    )
    variants: Any = None
    questions: dict[str, Any] = Field(min_length=1)


class _Asked(NamedTuple):
    question: Question
    algorithm: Algorithm


def read_problem(id: str, document: Document, data: Any = None) -> Problem:
    """Raises InvalidSet with every fault. `data` stands in for the document's own, if given."""
    faults = Faults(document)
    file = _read_file(document.data if data is None else data, faults)
    asked = _read_questions(file, faults)
    before = len(faults.found)
    parameters = read_parameters(file.parameters, faults)
    unknowns: list[str] = []
    opponents, space = None, Space()
    with faults.caught(), collector_paused():
        opponents, unknowns, space = _read_tree(file, parameters, list(asked.values()), faults)
        if file.opponent and opponents:
            opponents.named(file.opponent)
    if len(faults.found) > before:
        faults.raise_any()
    written = opponents.written if opponents else None
    bare = Scene(written or NO_TREE, Algorithm(name="minimax"), file.ties, space, parameters.names, tuple(unknowns))
    maker = _TaskMaker(file, bare, opponents, faults)
    for name, each in asked.items():
        with faults.caught("questions", name):
            maker.add(name, each)
    faults.raise_any()
    # The picture shows another opponent only if all the questions are about that one.
    trees = {task.scene.tree for task in maker.tasks.values() if task.question.needs_tree}
    tree = trees.pop() if len(trees) == 1 else written
    return Problem(
        id,
        file.title or id,
        file.text,
        tree,
        parameters.in_words,
        tuple(unknowns),
        file.distinct,
        maker.tasks,
        flaws=tuple(maker.flaws),
    )


class _TaskMaker:
    """Puts each question to its scene. `bare` is the problem's, before any question's options."""

    def __init__(self, file: ProblemFile, bare: Scene, opponents: Opponents | None, faults: Faults) -> None:
        self.file = file
        self.bare = bare
        self.opponents = opponents
        self.faults = faults
        self.tasks: dict[str, Task] = {}
        self.flaws: list[Fault] = []
        self._scenes: dict[tuple[object, ...], Scene] = {}  # questions in one setting share its searches

    def add(self, name: str, asked: _Asked) -> None:
        stated = asked.question.opponent or self.file.opponent
        if not (self.opponents and asked.question.needs_tree):
            self._add(name, asked, None)
        elif stated:
            self._add(name, asked, self.opponents.named(stated))
        else:
            self._add_with_implied(name, asked, self.opponents.implied_by(asked.algorithm))

    def _add_with_implied(self, name: str, asked: _Asked, opponent: Opponent | None) -> None:
        """A question that fits only the tree as written may be in students' hands, so a person marks it."""
        try:
            self._add(name, asked, opponent)
        except Misstated as fault:
            if opponent is None:
                raise
            self._add(name, asked, None)
            as_written = self.tasks[name]
            essay = QUESTIONS["text"].model_validate(
                {"ask": "text", "text": as_written.prompt, "points": as_written.points, "void": as_written.void}
            )
            self._add(name, _Asked(essay, asked.algorithm), None)
            message = f"under expectimax the min nodes are chance nodes, and then {fault}"
            self.flaws.append(self.faults.document.fault(("questions", name, *fault.at), message))

    def _add(self, name: str, asked: _Asked, opponent: Opponent | None) -> None:
        question, algorithm = asked
        setting = str(question.algorithm), question.given, question.tolerance, question.needs_tree, opponent
        if setting not in self._scenes:
            tree = self.opponents.tree(opponent) if self.opponents else NO_TREE
            scene = self.bare.but(tree=tree, algorithm=algorithm, tolerance=question.tolerance, opponent=opponent)
            at = ("questions", name) if question.algorithm else ()
            if question.needs_tree and not _fits(scene, self.faults, *at):
                return
            self._scenes[setting] = _narrowed(scene, question)
        self.tasks[name] = Task(name, question, self._scenes[setting], self.file.follow_through)


def _read_file(data: Any, faults: Faults) -> ProblemFile:
    if not isinstance(data, dict):
        faults.add((), 'a problem file holds keys such as "tree" and "questions"' if data else "the file is empty")
        faults.raise_any()
    file = faults.model(ProblemFile, data)
    try:  # without its unknown keys, so that the rest is checked too
        return file or ProblemFile.model_validate({key: data[key] for key in data if key in ProblemFile.model_fields})
    except ValueError as error:
        raise InvalidSet(faults.found) from error


def _read_questions(file: ProblemFile, faults: Faults) -> dict[str, _Asked]:
    shared = _read_algorithm(file.algorithm, {}, faults, "algorithm")
    asked = {}
    for name, raw in file.questions.items():
        with faults.caught("questions", name):
            if not isinstance(raw, dict) or not name.strip():
                raise Misstated('a question has an id, and then an "ask", as a: {ask: value}')
            question = faults.model(
                chosen(QUESTIONS, raw.get("ask"), 'a kind of question ("ask")', "ask"), raw, "questions", name
            )
            algorithm = shared
            if shared and "algorithm" in raw:
                algorithm = _read_algorithm(
                    raw["algorithm"], _as_options(file.algorithm), faults, "questions", name, "algorithm"
                )
            if question and algorithm:
                asked[name] = _Asked(question, algorithm)
    return asked


def _as_options(raw: Any) -> dict[str, Any]:
    return raw if isinstance(raw, dict) else {"name": raw}


def _read_algorithm(raw: Any, inherited: dict[str, Any], faults: Faults, *at: Key) -> Algorithm | None:
    own = _as_options(raw)
    name = own.get("name", inherited.get("name", "minimax"))
    with faults.caught(*at):
        kind = chosen(ALGORITHMS, name, "an algorithm", "name")
        taken = {option: value for option, value in inherited.items() if option in kind.model_fields}
        return faults.model(kind, taken | own | {"name": name}, *at)
    return None


def _read_tree(
    file: ProblemFile, parameters: Parameters, asked: list[_Asked], faults: Faults
) -> tuple[Opponents | None, list[str], Space]:
    if file.game is not None:
        return _read_game(file, parameters, asked, faults), [], problem_space(parameters, [], None, distinct=False)
    if file.tree is None:
        if any(question.needs_tree for question, _ in asked):
            raise Misstated('the problem needs a "tree" or a "game"')
        return None, [], problem_space(parameters, [], None, distinct=False)
    leaves, rules = (
        Leaves(parameters.names, file.players),
        read_rules(file.players, file.rules, parameters.names, faults),
    )
    reader = TreeReader(rules, file.levels, leaves, faults)
    tree = reader.read(file.tree)
    space = problem_space(parameters, list(leaves.unknowns), tree, file.distinct)
    for chance, at in reader.chances:
        with faults.caught(*at):
            check_probabilities(chance, space)
    return Opponents(tree, rules, partial(against, tree)), list(leaves.unknowns), space


def _read_game(file: ProblemFile, parameters: Parameters, asked: list[_Asked], faults: Faults) -> Opponents | None:
    from grader.games.unfold import unfold

    for key in ("tree", "players", "levels"):
        if getattr(file, key):
            raise Misstated(f'a problem with a "game" takes no "{key}"', key)
    if file.rules and not (file.opponent or any(question.opponent for question, _ in asked)):
        raise Misstated('a problem with a "game" takes no "rules", but for an "opponent"', "rules")
    depths = [algorithm.depth for question, algorithm in asked if question.needs_tree]
    deepest = None if None in depths else max((depth or 1 for depth in depths), default=None)
    with within("game"):
        options = _as_options(file.game)
        game = faults.model(chosen(GAMES, options.get("name"), "a game", "name"), options, "game")
        if game is None:
            return None
        tree = unfold(game, deepest)
    tree.is_secret = any(question.asks_for_tree for question, _ in asked)
    return Opponents(tree, read_rules((), file.rules, parameters.names, faults), partial(unfold, game, deepest))


def _fits(scene: Scene, faults: Faults, *at: Key) -> bool:
    with faults.caught(*at, "algorithm"):
        scene.algorithm.check(scene.searched)
        return True
    return False


def _narrowed(scene: Scene, question: Question) -> Scene:
    space, algorithm = scene.space, scene.algorithm
    if question.needs_tree:
        algorithm = algorithm.fitted(scene.tree)
        space = narrowed(space, algorithm.domain(scene.searched), "no values keep the leaves within the bounds")
    if question.given:
        with within("given"):
            condition = parse_condition(
                question.given, Names([*scene.parameters, *scene.unknowns]), scene.scope.subject
            )
            space = narrowed(space, condition, "no values satisfy this")
    return (
        scene if space is scene.space and algorithm is scene.algorithm else scene.but(space=space, algorithm=algorithm)
    )
