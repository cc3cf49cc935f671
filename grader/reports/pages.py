"""The HTML pages: each submission's feedback, and the class at a glance. Each is one offline file."""

import logging
import statistics
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from grader.figures.svg import as_svg
from grader.grading.feedback import TITLES
from grader.grading.mark import Mark
from grader.grading.result import Result
from grader.grading.statistics import figures
from grader.grading.submission_grader import SubmissionGrader
from grader.grading.whole_class import Batch
from grader.markup.html import HtmlSetter
from grader.markup.images import Images
from grader.problems.drawing import WrongWork
from grader.problems.problem import Problem
from grader.reports.templating import TEMPLATES
from grader.reports.terminal import STATUSES, out_of, summary
from grader.sets.worksheet import Worksheet

BINS = 10
log = logging.getLogger(__name__)


class FeedbackPages:
    """A page holds nothing of another student's work, and no rubric."""

    def __init__(self, grader: SubmissionGrader) -> None:
        self.grader = grader
        self.sheet = Worksheet(grader.problem_set)
        self.html = HtmlSetter(Images(grader.problem_set.folder))
        self._section = lru_cache(len(self.sheet.sections))(self.sheet.section)
        self._about = lru_cache(len(self.sheet.sections))(self._about_problem)
        self._questions: dict[int, tuple[Mark, str]] = {}  # equal answers share one Mark

    def __call__(self, result: Result) -> bytes:
        problems = self.grader.answered_problems(result.submission)
        sections = [
            (self._about(problems[id]), Markup("".join(self._question(problems[id], mark) for mark in marks)))
            for id, marks in groupby(result.questions, lambda mark: mark.problem)
        ]
        page = TEMPLATES.get_template("feedback.html").render(
            title=Markup(self.html.inline(self.sheet.title)),
            result=result,
            total=out_of(result.score, result.max_score) if sections or result.status == "graded" else "",
            status=STATUSES[result.status],
            sections=sections,
        )
        return page.encode(errors="replace")

    def _about_problem(self, problem: Problem) -> Markup:
        about = TEMPLATES.from_string('{% from "wording.html" import about %}{{ about(section, text) }}')
        return Markup(about.render(section=self._section(problem), text=self.html.about(problem.variables)))

    def _question(self, problem: Problem, mark: Mark) -> str:
        if id(mark) in self._questions:
            return self._questions[id(mark)][1]
        question, picture = problem.questions[mark.question], self._picture(problem, mark)
        html = TEMPLATES.get_template("question.html").render(
            mark=mark,
            question=question,
            picture=picture,
            part=self._section(problem).parts[mark.question],
            text=self.html.about(problem.variables),
        )
        if not problem.ranges_fingerprint:
            self._questions[id(mark)] = mark, html
        return html

    def _picture(self, problem: Problem, mark: Mark) -> Markup:
        """The feedback stands even if drawing it fails."""
        if mark.status not in ("wrong", "partial"):
            return Markup()
        try:
            work = WrongWork(mark.answer, mark.slip, mark.slip_entry)
            figure = problem.drawing.of_wrong_work(problem.questions[mark.question], work, self.grader.level == "full")
            return Markup(as_svg([figure], figure.caption) if figure else "")
        except Exception:
            log.debug("drawing %s of %s failed", mark.question, mark.problem, exc_info=True)
            return Markup()


class Bin(NamedTuple):
    low: float
    high: float
    size: int


def class_page(batch: Batch) -> bytes:
    found, problems = figures(batch), batch.grader.problem_set.problems.values()
    sheet, html = Worksheet(batch.grader.problem_set), HtmlSetter(Images(batch.grader.problem_set.folder))
    waiting = Counter((m.problem, m.question) for result in batch.results for m in batch.grader.waiting(result))
    page = TEMPLATES.get_template("report.html").render(
        title=Markup(html.inline(sheet.title)),
        sheet=sheet,
        html=html,
        batch=batch,
        summary=summary(batch),
        figures=found,
        bins=_histogram(found.totals, float(batch.grader.max_score)),
        mean=statistics.fmean(found.totals or [0]),
        median=statistics.median(found.totals or [0]),
        waiting=[(ids, waiting[ids]) for ids in batch.grader.questions if waiting[ids]],
        held=[result for result in batch.results if result.status in ("needs_review", "unreadable", "rejected")],
        titles=TITLES | {id: title for problem in problems for id, title in problem.misconception_titles.items()},
    )
    return page.encode(errors="replace")


def _histogram(totals: Sequence[float], most: float) -> list[Bin]:
    """Each bin holds its low end; the last holds full marks too."""
    sizes = Counter(min(int(round(BINS * total / most, 9)), BINS - 1) if most else 0 for total in totals)
    return [Bin(at * most / BINS, (at + 1) * most / BINS, sizes[at]) for at in range(BINS)]
