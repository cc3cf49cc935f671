"""Problems put to the product as a TA would put them: through a YAML file and the public API."""

import json
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
import yaml
from hypothesis import currently_in_test_context, given, note, settings
from hypothesis import strategies as st

import grader
from grader.grading.submission_grader import SubmissionGrader
from tests.oracles.trees import PLAYERS, RULES, Linear


def seeded(share=1.0):
    """Hands the test a random generator, for that share of the profile's examples."""
    examples = settings(max_examples=max(1, round(settings().max_examples * share)))
    return lambda test: examples(given(rng=st.randoms(use_true_random=True))(test))


def written(answer):
    """As JSON, with exact numbers as text."""
    return json.loads(json.dumps(answer, default=str).replace("-Infinity", '"-inf"').replace("Infinity", '"inf"'))


def tree_data(node):
    if not node.children:
        return {"name": node.name, "leaf": node.value}
    extras = {key: value for key, value in (("p", node.p), ("estimate", node.value)) if value is not None}
    return {"name": node.name, node.kind: list(map(tree_data, node.children)), **extras}


def problem_text(tree, questions, **settings):
    rules = {node.kind: RULES[node.kind] for node in tree.inner if node.kind in RULES}
    players = PLAYERS if isinstance(tree.leaves[0].value, tuple) else None
    data = {"players": players, "rules": rules, **settings, "tree": tree_data(tree), "questions": questions}
    stated = {key: value for key, value in data.items() if value}
    return yaml.dump(written(stated), Dumper=yaml.CSafeDumper, default_flow_style=None, sort_keys=False)


def load(text):
    if currently_in_test_context():
        note(text)
    with TemporaryDirectory() as folder:
        (path := Path(folder, "problem.yaml")).write_text(text, encoding="utf-8")
        return grader.load(path)


def keys_of(problem_set):
    return json.loads(json.dumps(grader.solve(problem_set)))["answers"]["problem"]


class Asked:
    """A loaded problem, whose keys have been read back as answers, and whose wording and steps have been written."""

    def __init__(self, text):
        problem_set = load(text)
        self.keys = keys_of(problem_set)
        self.questions = problem_set.problems["problem"].questions
        self._grader = SubmissionGrader(problem_set, "full")
        for id, question in self.questions.items():
            assert question.instructions
            assert all(step.text for step in question.steps())
            assert question.manual or self.accepts(id, self.keys[id])

    def mark(self, id, answer):
        marks = self._grader.mark_answers({"problem": {id: written(answer)}})
        return next(mark for mark in marks if mark.question == id)

    def accepts(self, id, answer):
        mark = self.mark(id, answer)
        assert mark.status in ("correct", "partial", "wrong"), (id, answer, mark.feedback)
        assert (mark.score == mark.max_score) == (mark.status == "correct")
        return mark.status == "correct"


def refusal(text):
    with pytest.raises(grader.InvalidSet) as caught:
        load(text)
    return str(caught.value)


def variables_of(tree):
    parts = (part for node in tree.nodes for part in (*_parts(node.value), *(node.p or ())))
    return sorted({part.name for part in parts if isinstance(part, Linear)})


def _parts(value):
    return value if isinstance(value, tuple) else (value,)


def spoiled(answer, rng, tree):
    """The answer with one part made wrong."""
    if isinstance(answer, bool):
        return not answer
    if isinstance(answer, int | Fraction | float):
        return 99 if isinstance(answer, float) else answer + 1
    if isinstance(answer, str):
        return "N1"
    if isinstance(answer, dict):
        name = rng.choice(list(answer))
        return answer | {name: spoiled(answer[name], rng, tree)}
    if all(isinstance(part, str) for part in answer):
        return answer[:-1] if answer else [rng.choice(tree.leaves).name]
    index = rng.randrange(len(answer))
    return [*answer[:index], spoiled(answer[index], rng, tree), *answer[index + 1 :]]
