"""Whether a heuristic is admissible, or consistent."""

from collections.abc import Iterator

from grader.answers.answer_type import Remark, Slip, SomeAnswerType
from grader.answers.simple import YesNo
from grader.errors import Unanswerable
from grader.models import Text
from grader.problems.question_kind import Variation
from grader.problems.steps import Step, as_prose
from grader.problems.worked_cases import steps_by_case
from grader.topics.graphsearch.heuristics import PROPERTIES, has_property, verdict_on
from grader.topics.graphsearch.misconceptions import CONFUSED, LESSONS
from grader.topics.graphsearch.questions.graph_question import GraphKind
from grader.topics.graphsearch.setup import GraphSetup


class HasProperty(GraphKind[bool]):
    """Its `ask` is the property."""

    heuristic: Text | None = None

    def _name(self, setup: GraphSetup) -> str:
        return setup.graph.heuristic_name(self.heuristic or (setup.algorithm.heuristic if setup.algorithm else None))

    def is_about_search(self, setup: GraphSetup) -> bool:
        return False

    def answer_type(self, setup: GraphSetup) -> YesNo:
        return YesNo()

    def solve(self, setup: GraphSetup) -> bool:
        name = self._name(setup)
        verdicts = {holds for _, holds in setup.space.split(lambda env: has_property(setup.graph, name, self.ask, env))}
        if len(verdicts) > 1:
            raise Unanswerable(f"it depends on a parameter; ask for a range, with when: {{{self.ask}: {name}}}")
        return verdicts.pop()

    def prompt(self, setup: GraphSetup) -> str:
        return f"Is the heuristic {self._name(setup)} {self.ask}?"

    def conventions(self, setup: GraphSetup) -> list[str]:
        return [PROPERTIES[self.ask]]

    def _verdict(self, setup: GraphSetup) -> Step:
        return verdict_on(setup.graph, self._name(setup), self.ask, setup.space.point_where(round_values=True) or {})

    def steps(self, setup: GraphSetup, key: bool) -> list[Step]:
        name = self._name(setup)
        return steps_by_case(setup, [(True, "")], lambda point: [verdict_on(setup.graph, name, self.ask, point)])

    def remark(self, setup: GraphSetup, answer_type: SomeAnswerType, slip: Slip) -> Remark:
        return answer_type.remark(slip)._replace(full_node=next(iter(self._verdict(setup).nodes), None))

    def evidence(self, setup: GraphSetup, slip: Slip) -> str:
        return as_prose(self.steps(setup, slip.wanted))

    def variations(self, setup: GraphSetup) -> Iterator[Variation]:
        [other] = PROPERTIES.keys() - {self.ask}
        kind = self.model_copy(update={"ask": other})
        yield Variation(CONFUSED, f"you test whether it is {other}", LESSONS[CONFUSED].rule, kind, setup)
