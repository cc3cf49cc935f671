"""One set as the server offers it: its sheet, the marks for a Check, and worked steps. Knows nothing of HTTP."""

from contextlib import suppress
from functools import cached_property, lru_cache, partial
from hashlib import sha256

from grader.api.checking import Checker
from grader.errors import GraderError
from grader.figures.svg import as_svg
from grader.grading.mark import Mark
from grader.grading.result import total
from grader.json_types import JsonObject
from grader.markup.html import HtmlSetter
from grader.markup.images import Images
from grader.models import Level
from grader.reports.results_json import mark_as_json, number, well_formed
from grader.sets.personal import for_practice
from grader.sets.problem_set import ProblemSet
from grader.sets.worksheet import Worksheet
from grader.web.practice import graded_questions
from grader.web.sheet import Served, sheet_html

KEPT_SHEETS = 128
KEPT_FEEDBACK = 4_096


class SelfCheck:
    """Where trees are drawn, it offers practice variants, and a Check names its variant itself."""

    def __init__(self, problem_set: ProblemSet, level: Level | None = None, is_watched: bool = False) -> None:
        self.problem_set = problem_set
        self.level: Level = level or problem_set.settings.feedback or "format"
        self._checker = Checker(problem_set, self.level, graded_questions(problem_set))
        self._graded = self._checker.grader.withheld
        self._html = HtmlSetter(Images(problem_set.folder))
        self._served = Served(self.level, graded=self._graded, is_watched=is_watched)
        # The page has all that a student was asked, and no key.
        self.version = sha256(self._page(0)).hexdigest()[:12]
        self._served = self._served._replace(version=self.version)
        self.page = lru_cache(KEPT_SHEETS)(self._page)
        self._variant = lru_cache(KEPT_SHEETS)(partial(for_practice, problem_set))
        self._worked = lru_cache(KEPT_SHEETS)(self._worked_steps)
        self._sheet = Worksheet(problem_set)
        self._remembered = lru_cache(KEPT_FEEDBACK)(self._said_html)

    def _practice(self, number: int) -> ProblemSet:
        return self._variant(number) if number and self.problem_set.random_problems else self.problem_set

    def _page(self, number: int) -> bytes:
        served = self._served._replace(another=number + 1 if self.problem_set.random_problems else None)
        return sheet_html(self._practice(number), served=served, images=self._html.images).encode(errors="replace")

    @cached_property
    def _for_graded_trees(self) -> Checker:
        return Checker(self.problem_set, "format")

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
                mark_as_json(mark) | {"slip": mark.slip, "isExplained": mark.is_explained, "html": self._as_html(mark)}
                for mark in result.questions
            ],
        }

    def _said_html(self, problem: str, question: str, is_unread: bool, text: str) -> str:
        """What cannot be read is quoted as it was typed."""
        section = self._sheet.sections[problem]
        html = self._html.about(section.problem.variables)
        return well_formed(html.text(text) if is_unread else section.parts[question].prose(html, text))

    def _as_html(self, mark: Mark) -> str:
        text = " ".join(part.text for part in mark.said if part.kind != "form")  # the page has its own inputs
        return self._remembered(mark.problem, mark.question, mark.status == "invalid", text)

    def steps(self, problem: str, question_id: str, practice: int = 0) -> list[dict[str, str]] | None:
        """None below the `full` level, for a graded question, and for a text question, whose steps are its rubric."""
        asked = self.problem_set.problems.get(problem)
        question = asked.questions.get(question_id) if asked else None
        if self.level != "full" or question is None or question.manual or (problem, question_id) in self._graded:
            return None
        return self._worked(problem, question_id, practice)

    def _worked_steps(self, problem_id: str, question_id: str, practice: int) -> list[dict[str, str]]:
        problem = self._practice(practice).problems[problem_id]
        question = problem.questions[question_id]
        steps = question.steps()
        found = [{"text": step.text} for step in steps]
        with suppress(GraderError):
            for shown, figure in zip(found, problem.drawing.of_steps(question, steps), strict=False):
                shown["svg"] = as_svg([figure], shown["text"])
        found.append((found[-1] if found else {}) | {"text": f"The answer: {question.shown_key}"})
        return [step | {"html": self._said_html(problem_id, question_id, False, step["text"])} for step in found]
