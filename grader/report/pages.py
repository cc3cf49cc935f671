"""The HTML pages: each submission's feedback, and the class at a glance. Each is one offline file."""

import logging
import statistics
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import groupby
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from grader.draw.given import AnswerPictures
from grader.draw.svg import as_svg
from grader.exact.numbers import show_score
from grader.intake.jsontext import as_text
from grader.marking.assessor import Assessor
from grader.marking.batch import Batch
from grader.marking.mark import Mark
from grader.marking.result import Result
from grader.marking.statistics import figures
from grader.prose import counted
from grader.questions.misconceptions import TITLES
from grader.questions.problem import Problem
from grader.report.terminal import STATUSES, out_of, points, summary

BINS = 10
log = logging.getLogger(__name__)

_PAGES = Environment(
    loader=PackageLoader("grader.report"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_PAGES.filters.update(score=show_score, as_text=as_text, counted=counted, points=points)


class FeedbackPages:
    """A page holds nothing of another student's work, and no rubric."""

    def __init__(self, assessor: Assessor) -> None:
        self.assessor = assessor
        self._questions: dict[int, tuple[Mark, str]] = {}  # equal answers share one Mark
        self._pictures = lru_cache(partial(AnswerPictures, is_full=assessor.level == "full"))

    def __call__(self, result: Result) -> bytes:
        problems = self.assessor.variants.answered_problems(result.submission)
        sections = [
            (problems[id], Markup("".join(self._question(problems[id], mark) for mark in marks)))
            for id, marks in groupby(result.questions, lambda mark: mark.problem)
        ]
        page = _PAGES.get_template("feedback.html").render(
            title=self.assessor.problem_set.title,
            result=result,
            total=out_of(result.score, result.max_score) if sections or result.status == "graded" else "",
            status=STATUSES[result.status],
            sections=sections,
        )
        return page.encode(errors="replace")

    def _question(self, problem: Problem, mark: Mark) -> str:
        if id(mark) in self._questions:
            return self._questions[id(mark)][1]
        task, picture = problem.questions[mark.question], self._picture(problem, mark)
        html = _PAGES.get_template("question.html").render(mark=mark, task=task, picture=picture)
        if not problem.family:
            self._questions[id(mark)] = mark, html
        return html

    def _picture(self, problem: Problem, mark: Mark) -> Markup:
        """The feedback stands even if drawing it fails."""
        try:
            picture = self._pictures(problem)(mark)
            return Markup(as_svg([picture], picture.markings.caption) if picture else "")
        except Exception:
            log.debug("drawing %s of %s failed", mark.question, mark.problem, exc_info=True)
            return Markup()


class Bin(NamedTuple):
    low: float
    high: float
    size: int


def class_page(batch: Batch) -> bytes:
    found = figures(batch)
    waiting = Counter((m.problem, m.question) for result in batch.results for m in batch.assessor.waiting(result))
    page = _PAGES.get_template("report.html").render(
        title=batch.assessor.problem_set.title,
        batch=batch,
        summary=summary(batch),
        figures=found,
        bins=_histogram(found.totals, float(batch.assessor.max_score)),
        mean=statistics.fmean(found.totals or [0]),
        median=statistics.median(found.totals or [0]),
        waiting=[(ids, waiting[ids]) for ids in batch.assessor.tasks if waiting[ids]],
        held=[result for result in batch.results if result.status in ("needs_review", "unreadable", "rejected")],
        titles=TITLES,
    )
    return page.encode(errors="replace")


def _histogram(totals: Sequence[float], most: float) -> list[Bin]:
    """Each bin holds its low end; the last holds full marks too."""
    sizes = Counter(min(int(round(BINS * total / most, 9)), BINS - 1) if most else 0 for total in totals)
    return [Bin(at * most / BINS, (at + 1) * most / BINS, sizes[at]) for at in range(BINS)]
