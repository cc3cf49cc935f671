"""Gathers the faults of one file, so that all are reported at once."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from grader.errors import Fault, GraderError, InvalidSet, Key, Misstated
from grader.prose import listing, quoted, suggestion
from grader.spec.document import Document

M = TypeVar("M", bound=BaseModel)

_WANTED = {"bool": "true or false", "int": "a whole number", "string": "text", "dict": "key: value pairs"}
_WANTED |= {"model": _WANTED["dict"], "list": "a list", "tuple": "a list"}
_MOST_FAULTS = 200


class Faults:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.found: list[Fault] = list(document.faults)

    def add(self, at: Sequence[Key], message: str) -> None:
        self.found.append(self.document.fault(at, message))
        if len(self.found) >= _MOST_FAULTS:
            self.raise_any()

    def raise_any(self) -> None:
        if self.found:
            raise InvalidSet(self.found)

    @contextmanager
    def caught(self, *at: Key) -> Iterator[None]:
        """Note a fault raised inside, and go on after the block."""
        try:
            yield
        except InvalidSet:
            raise
        except GraderError as fault:
            self.add((*at, *getattr(fault, "at", ())), str(fault))

    def model(self, kind: type[M], data: Any, *at: Key) -> M | None:
        with self.caught(*at):
            try:
                return kind.model_validate(data)
            except ValidationError as failure:
                for place, message in _plain_messages(kind, data, failure).items():
                    self.add((*at, *place), message)
        return None


def chosen(registry: Mapping[str, type[M]], name: Any, what: str, *at: Key) -> type[M]:
    if isinstance(name, str) and name in registry:
        return registry[name]
    found = f"{quoted(name)} is not {what}{suggestion(str(name), registry)}" if name else f"{what} must be named"
    raise Misstated(f"{found}; choose from {listing(registry, most=len(registry))}", *at)


def _plain_messages(kind: type[BaseModel], data: Any, failure: ValidationError) -> dict[tuple[Key, ...], str]:
    messages: dict[tuple[Key, ...], str] = {}
    for error in failure.errors():
        place = _steps_in(data, error["loc"])
        if error["type"] == "missing":
            place = (*place, error["loc"][-1])
        # A union fails once for each of its members; the one that got furthest says most.
        messages = {other: text for other, text in messages.items() if other != place[: len(other)] or other == place}
        messages.setdefault(place, _plain(kind, error, place))
    return messages


def _steps_in(data: Any, location: Sequence[Key]) -> tuple[Key, ...]:
    """Without the names of union members, which pydantic adds."""
    steps: list[Key] = []
    for step in location:
        if (isinstance(data, dict) and step in data) or (isinstance(data, list) and step in range(len(data))):
            steps.append(step)
            data = data[step]  # type: ignore[index]
    return tuple(steps)


def _plain(kind: type[BaseModel], error: Any, place: tuple[Key, ...]) -> str:
    name = next((step for step in reversed(place) if isinstance(step, str)), "this")
    if error["type"] == "missing":
        return f'"{name}" is missing' if isinstance(place[-1], str) else f"{name} has too few items"
    if error["type"] == "extra_forbidden" and error["input"] == "":
        return f"{quoted(name)} stands alone; if YAML cut it from the text before at a comma, put that text in quotes"
    if error["type"] == "extra_forbidden":
        known = _fields_beside(kind, place)
        return (
            f"{quoted(name)} is not known here{suggestion(name, known) or '; choose from ' + listing(known, most=30)}"
        )
    if error["type"] == "value_error":
        return f"{name}: " * bool(place) + str(error["ctx"]["error"])
    if error["type"] == "literal_error":
        known = error["ctx"]["expected"].replace("'", "")
        near = suggestion(str(error["input"]), known.replace(" or ", ", ").split(", "))
        return f"{name} must be {known}, not {quoted(error['input'])}{near}"
    if wanted := _WANTED.get(error["type"].partition("_")[0]):
        return f"{name} must be {wanted}" + (
            f", not {quoted(error['input'])}" if isinstance(error["input"], str) else ""
        )
    return f"{name} {error['msg'].partition(' ')[2].replace(' after validation', '')}"


def _fields_beside(kind: Any, place: tuple[Key, ...]) -> list[str]:
    for step in place[:-1]:
        if step in kind.model_fields:
            kind = next(_models_in(kind.model_fields[step].annotation), kind)
    return list(kind.model_fields)


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if hasattr(annotation, "model_fields"):
        yield annotation
    for part in get_args(annotation):
        yield from _models_in(part)
