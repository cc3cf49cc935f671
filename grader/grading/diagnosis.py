"""Which misconceptions give a wrong answer, and where each first matters."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from grader.answers.answer_type import Slip, SomeAnswerType
from grader.errors import GraderError
from grader.problems.question import SomeQuestion
from grader.problems.question_kind import Variation
from grader.symbolic.numbers import Number
from grader.symbolic.space import Point

REMEMBERED_POINTS = 1_000
TRIED_POINTS = 12
Values = tuple[tuple[str, Number], ...]  # a point, as the key of a cache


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

    def gives(self, answer_type: SomeAnswerType, answer: object, samples: Iterable[tuple[Values, object]]) -> bool:
        """`samples` say what the answer is at some points. Most suspects are ruled out there, at little cost."""
        for values, sample in samples:
            if (key := self._key_at(values)) is not None and not answer_type.matches_whole(key, sample):
                return False
        return any(answer_type.matches_whole(key, answer) for key in self.keys)

    def _solved_at(self, values: Values) -> object:
        return self.variation.kind.key_at(self.variation.setup, dict(values))

    @cached_property
    def keys(self) -> list[object]:
        """Its key, if it has one."""
        with suppress(GraderError):
            return [self.variation.kind.solve(self.variation.setup)]
        return []


class Diagnoser:
    def __init__(self, question: SomeQuestion) -> None:
        self.question = question
        self.would_show = cache(self._would_show)

    @cached_property
    def _suspects(self) -> list[_Suspect]:
        return list(map(_Suspect, self.question.kind.variations(self.question.setup)))

    @cached_property
    def _trial_points(self) -> list[Point]:
        return list(islice(self.question.setup.space.telling_points(), TRIED_POINTS))

    def diagnose(self, answer: object, slip: Slip) -> list[Diagnosis]:
        """The answer is wrong, so a misconception that gives the true key never matches."""
        question, answer_type = self.question, self.question.answer_type.plain
        if question.answer_type.is_empty(answer):
            return []
        points = [slip.point, *self._trial_points] if slip.point else self._trial_points
        samples = [(tuple(point.items()), answer_type.at(answer, point)) for point in points]
        found: dict[str, Diagnosis] = {}
        for suspect in self._suspects:
            id, clause, rule, *_ = suspect.variation
            with suppress(GraderError):
                if id not in found and suspect.gives(answer_type, answer, samples):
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
