"""The JSON Schema of a problem file, in draft 7, which every editor reads."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema

from grader.json_types import JsonObject
from grader.problems.topic import BASIC_KINDS, TOPICS, ProblemFile, all_topics

DRAFT = {"$schema": "http://json-schema.org/draft-07/schema#"}


def problem_schema() -> JsonObject:
    definitions: JsonObject = {}
    schema = model_schema(ProblemFile, definitions)
    kinds: dict[str, list[JsonObject]] = defaultdict(list)
    keys: dict[str, list[JsonObject]] = defaultdict(list)  # two topics may each have a key of one name
    requirements = []
    question_keys: JsonObject = {}
    for topic in all_topics():
        own = topic.schemas(definitions)
        for key, described in _described(topic.file, own, definitions)["properties"].items():
            keys[key] += [] if described in keys[key] else [described]
        requirements.append(model_schema(topic.requirements, definitions))
        for ask, kind in topic.kinds.items():
            of_files = {key: schema for key, schema in own.items() if key not in TOPICS}
            kinds[ask].append(_described(kind, of_files, definitions))
        question_keys |= {key: {} for key in topic.question_keys}
    for ask, kind in BASIC_KINDS.items():
        kinds[ask].append(model_schema(kind, definitions))
        kinds[ask][-1]["properties"] |= question_keys
    definitions["question"] = by_name("ask", {ask: _any_of(each) for ask, each in kinds.items()})
    definitions["question"] |= {"type": "object", "required": ["ask"]}
    schema["properties"] |= {key: _any_of(each) for key, each in keys.items()}
    schema["properties"]["variants"] = _any_of(requirements)
    schema["properties"]["questions"]["additionalProperties"] = reference("question")
    return DRAFT | schema | {"title": "A grader problem", "definitions": definitions}


def reference(name: str) -> JsonObject:
    return {"$ref": f"#/definitions/{name}"}


def by_name(key: str, schemas: Mapping[str, JsonObject]) -> JsonObject:
    """A mapping whose other keys depend on the name under `key`."""
    return {
        "properties": {key: {"enum": list(schemas)}},
        "allOf": [
            {"if": {"type": "object", "properties": {key: {"const": name}}, "required": [key]}, "then": schema}
            for name, schema in schemas.items()
        ],
    }


def named_options(models: Mapping[str, type[BaseModel]], definitions: JsonObject) -> JsonObject:
    """A name alone, or a mapping of a `name` and its options."""
    schemas = {name: model_schema(model, definitions) for name, model in models.items()}
    return {"anyOf": [{"enum": list(models)}, {"type": "object"}]} | by_name("name", schemas)


def model_schema(model: type[BaseModel], definitions: JsonObject) -> JsonObject:
    schema = model.model_json_schema(ref_template="#/definitions/{model}", schema_generator=_Generator)
    definitions |= schema.pop("$defs", {})
    return schema


def _described(model: type[BaseModel], own: JsonObject, definitions: JsonObject) -> JsonObject:
    schema = model_schema(model, definitions)
    schema["properties"] |= {key: own[key] for key in own if key in schema["properties"]}
    return schema


def _any_of(schemas: Sequence[JsonObject]) -> JsonObject:
    return schemas[0] if len(schemas) == 1 else {"anyOf": list(schemas)}


class _Generator(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False

    def encode_default(self, dft: object) -> object:
        return float(dft) if isinstance(dft, Fraction) else super().encode_default(dft)
