"""The one path from answers to marks, whichever command, page or platform they came through."""

import logging
from collections.abc import Hashable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from grader.answers.shape import Json
from grader.errors import Unanswerable, Unreadable
from grader.marking.feedback import Feedback, Tutor
from grader.marking.follow import NOTHING_EARLIER, Earlier
from grader.marking.mark import Mark, Status
from grader.marking.verdict import Verdict, check_size, judge
from grader.models import Level
from grader.questions.problem import Problem
from grader.questions.task import Task
from grader.spec.sets import ProblemSet

REMEMBERED_CHARACTERS = 20_000_000  # of answers, for each problem
ZERO = Fraction(0)
log = logging.getLogger(__name__)


class _Marked(NamedTuple):
    mark: Mark
    verdict: Verdict | None = None


class Marker:
    """Marks hold nothing above `level`. Each distinct answer is judged once."""

    def __init__(self, problem_set: ProblemSet, level: Level = "full") -> None:
        self.problem_set = problem_set
        self.level = level
        self._markers = {id: ProblemMarker(problem, level) for id, problem in problem_set.problems.items()}
        self._identities: dict[tuple[str, str, str], Hashable] = {}

    def mark(self, answers: Mapping[str, Mapping[str, Json]]) -> tuple[Mark, ...]:
        """One mark for each question, in order."""
        return tuple(mark for id, marker in self._markers.items() for mark in marker.mark(answers.get(id) or {}))

    def identity(self, problem: str, question: str, raw: Json) -> Hashable:
        """Equal for answers that read alike."""
        if (key := (problem, question, _spelling(raw))) not in self._identities:
            try:
                check_size(raw)
                answer = self.problem_set.problems[problem].questions[question].shape.read(raw)
                identity = frozenset(answer.items()) if isinstance(answer, dict) else answer
                hash(identity)
            except (Unreadable, TypeError):
                identity = key[2]
            self._identities[key] = identity
        return self._identities[key]


class ProblemMarker:
    def __init__(self, problem: Problem, level: Level) -> None:
        self.problem = problem
        self.level = level
        # Values come first, so that a move can follow from them wherever it is asked.
        self._tasks = sorted(problem.questions.values(), key=lambda task: not task.question.gives_values)
        self._follows = {task.id for task in self._tasks if getattr(task.question, "follows_values", False)}
        self._tutors = {task.id: Tutor(task, full=level == "full") for task in self._tasks}
        self._known: dict[Hashable, _Marked] = {}
        self._characters = 0

    def mark(self, answers: Mapping[str, Json]) -> list[Mark]:
        marks: dict[str, Mark] = {}
        sources: list[tuple[Task, Verdict]] = []
        spellings: tuple[str, ...] = ()  # of the sources
        has_slipped = False
        for task in self._tasks:
            raw = answers.get(task.id)
            spelling = _spelling(raw)
            key: Hashable = (task.id, spelling)
            marked = self._known.get(key) or self._remember(key, spelling, self._marked(task, raw, NOTHING_EARLIER))
            if has_slipped and task.id in self._follows and marked.verdict and not marked.verdict.right:
                key = (key, spellings)
                marked = self._known.get(key) or self._remember(
                    key, spelling, self._followed(task, raw, sources, marked)
                )
            marks[task.id] = marked.mark
            if task.question.gives_values:
                spellings += (spelling,)
                if marked.verdict:
                    sources.append((task, marked.verdict))
                    has_slipped = has_slipped or not marked.verdict.right
        return [marks[id] for id in self.problem.questions]

    def _remember(self, key: Hashable, spelling: str, marked: _Marked) -> _Marked:
        self._characters += len(spelling) + 200
        if self._characters > REMEMBERED_CHARACTERS:
            self._known, self._characters = {}, 0
        self._known[key] = marked
        return marked

    def _followed(self, task: Task, raw: Json, sources: list[tuple[Task, Verdict]], alone: _Marked) -> _Marked:
        beliefs: dict[str, Any] = {}
        steps = slips = 0
        for source, verdict in sources:
            is_same_tree = (source.scene.algorithm.depth, source.question.given) == (
                task.scene.algorithm.depth,
                task.question.given,
            )
            if is_same_tree and (stated := source.question.beliefs(source.scene, verdict.answer)):
                beliefs |= stated
                steps, slips = steps + verdict.parts, slips + len(verdict.own_slips)
        return self._marked(task, raw, Earlier(beliefs, steps, slips)) if slips else alone

    def _marked(self, task: Task, raw: Json, earlier: Earlier) -> _Marked:
        def marked(status: Status, share: Fraction, feedback: Feedback, verdict: Verdict | None = None) -> _Marked:
            score = None if self.level == "format" else task.points * share
            text, misconceptions, slip = feedback
            return _Marked(
                Mark(self.problem.id, task.id, status, score, task.points, text, raw, misconceptions, slip), verdict
            )

        try:
            return marked(*self._assess(task, raw, earlier))
        except Unreadable as error:
            return marked("invalid", ZERO, Feedback(f"This cannot be read: {error}. Write {task.shape.wanted}."))
        except Unanswerable as error:
            return marked("manual", ZERO, Feedback(f"A person will mark this, as the program cannot be sure: {error}."))
        except Exception:
            log.debug("marking %s of %s failed", task.id, self.problem.id, exc_info=True)
            return marked("manual", ZERO, Feedback("A person will mark this, as the program failed on it."))

    def _assess(self, task: Task, raw: Json, earlier: Earlier) -> tuple[Any, ...]:
        tutor = self._tutors[task.id]
        if task.void and self.level != "format":
            return "correct", Fraction(1), Feedback("This question is void: everyone gets its points.")
        check_size(raw)
        if task.shape.is_blank(raw):
            return "unanswered", ZERO, Feedback(tutor.with_key("No answer."))
        answer = task.shape.read(raw)
        if task.manual:
            return "manual", ZERO, Feedback("A person will mark this.")
        if self.level == "format":
            return "readable", ZERO, Feedback("Readable.")
        verdict = judge(task, answer, earlier)
        if verdict.right:
            return "correct", verdict.share, Feedback("Correct."), verdict
        status = "partial" if verdict.share else "wrong"
        return status, verdict.share, self._feedback(tutor, verdict), verdict

    def _feedback(self, tutor: Tutor, verdict: Verdict) -> Feedback:
        """The mark stands even if explaining it fails."""
        plain = Feedback("Partly right." if verdict.share else "Not right.")
        try:
            return plain if self.level == "marks" else tutor.on(verdict)
        except Exception:
            log.debug("explaining %s of %s failed", tutor.task.id, self.problem.id, exc_info=True)
            return plain


def _spelling(raw: Json) -> str:
    try:
        return repr(raw)
    except (RecursionError, ValueError):  # nested too deep, or a number too long, to print: invalid in any case
        return ""
