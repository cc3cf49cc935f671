"""JSON Schemas, in draft 7, which every editor reads."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema

from grader.games.catalog import GAMES
from grader.questions.catalog import QUESTIONS
from grader.questions.requirements import Requirements
from grader.search.catalog import ALGORITHMS
from grader.spec.problems import ProblemFile
from grader.spec.sets import ProblemSet
from grader.spec.settings import Settings

Schema = dict[str, Any]
DRAFT = {"$schema": "http://json-schema.org/draft-07/schema#"}


def _ref(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


_CHILDREN = {"type": "array", "items": _ref("node"), "minItems": 1}
_NODE = {
    "type": ["number", "string", "boolean", "array", "object"],
    "items": _ref("node"),
    "properties": {
        **dict.fromkeys(("max", "min", "median", "chance"), _CHILDREN),
        "name": {"description": "Letters, digits, _ and dots."},
        "leaf": {"description": "A number, a formula, an unknown or a tuple."},
        "estimate": {"description": "Its worth where a depth limit stops the search."},
        "p": {"type": "array", "description": "The probability of each child of a chance node."},
    },
    "additionalProperties": _CHILDREN,
}


def settings_schema() -> Schema:
    definitions: Schema = {}
    return DRAFT | _of_model(Settings, definitions) | {"title": "A grader problem set", "definitions": definitions}


def problem_schema() -> Schema:
    definitions: Schema = {"node": _NODE}
    schema = _of_model(ProblemFile, definitions)
    for name, registry, key in (
        ("question", QUESTIONS, "ask"),
        ("algorithm", ALGORITHMS, "name"),
        ("game", GAMES, "name"),
    ):
        definitions[name] = _one_of(registry, key, definitions)
    definitions["question"] |= {"type": "object", "required": ["ask"]}
    del definitions["question"]["anyOf"]
    schema["properties"] |= {
        "tree": _ref("node"),
        "game": _ref("game"),
        "variants": _of_model(Requirements, definitions),
    }
    schema["properties"]["questions"]["additionalProperties"] = _ref("question")
    return DRAFT | schema | {"title": "A grader problem", "definitions": definitions}


def _one_of(registry: Mapping[str, type[BaseModel]], key: str, definitions: Schema) -> Schema:
    """A name, or a mapping whose other keys depend on the name."""
    return {
        "anyOf": [{"enum": list(registry)}, {"type": "object"}],
        "properties": {key: {"enum": list(registry)}},
        "allOf": [
            {
                "if": {"type": "object", "properties": {key: {"const": name}}, "required": [key]},
                "then": _of_model(kind, definitions),
            }
            for name, kind in registry.items()
        ],
    }


def _of_model(kind: type[BaseModel], definitions: Schema) -> Schema:
    schema = kind.model_json_schema(ref_template="#/definitions/{model}", schema_generator=_Generator)
    definitions |= schema.pop("$defs", {})
    if "algorithm" in schema["properties"]:
        schema["properties"]["algorithm"] = _ref("algorithm")
    return schema


class _Generator(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def encode_default(self, dft: Any) -> Any:
        return float(dft) if isinstance(dft, Fraction) else super().encode_default(dft)


def submission_schema(problem_set: ProblemSet) -> Schema:
    def closed(properties: Schema) -> Schema:
        return {"type": "object", "properties": properties, "additionalProperties": False}

    answers = {
        problem.id: closed(
            {task.id: task.shape.schema() | {"description": task.instructions} for task in problem.questions.values()}
        )
        for problem in problem_set.problems.values()
    }
    return DRAFT | {
        "title": f"A submission for {problem_set.title}",
        "type": "object",
        "required": ["answers"],
        "properties": {
            "students": {"type": "array", "items": {"type": "string"}},
            "fingerprints": closed({id: {"type": "string"} for id in problem_set.problems}),
            "variant": {"type": "string"},
            "answers": closed(answers),
        },
    }
