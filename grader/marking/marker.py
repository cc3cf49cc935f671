"""The one path from answers to marks, whichever command, page or platform they came through."""

from collections.abc import Collection, Hashable, Mapping
from copy import copy
from functools import cached_property
from typing import Any

from grader.answers.shape import Json
from grader.exact.cases import Cases
from grader.marking.credit import Reading
from grader.marking.follow import Earlier
from grader.marking.mark import Mark, QuestionId
from grader.marking.one_question import Marked, QuestionMarker
from grader.models import Level
from grader.questions.problem import Problem
from grader.questions.task import Task
from grader.spec.sets import ProblemSet


class Marker:
    """Marks hold nothing above `level`, and those of the `withheld` questions nothing above `format`."""

    def __init__(self, problem_set: ProblemSet, level: Level = "full", withheld: Collection[QuestionId] = ()) -> None:
        self.problem_set = problem_set
        self.level = level
        self.withheld = withheld
        self._markers = {id: ProblemMarker(problem, level, withheld) for id, problem in problem_set.problems.items()}

    def for_variant(self, variant: ProblemSet) -> "Marker":
        """Shares what it has learnt of the problems that all students have alike."""
        marker = copy(self)
        marker.problem_set = variant
        marker._markers = self._markers | {
            id: ProblemMarker(variant.problems[id], self.level, self.withheld) for id in variant.families
        }
        return marker

    def mark(self, answers: Mapping[str, Mapping[str, Json]]) -> tuple[Mark, ...]:
        """One mark for each question, in order."""
        return tuple([mark for id, marker in self._markers.items() for mark in marker.mark(answers.get(id) or {})])

    def identity(self, problem: str, question: str, raw: Json) -> Hashable:
        """Equal for answers that read alike."""
        return self._markers[problem].questions[question].marked(raw).meaning


class ProblemMarker:
    def __init__(self, problem: Problem, level: Level, withheld: Collection[QuestionId] = ()) -> None:
        self.questions = {
            id: QuestionMarker(problem.id, task, "format" if (problem.id, id) in withheld else level)
            for id, task in problem.questions.items()
        }
        self._sources = [id for id, task in problem.questions.items() if task.question.gives_values]

    @cached_property
    def _followers(self) -> list[str]:
        """From the leaves up, and moves last, so that an answer can follow from another wherever that is asked."""

        def depth(task: Task) -> int:
            return max((len(task.scene.tree.path_to(name)) for name in task.question.valued(task.scene)), default=0)

        followers = [id for id, marker in self.questions.items() if marker.task.question.follows_values]
        return sorted(followers, key=lambda id: (id not in self._sources, -depth(self.questions[id].task)))

    def mark(self, answers: Mapping[str, Json]) -> list[Mark]:
        marked = {id: marker.marked(answers.get(id)) for id, marker in self.questions.items()}
        if not any(marked[id].leads_elsewhere for id in self._sources):
            return [each.mark for each in marked.values()]
        sources: list[tuple[Task, Marked]] = []
        is_off_key = False
        for id in self._followers:
            marker = self.questions[id]
            if is_off_key and marked[id].is_wrong:
                marked[id] = marker.followed(marked[id], _earlier(marker.task, sources))
            if marker.task.question.gives_values and marked[id].verdict:
                sources.append((marker.task, marked[id]))
                is_off_key = is_off_key or marked[id].leads_elsewhere
        return [each.mark for each in marked.values()]


def _earlier(task: Task, sources: list[tuple[Task, Marked]]) -> Earlier:
    def setting(each: Task) -> Any:
        return each.scene.tree, each.scene.algorithm.depth, each.question.given

    beliefs: dict[str, Cases] = {}
    reading, has_slipped = Reading(), False
    for source, marked in sources:
        if (verdict := marked.verdict) and setting(source) == setting(task):
            stated = source.question.beliefs(source.scene, verdict.answer)
            beliefs |= stated
            reading = reading.joined(verdict.reading) if stated else reading
            has_slipped = has_slipped or bool(verdict.slips) or verdict.is_accepted
    return Earlier(beliefs, reading, has_slipped)
