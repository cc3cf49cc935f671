"""Which misconceptions give a wrong answer, and where each first matters."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from itertools import islice
from typing import NamedTuple, cast

from grader.answers.answer_type import Path, Slip, SomeAnswerType
from grader.answers.table import NOTHING, EntryTable
from grader.errors import GraderError
from grader.problems.question import SomeQuestion
from grader.problems.question_kind import Variation
from grader.symbolic.cases import Cases, always, value_at
from grader.symbolic.numbers import Number
from grader.symbolic.space import Point

REMEMBERED_POINTS = 1_000
TRIED_POINTS = 12


class Diagnosis(NamedTuple):
    misconception: str
    clause: str
    rule: str
    node: str | None


class _Suspect:
    """One misconception's answer to one question, worked out only as far as it is needed."""

    def __init__(self, variation: Variation) -> None:
        self.variation = variation
        self._key_at = lru_cache(REMEMBERED_POINTS)(self._solved_at)

    def gives(self, answer_type: SomeAnswerType, answer: object, slip: Slip) -> bool:
        """Most are ruled out at the slip's point, before their whole key is needed."""
        at_point = self._key_at(tuple(slip.point.items())) if slip.point and slip.given is not None else None
        if at_point is not None and not _matches(answer_type, slip.path, at_point.get(slip.path, NOTHING), slip.given):
            return False
        if not all(self._gives_at(answer_type, answer, point) for point in self._trial_points):
            return False
        return any(answer_type.matches_whole(key, answer) for key in self.keys)

    @cached_property
    def _trial_points(self) -> list[Point]:
        """With several parameters a whole key is slow to find, so it is worth trying every entry at more points."""
        space = self.variation.setup.space
        return list(islice(space.trial_points(), TRIED_POINTS)) if len(space.variables) > 1 else []

    def _gives_at(self, answer_type: SomeAnswerType, answer: object, point: Point) -> bool:
        key = self._key_at(tuple(point.items())) or {}
        entries = answer if isinstance(answer, dict) else {(): cast(Cases, answer)}
        shared = key.keys() & entries.keys()
        return all(_matches(answer_type, path, key[path], value_at(entries[path], point)) for path in shared)

    def _solved_at(self, point: tuple[tuple[str, Number], ...]) -> Mapping[Path, Cases] | None:
        return self.variation.kind.key_at(self.variation.setup, dict(point))

    @cached_property
    def keys(self) -> list[object]:
        """Its key, if it has one."""
        with suppress(GraderError):
            return [self.variation.kind.solve(self.variation.setup)]
        return []


def _matches(answer_type: SomeAnswerType, path: Path, wanted: Cases, given: object) -> bool:
    entry_type = answer_type.entry_type(path) if isinstance(answer_type, EntryTable) else answer_type
    return entry_type.matches_whole(wanted, always(given))


class Diagnoser:
    def __init__(self, question: SomeQuestion) -> None:
        self.question = question
        self.would_show = cache(self._would_show)

    @cached_property
    def _suspects(self) -> list[_Suspect]:
        return list(map(_Suspect, self.question.kind.variations(self.question.setup)))

    def diagnose(self, answer: object, slip: Slip) -> list[Diagnosis]:
        """The answer is wrong, so a misconception that gives the true key never matches."""
        question = self.question
        if question.answer_type.is_empty(answer):
            return []
        found: dict[str, Diagnosis] = {}
        for suspect in self._suspects:
            id, clause, rule, *_ = suspect.variation
            with suppress(GraderError):
                if id not in found and suspect.gives(question.answer_type.plain, answer, slip):
                    found[id] = Diagnosis(
                        id, clause, rule, question.kind.first_effect(question.setup, suspect.variation, slip)
                    )
        return list(found.values())

    def _would_show(self, misconception: str) -> bool:
        """Whether whoever has this misconception gets the question wrong. False where that is slow to tell."""
        question, answer_type = self.question, self.question.answer_type.plain
        if len(question.setup.space.variables) > 1:
            return False
        with suppress(GraderError):
            keys = [
                key for each in self._suspects if each.variation.misconception == misconception for key in each.keys
            ]
            right = answer_type.read(answer_type.write(question.key)) if keys else None
            return bool(keys) and not any(answer_type.matches_whole(key, right) for key in keys)
        return False
