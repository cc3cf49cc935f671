"""A problem file to a Problem with its keys."""

from fractions import Fraction
from typing import Any, NamedTuple

from pydantic import Field

from grader.errors import InvalidSet, Key, Misstated, within
from grader.exact.names import Names
from grader.exact.parser import parse_condition
from grader.exact.space import Space
from grader.games.catalog import GAMES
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
    tree, space = None, Space()
    with faults.caught(), collector_paused():
        tree, unknowns, space = _read_tree(file, parameters, list(asked.values()), faults)
    if len(faults.found) > before:
        faults.raise_any()
    tasks = {}
    scenes: dict[tuple[Any, ...], Scene] = {}  # questions in one setting share its searches
    for name, (question, algorithm) in asked.items():
        setting = str(question.algorithm), question.given, question.tolerance, question.needs_tree
        with faults.caught("questions", name):
            if setting not in scenes:
                scene = Scene(
                    tree or NO_TREE, algorithm, file.ties, space, parameters.names, tuple(unknowns), question.tolerance
                )
                if question.needs_tree and not _fits(scene, faults, *["questions", name] * bool(question.algorithm)):
                    continue
                scenes[setting] = _narrowed(scene, question)
            tasks[name] = Task(name, question, scenes[setting], file.follow_through)
    faults.raise_any()
    return Problem(id, file.title or id, file.text, tree, parameters.in_words, tuple(unknowns), file.distinct, tasks)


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
) -> tuple[Tree | None, list[str], Space]:
    if file.game is not None:
        return _read_game(file, asked, faults), [], problem_space(parameters, [], None, distinct=False)
    if file.tree is None:
        if any(question.needs_tree for question, _ in asked):
            raise Misstated('the problem needs a "tree" or a "game"')
        return None, [], problem_space(parameters, [], None, distinct=False)
    leaves = Leaves(parameters.names, file.players)
    reader = TreeReader(read_rules(file.players, file.rules, parameters.names, faults), file.levels, leaves, faults)
    tree = reader.read(file.tree)
    space = problem_space(parameters, list(leaves.unknowns), tree, file.distinct)
    for chance, at in reader.chances:
        with faults.caught(*at):
            check_probabilities(chance, space)
    return tree, list(leaves.unknowns), space


def _read_game(file: ProblemFile, asked: list[_Asked], faults: Faults) -> Tree | None:
    from grader.games.unfold import unfold

    for key in ("tree", "players", "rules", "levels"):
        if getattr(file, key):
            raise Misstated(f'a problem with a "game" takes no "{key}"', key)
    depths = [algorithm.depth for question, algorithm in asked if question.needs_tree]
    deepest = None if None in depths else max((depth or 1 for depth in depths), default=None)
    with within("game"):
        options = _as_options(file.game)
        game = faults.model(chosen(GAMES, options.get("name"), "a game", "name"), options, "game")
        if game is None:
            return None
        tree = unfold(game, deepest)
    tree.is_secret = any(question.asks_for_tree for question, _ in asked)
    return tree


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
