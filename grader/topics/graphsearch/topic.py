"""Graph search, as the core sees it."""

from pydantic import Field

from grader.errors import ProblemError
from grader.json_types import Json, JsonObject
from grader.problems.algorithm_options import read_algorithm
from grader.problems.faults import as_options
from grader.problems.problem import Problem
from grader.problems.question import SomeQuestion
from grader.problems.question_kind import SomeKind
from grader.problems.schema import model_schema, named_options
from grader.problems.setup import Setup
from grader.problems.topic import ProblemData, ProblemFile, Topic
from grader.topics.graphsearch.algorithms import STRATEGIES
from grader.topics.graphsearch.graph import Graph
from grader.topics.graphsearch.problem import GraphProblem
from grader.topics.graphsearch.questions import claims, paths, properties, searches
from grader.topics.graphsearch.questions.graph_question import GraphKind
from grader.topics.graphsearch.reading import WrittenGraph, read_graph
from grader.topics.graphsearch.requirements import GraphRequirements
from grader.topics.graphsearch.setup import GraphSetup

GRAPH_QUESTIONS: dict[str, type[SomeKind]] = {
    "expanded": searches.Expanded,
    "path": searches.PathReturned,
    "cost": searches.CostReturned,
    "frontier": searches.FrontierByStep,
    "paths": paths.PossiblePaths,
    "admissible": properties.HasProperty,
    "consistent": properties.HasProperty,
    "range": claims.GraphRange,
    "possible": claims.GraphPossible,
    "certain": claims.GraphCertain,
    "construct": claims.GraphConstruct,
}


class GraphFile(ProblemFile):
    graph: Json = None
    algorithm: Json = Field(default=None, description="For the questions that name none.")


class GraphSearch(Topic[GraphFile]):
    kinds = GRAPH_QUESTIONS
    question_keys = ("algorithm",)
    requirements = GraphRequirements

    def drawn_key(self, data: JsonObject) -> str:
        return "graph"

    def load(self, data: ProblemData[GraphFile]) -> Problem:
        with data.foundation():
            if data.file.graph is None:
                raise ProblemError('the problem needs a "graph"')
            if written := data.faults.model(WrittenGraph, data.file.graph, "graph"):
                graph = read_graph(written, data.parameters.names, data.faults)
            if data.file.algorithm:  # it may hold only options, for questions that each name an algorithm
                read_algorithm(STRATEGIES, data.file.algorithm, {}, "bfs", data.faults, "algorithm")
            plain = Setup(space=data.parameters.space(), parameters=data.parameters.names)
        questions = {}
        for id in data.kinds:
            with data.faults.caught("questions", id):
                if question := _question(data, id, graph, plain):
                    questions[id] = question
        return GraphProblem(**vars(data.problem(questions)), graph=graph)

    def schemas(self, definitions: JsonObject) -> JsonObject:
        return {"graph": model_schema(WrittenGraph, definitions), "algorithm": named_options(STRATEGIES, definitions)}


def _question(data: ProblemData[GraphFile], id: str, graph: Graph, plain: Setup) -> SomeQuestion | None:
    """None after a fault that has been noted."""
    kind, shared, strategy = data.kinds[id], data.file.algorithm, None
    if not isinstance(kind, GraphKind):
        return data.basic_question(id, plain)
    if kind.algorithm or as_options(shared).get("name"):
        at = ("questions", id, "algorithm") if kind.algorithm else ("algorithm",)
        if not (strategy := read_algorithm(STRATEGIES, kind.algorithm or shared, shared or {}, None, data.faults, *at)):
            return None
    setup = GraphSetup(
        space=plain.space,
        parameters=plain.parameters,
        tolerance=kind.tolerance,
        graph=graph,
        algorithm=strategy and kind.fitted(strategy),
    )
    return data.question(id, setup.given(kind.given))


GRAPH_SEARCH = GraphSearch(GraphFile)
