"""A problem file to a Problem with its keys."""

from grader.errors import InvalidSet, ProblemError
from grader.json_types import Json, JsonObject
from grader.problems.document import Document
from grader.problems.faults import Faults, known_name
from grader.problems.parameters import read_parameters
from grader.problems.problem import Problem
from grader.problems.question_kind import SomeKind
from grader.problems.topic import BASIC_KINDS, File, ProblemData, SomeTopic, topic_of


def read_problem(id: str, document: Document, data: Json = None) -> Problem:
    """Raises InvalidSet with every fault. `data` stands in for the document's own, if given."""
    faults = Faults(document)
    data = document.data if data is None else data
    if not isinstance(data, dict):
        faults.add((), 'a problem file holds keys such as "tree" and "questions"' if data else "the file is empty")
        faults.raise_any()
    topic = topic_of(data)
    file = _read_file(topic.file, data, faults)
    kinds = _read_kinds(topic, file.questions, faults)
    problem = topic.load(ProblemData(id, file, kinds, read_parameters(file.parameters, faults), faults))
    faults.raise_any()
    return problem


def _read_file(model: type[File], data: JsonObject, faults: Faults) -> File:
    if file := faults.model(model, data):
        return file
    try:  # without its unknown keys, so that the rest is checked too
        return model.model_validate({key: data[key] for key in data if key in model.model_fields})
    except ValueError as error:
        raise InvalidSet(faults.found) from error


def _read_kinds(topic: SomeTopic, questions: JsonObject, faults: Faults) -> dict[str, SomeKind]:
    kinds = {}
    for id, raw in questions.items():
        with faults.caught("questions", id):
            if not isinstance(raw, dict) or not id.strip():
                raise ProblemError('a question has an id, and then an "ask", as a: {ask: value}')
            ask = known_name([*topic.kinds, *BASIC_KINDS], raw.get("ask"), 'a kind of question ("ask")', "ask")
            model = topic.kinds.get(ask) or BASIC_KINDS[ask]
            own = {key: raw[key] for key in raw if model.is_solved or key not in topic.question_keys}
            if kind := faults.model(model, own | {"ask": ask}, "questions", id):
                kinds[id] = kind
    return kinds
