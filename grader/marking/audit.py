"""What `validate` proves of a problem that loads, and where it warns that a problem teaches less than it seems to."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from statistics import mode
from typing import NamedTuple

from grader.answers.fitting import fits
from grader.answers.form import Form
from grader.answers.shape import Json, as_text
from grader.errors import GraderError, Key, Unreadable
from grader.exact.logic import negation, some
from grader.exact.numbers import show_score
from grader.marking.marker import ProblemMarker
from grader.questions import misconceptions
from grader.questions.diagnosis import changes_key
from grader.questions.problem import Problem
from grader.questions.task import Task

BLANK_GUESSES: tuple[Json, ...] = ("none", "all", "0", False, True, "impossible")


class Finding(NamedTuple):
    at: tuple[Key, ...]
    message: str


def errors_in(problem: Problem) -> Iterator[Finding]:
    for task in problem.questions.values():
        for option, check in (("expect", _wrong_expect), ("form", _unfit_form)):
            try:
                if getattr(task.question, option) is not None and not task.void and (message := check(task)):
                    yield Finding(("questions", task.id, option), message)
            except GraderError as error:
                verb = "read" if isinstance(error, Unreadable) else "checked"
                yield Finding(
                    ("questions", task.id, option), f"{option} cannot be {verb}: {error}. Write {task.shape.wanted}"
                )
    tasks = _computed(problem)
    marker = ProblemMarker(problem, "marks")
    for answers, status, message in (
        ({task.id: task.answer for task in tasks}, "correct", "its own key does not earn full marks"),
        ({task.id: task.shape.blank() for task in tasks}, "unanswered", "its blank template counts as an answer"),
    ):
        for mark in marker.mark(answers):
            if mark.question in answers and mark.status != status:
                yield Finding(("questions", mark.question), f"{message} ({mark.status}: {mark.feedback})")


def _computed(problem: Problem) -> list[Task]:
    return [task for task in problem.questions.values() if not task.manual and not task.void]


def disputed_keys(problem: Problem) -> Iterator[str]:
    """The questions whose `expect` is not the key: the tree may have a typo."""
    return (f"{problem.id} {task.id}" for task in problem.questions.values() if task.disputed)


def shared_keys(variants: Sequence[Problem]) -> dict[str, int]:
    """For each question about the tree, in how many of the variants its commonest key is right."""
    counts = {}
    for id in (task.id for task in _computed(variants[0]) if task.question.needs_tree):
        tasks = [variant.questions[id] for variant in variants]
        commonest = mode(task.shown_key for task in tasks)
        answer = next(task.answer for task in tasks if task.shown_key == commonest)
        counts[id] = sum(task.is_right(answer) for task in tasks)
    return counts


def _wrong_expect(task: Task) -> str | None:
    comparison = task.shape.compare(task.key, task.shape.read(task.question.expect))
    if comparison.right:
        return None
    remark = task.question.remark(task.scene, task.shape, comparison.slips[0]).full
    key = f" The solver has {task.shown_key}" if len(task.shown_key) < 200 and "\n" not in task.shown_key else ""
    return f"expect is not the solver's answer. {remark}{key}"


def _unfit_form(task: Task) -> str | None:
    assert isinstance(task.shape, Form)
    with suppress(GraderError):
        if isinstance(task.question.expect, list) and _wrong_expect(task) is None:
            return None
    if fits(task.shape, task.key):
        return None
    return f"the form cannot hold the key, {task.shown_key} (if it can, list its blanks' contents as expect)"


def warnings_on(problem: Problem) -> Iterator[Finding]:
    tasks = _computed(problem)
    for task in tasks:
        with suppress(GraderError):
            yield from (Finding(("questions", task.id), message) for message in _weaknesses(task))
    total = sum(task.points for task in tasks)
    marker = ProblemMarker(problem, "marks")
    for guess in BLANK_GUESSES:
        marks = marker.mark({task.id: guess for task in tasks})
        earned = sum((mark.score or 0 for mark in marks if not problem.questions[mark.question].void), Fraction(0))
        if 2 * earned > total:
            yield Finding(
                ("questions",),
                f'answering "{as_text(guess)}" everywhere earns {show_score(earned)} of {show_score(total)} points',
            )
            return


def _weaknesses(task: Task) -> Iterator[str]:
    question, scene = task.question, task.scene
    if not question.needs_tree:
        return
    if scene.algorithm.prunes and question.is_about_search(scene) and question.ask not in ("order", "bounds"):
        if not _can_prune(task):
            yield "nothing is pruned in this tree"
        elif "prune_on_equality" not in scene.algorithm.model_fields_set and changes_key(task, misconceptions.equality):
            yield "the answer hinges on an equality, but prune_on_equality is left to its default; state it"
    if scene.ties is None and changes_key(task, misconceptions.tie_break):
        yield 'the answer hinges on a tie, but the problem does not state "ties: left" or "ties: right"'


def _can_prune(task: Task) -> bool:
    scene = task.scene
    if not scene.space.variables:
        return bool(scene.run({}).search.skipped)
    return (
        scene.space.find(lambda env: some(negation(scene.run(env).is_visited(leaf)) for leaf in scene.arranged.leaves))
        is not None
    )
