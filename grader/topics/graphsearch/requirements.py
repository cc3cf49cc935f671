"""What a drawn graph must be like to be worth handing out."""

from collections.abc import Iterator

from pydantic import Field

from grader.errors import ProblemError, within
from grader.models import Text, Texts
from grader.problems.exposing import exposes
from grader.problems.faults import known_name
from grader.problems.problem import Problem
from grader.problems.question import SomeQuestion
from grader.problems.topic import Requirements
from grader.topics.graphsearch.algorithms import STRATEGIES
from grader.topics.graphsearch.heuristics import PROPERTIES, has_property
from grader.topics.graphsearch.misconceptions import LESSONS
from grader.topics.graphsearch.problem import GraphProblem
from grader.topics.graphsearch.search import Search


class GraphRequirements(Requirements):
    different_paths: Texts = Field(default=(), description="Algorithms, of which no two may return the same path.")
    admissible: bool | None = Field(default=None, description="Whether the heuristic must be, or must not be.")
    consistent: bool | None = Field(default=None, description="Whether the heuristic must be, or must not be.")
    heuristic: Text | None = Field(default=None, description="Which one is meant, where there are several.")
    exposes: Texts = Field(default=(), description="Misconceptions, each of which must lead to a wrong answer.")

    def unmet(self, problem: Problem) -> Iterator[str]:
        assert isinstance(problem, GraphProblem)
        graph = problem.graph
        if problem.parameters and (self.different_paths or self.admissible is not None or self.consistent is not None):
            raise ProblemError("with parameters, a graph can be required only to be distinct, or to expose a slip")
        for of in PROPERTIES:
            wanted = getattr(self, of)
            if wanted is not None and has_property(graph, graph.heuristic_name(self.heuristic), of, {}) != wanted:
                yield of
        with within("different_paths"):
            found = [self._search(problem, name).finished().found for name in self.different_paths]
        if len({route and route.states for route in found}) < len(found):
            yield "different_paths"
        for typed in self.exposes:
            name = known_name(LESSONS, typed, "a misconception", "exposes")
            if not any(_exposes(question, name) for question in problem.graph_questions):
                yield f"exposes {name}"

    def _search(self, problem: GraphProblem, typed: str) -> Search:
        """With the options of the first question that uses this algorithm, if any does."""
        name = known_name(STRATEGIES, typed, "an algorithm")
        used = (question.setup.algorithm for question in problem.graph_questions)
        strategy = next((each for each in used if each and each.name == name), None)
        return Search(problem.graph, strategy or STRATEGIES[name](name=name, heuristic=self.heuristic), {})


def _exposes(question: SomeQuestion, misconception: str) -> bool:
    variations = question.kind.variations(question.setup)
    return any(exposes(question, each) for each in variations if each.misconception == misconception)
