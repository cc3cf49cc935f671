"""Overrides: the scores and comments that a person gave to single answers in `marks.csv`."""

import re
from collections import defaultdict
from dataclasses import replace
from fractions import Fraction

from grader.errors import Unreadable
from grader.grading.mark import Mark, QuestionId, Status
from grader.grading.marks_file import A_DATE, CONFIRM, MarkRow, as_saved, stamp
from grader.grading.submission_grader import SubmissionGrader
from grader.prose import listing, quoted, suggestion
from grader.submissions.jsontext import as_text
from grader.submissions.notes import Note
from grader.submissions.submission import Submission
from grader.symbolic.numbers import show_score


class Overrides:
    """For one submission. A row counts only while the answer, and the mark that it replaces, are those it was for."""

    def __init__(self, submission: Submission, grader: SubmissionGrader) -> None:
        self.submission = submission
        self.grader = grader
        self.faults: list[Note] = []

    def apply(self, rows: list[MarkRow], marks: tuple[Mark, ...]) -> tuple[Mark, ...]:
        typed: dict[tuple[str, str], list[MarkRow]] = defaultdict(list)
        for row in rows:
            try:
                if row.credit_to.strip():
                    raise Unreadable("credit_to is about the whole submission; put it in a row without a question")
                row.problem, row.question = self._question_meant(row, marks)
                typed[row.problem, row.question].append(row)
            except Unreadable as error:
                self.faults.append(row.refuse(str(error)))
        if typed and not marks:  # work that only a person can read, marked question by question
            marks = self.grader.mark_answers({})
        return tuple(self._typed_mark(mark, typed.get((mark.problem, mark.question), [])) for mark in marks)

    def _question_meant(self, row: MarkRow, marks: tuple[Mark, ...]) -> QuestionId:
        """A spreadsheet capitalises an id, or makes 12.1 of 12.10; then the check cell still says which it was."""
        typed = row.problem.removeprefix("#"), row.question.removeprefix("#")
        alike = [ids for ids in self.grader.questions if all(map(_may_be_saved_as, ids, typed))]
        if len(alike) > 1 and row.check:
            seen = {(mark.problem, mark.question) for mark in marks if self._was_seen(row, mark)}
            alike = [ids for ids in alike if ids in seen] or alike
        if len(alike) == 1 and (row.check or not any(as_saved(id) == A_DATE for id in typed) or alike[0] == typed):
            return alike[0]
        if typed in alike and all(map(_is_as_typed, (row.problem, row.question), zip(*alike, strict=True))):
            return typed
        asked = " ".join(typed)
        if alike:
            meant = listing((" ".join(ids) for ids in alike), "or")
            raise Unreadable(
                f"a spreadsheet may have made {quoted(asked)} of {meant}; put # before the id that you mean"
            )
        hint = suggestion(asked, (" ".join(ids) for ids in self.grader.questions))
        raise Unreadable(f"the set has no question {quoted(asked)}{hint}")

    def _was_seen(self, row: MarkRow, mark: Mark) -> bool:
        return row.check.startswith(self.describe(MarkRow(row.submission), mark).check.partition("-")[0])

    def _typed_mark(self, mark: Mark, rows: list[MarkRow]) -> Mark:
        scores, comments = set(), []
        for row in rows:
            try:
                scores.add(self._score(row, mark))
                comments.append(row.comment.strip())
            except Unreadable as error:
                self.faults.append(row.refuse(str(error)))
        given = [score for score in scores if score is not None]
        if len(given) > 1:
            for row in rows:
                self.faults.append(row.refuse("two rows give this answer different scores; empty one of them"))
            return mark
        comment = " ".join(filter(None, dict.fromkeys(comments)))
        if not given:
            return replace(mark, feedback=f"{mark.feedback} {comment}".strip()) if comment else mark
        for row in rows:
            if not row.score.strip() and row.state != "unused":
                row.use("Adds a comment.")
        status: Status = "correct" if given[0] >= mark.max_score else "partial" if given[0] else "wrong"
        return replace(
            mark, status=status, score=given[0], feedback=comment or "Marked by a person.", misconceptions=()
        )

    def _score(self, row: MarkRow, mark: Mark) -> Fraction | None:
        seen = row.check
        self.describe(row, mark)
        if self.grader.questions[mark.problem, mark.question].void:
            row.use("Not needed: the question is void.")
            row.check = seen
            return None
        now, row.check = row.check, seen or row.check
        score = row.points(mark.max_score) if row.score.strip() else None
        (answer, _, computed), (answer_now, _, computed_now) = row.check.partition("-"), now.partition("-")
        if answer != answer_now:
            raise Unreadable(f"the submission, its answer or the points have changed since this was typed; {CONFIRM}")
        if computed != computed_now and score not in (None, mark.score):
            raise Unreadable(f"the computed mark is now {show_score(mark.score or 0)}; {CONFIRM}")
        row.check = now
        if score is not None:
            replaces = f"Replaces the computed {show_score(mark.score or 0)}."
            row.use("Marked." if self.grader.awaits_a_person(mark) else replaces)
        return score

    def describe(self, row: MarkRow, mark: Mark) -> MarkRow:
        question = self.grader.questions[mark.problem, mark.question]
        sheet = self.submission.sheet
        row.answer = as_text(sheet.answers.get(mark.problem, {}).get(mark.question)) if sheet else ""
        row.rubric, row.max_score = question.rubric or "", show_score(mark.max_score)
        work = row.answer.split() if sheet else self.submission.content
        asked = row.stamp(mark.problem, mark.question, work, row.max_score)
        row.check = f"{asked}-{stamp(str(mark.score), length=4)}"
        if self.grader.awaits_a_person(mark):
            row.wait_for(self._what_it_needs(mark))
        else:
            row.use("Adds a comment.")
        if not question.manual and mark.status in ("invalid", "manual"):
            row.rubric = self._key(mark)
        return row

    def _what_it_needs(self, mark: Mark) -> str:
        if self.grader.questions[mark.problem, mark.question].manual:
            return "a score."
        sure = f" What can be read earns {show_score(mark.score)}; type the whole score." if mark.score else ""
        return f"a score.{sure} {mark.feedback}"

    def _key(self, mark: Mark) -> str:
        """Of the variant that this student answered, if that is known."""
        variant, problem_set = self.grader.variants.answered(self.submission), self.grader.problem_set
        if variant is None and mark.problem in problem_set.random_problems:
            return ""
        return f"The key: {(variant or problem_set).problems[mark.problem].questions[mark.question].shown_key}"


def _may_be_saved_as(id: str, cell: str) -> bool:
    """Where a point parts a date, as in German, 12.10 becomes one."""
    return as_saved(id) == as_saved(cell) or (as_saved(cell) == A_DATE and bool(re.fullmatch(r"[0-9]+\.[0-9]+", id)))


def _is_as_typed(cell: str, ids: tuple[str, ...]) -> bool:
    """Whether no spreadsheet made this cell of another of these ids. It writes numbers without spare zeros."""
    is_plain_number = re.fullmatch(r"[1-9][0-9]*(\.[0-9]*[1-9])?", cell)
    return len(set(ids)) == 1 or not is_plain_number
