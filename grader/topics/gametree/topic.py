"""Game trees, as the core sees them."""

from grader.json_types import JsonObject
from grader.problems.problem import Problem
from grader.problems.schema import named_options, reference
from grader.problems.topic import ProblemData, Topic
from grader.topics.gametree.algorithms.catalog import ALGORITHMS
from grader.topics.gametree.games.catalog import GAMES
from grader.topics.gametree.questions.catalog import QUESTIONS
from grader.topics.gametree.reading.problem_file import NODE_SCHEMA, TreeFile
from grader.topics.gametree.reading.problem_reader import ProblemReader
from grader.topics.gametree.requirements import TreeRequirements


class GameTrees(Topic[TreeFile]):
    kinds = QUESTIONS
    question_keys = ("algorithm", "opponent", "utility", "tree")
    requirements = TreeRequirements
    shape_keys = ("levels", "players", "rules")

    def drawn_key(self, data: JsonObject) -> str:
        return "trees" if "trees" in data else "tree"

    def load(self, data: ProblemData[TreeFile]) -> Problem:
        return ProblemReader(data).read()

    def schemas(self, definitions: JsonObject) -> JsonObject:
        definitions["node"] = NODE_SCHEMA
        definitions["algorithm"] = named_options(ALGORITHMS, definitions)
        definitions["game"] = named_options(GAMES, definitions)
        trees = {"type": "object", "additionalProperties": reference("node")}
        return {
            "tree": reference("node"),
            "trees": trees,
            "algorithm": reference("algorithm"),
            "game": reference("game"),
        }


GAME_TREES = GameTrees(TreeFile)
