"""What one question about a graph is asked on: the graph, an algorithm, and the values of the parameters."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from grader import limits
from grader.errors import ProblemError
from grader.problems.setup import Setup
from grader.prose import listing
from grader.symbolic.logic import Env
from grader.topics.graphsearch.algorithms import STRATEGIES, Strategy
from grader.topics.graphsearch.frontier import Priority
from grader.topics.graphsearch.graph import Graph
from grader.topics.graphsearch.search import Search


@dataclass(frozen=True, eq=False, kw_only=True)
class GraphSetup(Setup):
    graph: Graph
    algorithm: Strategy | None
    own_priority: Callable[[Graph, Strategy, Env], Priority] | None = None  # a student's, in place of the algorithm's
    most_expansions: int = limits.EXPANSIONS

    @property
    def strategy(self) -> Strategy:
        if self.algorithm is None:
            raise ProblemError(f'it needs an "algorithm": {listing(STRATEGIES, "or")}')
        return self.algorithm

    def with_options(self, **options: object) -> "GraphSetup":
        return replace(self, algorithm=self.strategy.model_copy(update=options))

    def search(self, env: Env) -> Search:
        """Before its first step."""
        env = {**self.space.pinned, **env}
        priority = self.own_priority(self.graph, self.strategy, env) if self.own_priority else None
        return Search(self.graph, self.strategy, env, priority)

    def finished(self, env: Env) -> Search:
        return self.search(env).finished(self.most_expansions)
