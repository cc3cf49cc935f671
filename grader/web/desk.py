"""One set as the server offers it: its sheet, the marks for a Check, and worked steps. Knows nothing of HTTP."""

from typing import Any

from grader.api.grading import Checker
from grader.draw.outline import outline_of
from grader.draw.picture import picture_of, room_for
from grader.draw.steps import frames_of
from grader.draw.svg import as_svg
from grader.errors import GraderError
from grader.models import Level
from grader.report.results_json import mark_as_json, number, well_formed
from grader.spec.sets import ProblemSet
from grader.web.sheet import sheet_html

STEP_NODES = 200  # every step has a picture of its own


class Desk:
    def __init__(self, problem_set: ProblemSet, level: Level | None = None) -> None:
        self.problem_set = problem_set
        self.level: Level = level or problem_set.settings.feedback or "format"
        self.page = sheet_html(problem_set, level=self.level).encode(errors="replace")
        self._checker = Checker(problem_set, self.level)
        self._steps: dict[tuple[str, str], list[dict[str, str]]] = {}

    def check(self, submission: bytes) -> dict[str, Any]:
        result = self._checker.check(submission)
        return {
            "status": result.status,
            "score": number(result.score),
            "max_score": number(result.max_score),
            "notes": [well_formed(note) for note in result.notes_for_students],
            "questions": [mark_as_json(mark) | {"slip": mark.slip} for mark in result.questions],
        }

    def steps(self, problem: str, question: str) -> list[dict[str, str]] | None:
        """None below the `full` level, and for a text question, whose steps are its rubric."""
        task = self._checker.assessor.tasks.get((problem, question))
        if self.level != "full" or task is None or task.manual:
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
        outline = outline_of(problem, solved=True, most=STEP_NODES)
        frames = frames_of(task, outline)
        room = room_for(frame.markings for frame in frames)
        return [{"text": text, "svg": as_svg([picture_of(outline, markings, room)], text)} for text, markings in frames]
