"""One set as the server offers it: its sheet, the marks for a Check, and worked steps. Knows nothing of HTTP."""

from contextlib import suppress
from functools import cache, cached_property, lru_cache, partial

from grader.api.checking import Checker
from grader.errors import GraderError
from grader.figures.svg import as_svg
from grader.grading.result import total
from grader.json_types import JsonObject
from grader.models import Level
from grader.reports.results_json import mark_as_json, number, well_formed
from grader.sets.personal import for_practice
from grader.sets.problem_set import ProblemSet
from grader.web.practice import graded_questions
from grader.web.sheet import sheet_html

KEPT_SHEETS = 128


class SelfCheck:
    """Where trees are drawn, it offers practice variant `number`, and a Check names its variant itself."""

    def __init__(
        self, problem_set: ProblemSet, level: Level | None = None, checker: Checker | None = None, number: int = 0
    ) -> None:
        self.level: Level = level or problem_set.settings.feedback or "format"
        self.problem_set = for_practice(problem_set, number) if number else problem_set
        another = number + 1 if problem_set.random_problems else None
        self._checker = checker or Checker(problem_set, self.level, graded_questions(problem_set))
        self._graded = self._checker.grader.withheld
        page = sheet_html(self.problem_set, level=self.level, another=another, graded=self._graded)
        self.page = page.encode(errors="replace")
        self._worked = cache(self._worked_steps)
        self._practice = lru_cache(KEPT_SHEETS)(partial(SelfCheck, problem_set, self.level, self._checker))

    @cached_property
    def _for_graded_trees(self) -> Checker:
        return Checker(self.problem_set, "format")

    def for_practice(self, number: int) -> "SelfCheck":
        return self._practice(number) if number and self.problem_set.random_problems else self

    def check(self, submission: bytes) -> JsonObject:
        result = self._checker.check(submission)
        variant_id = (
            self._checker.grader.variants.variant_id(result.submission) if self.problem_set.random_problems else None
        )
        if variant_id and variant_id.names:  # whatever the level of practice, a graded tree keeps its key
            result = self._for_graded_trees.check(submission)
        scored = [mark for mark in result.questions if mark.score is not None and not mark.bonus]
        return {
            "status": result.status,
            "score": number(result.score),
            "max_score": number(total([mark.max_score for mark in scored]) if scored else result.max_score),
            "notes": []
            if self.problem_set.random_problems and result.status in ("graded", "pending")
            else list(map(well_formed, result.notes_for_students)),
            "questions": [
                mark_as_json(mark) | {"slip": mark.slip, "isExplained": mark.is_explained} for mark in result.questions
            ],
        }

    def steps(self, problem: str, question_id: str) -> list[dict[str, str]] | None:
        """None below the `full` level, for a graded question, and for a text question, whose steps are its rubric."""
        asked = self.problem_set.problems.get(problem)
        question = asked.questions.get(question_id) if asked else None
        if self.level != "full" or question is None or question.manual or (problem, question_id) in self._graded:
            return None
        return self._worked(problem, question_id)

    def _worked_steps(self, problem_id: str, question_id: str) -> list[dict[str, str]]:
        problem = self.problem_set.problems[problem_id]
        question = problem.questions[question_id]
        steps = question.steps()
        found = [{"text": step.text} for step in steps]
        with suppress(GraderError):
            for shown, figure in zip(found, problem.drawing.of_steps(question, steps), strict=False):
                shown["svg"] = as_svg([figure], shown["text"])
        return [*found, (found[-1] if found else {}) | {"text": f"The answer: {question.shown_key}"}]
