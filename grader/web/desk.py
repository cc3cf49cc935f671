"""One set as the server offers it: its sheet, the marks for a Check, and worked steps. Knows nothing of HTTP."""

from functools import cached_property, lru_cache, partial
from typing import Any

from grader.api.grading import Checker
from grader.draw.outline import outline_of
from grader.draw.picture import picture_of, room_for
from grader.draw.steps import frames_of
from grader.draw.svg import as_svg
from grader.errors import GraderError
from grader.marking.result import total
from grader.models import Level
from grader.report.results_json import mark_as_json, number, well_formed
from grader.spec.sets import ProblemSet
from grader.spec.variants import for_practice
from grader.web.practice import graded_questions
from grader.web.sheet import sheet_html

KEPT_DESKS = 128
STEP_NODES = 200  # every step has a picture of its own


class Desk:
    """Where trees are drawn, it offers practice variant `number`, and a Check names its variant itself."""

    def __init__(
        self, problem_set: ProblemSet, level: Level | None = None, checker: Checker | None = None, number: int = 0
    ) -> None:
        self.level: Level = level or problem_set.settings.feedback or "format"
        self.problem_set = for_practice(problem_set, number) if number else problem_set
        another = number + 1 if problem_set.families else None
        self._checker = checker or Checker(problem_set, self.level, graded_questions(problem_set))
        self._graded = self._checker.assessor.marker.withheld
        page = sheet_html(self.problem_set, level=self.level, another=another, graded=self._graded)
        self.page = page.encode(errors="replace")
        self._steps: dict[tuple[str, str], list[dict[str, str]]] = {}
        self._practice = lru_cache(KEPT_DESKS)(partial(Desk, problem_set, self.level, self._checker))

    @cached_property
    def _for_graded_trees(self) -> Checker:
        return Checker(self.problem_set, "format")

    def for_practice(self, number: int) -> "Desk":
        return self._practice(number) if number and self.problem_set.families else self

    def check(self, submission: bytes) -> dict[str, Any]:
        result = self._checker.check(submission)
        ticket = self._checker.assessor.variants.ticket(result.submission) if self.problem_set.families else None
        if ticket and ticket.names:  # whatever the level of practice, a graded tree keeps its key
            result = self._for_graded_trees.check(submission)
        scored = [mark for mark in result.questions if mark.score is not None and not mark.bonus]
        return {
            "status": result.status,
            "score": number(result.score),
            "max_score": number(total([mark.max_score for mark in scored]) if scored else result.max_score),
            "notes": []
            if self.problem_set.families and result.status in ("graded", "pending")
            else list(map(well_formed, result.notes_for_students)),
            "questions": [mark_as_json(mark) | {"slip": mark.slip} for mark in result.questions],
        }

    def steps(self, problem: str, question: str) -> list[dict[str, str]] | None:
        """None below the `full` level, for a graded question, and for a text question, whose steps are its rubric."""
        asked = self.problem_set.problems.get(problem)
        task = asked.questions.get(question) if asked else None
        if self.level != "full" or task is None or task.manual or (problem, question) in self._graded:
            return None
        if (problem, question) not in self._steps:
            try:
                steps = self._worked(problem, question)
            except GraderError as error:
                steps = [{"text": f"There are no worked steps, as {error}."}]
            answer = {"text": f"The answer: {task.shown_key}"}
            self._steps[problem, question] = [*steps, (steps[-1] if steps else {}) | answer]
        return self._steps[problem, question]

    def _worked(self, problem_id: str, question: str) -> list[dict[str, str]]:
        problem = self.problem_set.problems[problem_id]
        task = problem.questions[question]
        if not task.question.needs_tree:
            return [{"text": step} for step in task.steps()]
        outline = outline_of(problem.as_asked_in(task), solved=True, most=STEP_NODES)
        frames = frames_of(task, outline)
        room = room_for(frame.markings for frame in frames)
        return [{"text": text, "svg": as_svg([picture_of(outline, markings, room)], text)} for text, markings in frames]
