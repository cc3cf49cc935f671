"""Scores and comments that a person gave to single answers."""

import re
from collections import defaultdict
from dataclasses import replace
from fractions import Fraction

from grader.errors import Unreadable
from grader.exact.numbers import show_score
from grader.intake.jsontext import as_text
from grader.intake.notes import Note
from grader.intake.submissions import Submission
from grader.marking.assessor import Assessor
from grader.marking.ledger import A_DATE, AWAITS, CONFIRM, Entry, as_saved, stamp
from grader.marking.mark import Mark, QuestionId, Status
from grader.prose import listing, quoted, suggestion


class ByHand:
    """For one submission. A row counts only while the answer, and the mark that it replaces, are those it was for."""

    def __init__(self, submission: Submission, assessor: Assessor) -> None:
        self.submission = submission
        self.assessor = assessor
        self.faults: list[Note] = []

    def apply(self, entries: list[Entry], marks: tuple[Mark, ...]) -> tuple[Mark, ...]:
        typed: dict[tuple[str, str], list[Entry]] = defaultdict(list)
        for entry in entries:
            try:
                if entry.credit_to.strip():
                    raise Unreadable("credit_to is about the whole submission; put it in a row without a question")
                entry.problem, entry.question = self._question_meant(entry, marks)
                typed[entry.problem, entry.question].append(entry)
            except Unreadable as error:
                self.faults.append(entry.refuse(str(error)))
        if typed and not marks:  # work that only a person can read, marked question by question
            marks = self.assessor.marker.mark({})
        return tuple(self._typed_mark(mark, typed.get((mark.problem, mark.question), [])) for mark in marks)

    def _question_meant(self, entry: Entry, marks: tuple[Mark, ...]) -> QuestionId:
        """A spreadsheet capitalises an id, or makes 12.1 of 12.10; then the check cell still says which it was."""
        typed = entry.problem.removeprefix("#"), entry.question.removeprefix("#")
        alike = [ids for ids in self.assessor.tasks if all(map(_may_be_saved_as, ids, typed))]
        if len(alike) > 1 and entry.check:
            seen = {(mark.problem, mark.question) for mark in marks if self._was_seen(entry, mark)}
            alike = [ids for ids in alike if ids in seen] or alike
        if len(alike) == 1 and (entry.check or not any(as_saved(id) == A_DATE for id in typed) or alike[0] == typed):
            return alike[0]
        if typed in alike and all(map(_is_as_typed, (entry.problem, entry.question), zip(*alike, strict=True))):
            return typed
        asked = " ".join(typed)
        if alike:
            meant = listing((" ".join(ids) for ids in alike), "or")
            raise Unreadable(
                f"a spreadsheet may have made {quoted(asked)} of {meant}; put # before the id that you mean"
            )
        hint = suggestion(asked, (" ".join(ids) for ids in self.assessor.tasks))
        raise Unreadable(f"the set has no question {quoted(asked)}{hint}")

    def _was_seen(self, entry: Entry, mark: Mark) -> bool:
        return entry.check.startswith(self.describe(Entry(entry.submission), mark).check.partition("-")[0])

    def _typed_mark(self, mark: Mark, entries: list[Entry]) -> Mark:
        scores, comments = set(), []
        for entry in entries:
            try:
                scores.add(self._score(entry, mark))
                comments.append(entry.comment.strip())
            except Unreadable as error:
                self.faults.append(entry.refuse(str(error)))
        given = [score for score in scores if score is not None]
        if len(given) > 1:
            for entry in entries:
                self.faults.append(entry.refuse("two rows give this answer different scores; empty one of them"))
            return mark
        comment = " ".join(filter(None, dict.fromkeys(comments)))
        if not given:
            return replace(mark, feedback=f"{mark.feedback} {comment}".strip()) if comment else mark
        for entry in entries:
            if not entry.score.strip() and not entry.unused:
                entry.why = "Adds a comment."
        status: Status = "correct" if given[0] >= mark.max_score else "partial" if given[0] else "wrong"
        return replace(
            mark, status=status, score=given[0], feedback=comment or "Marked by a person.", misconceptions=()
        )

    def _score(self, entry: Entry, mark: Mark) -> Fraction | None:
        seen = entry.check
        self.describe(entry, mark)
        if self.assessor.tasks[mark.problem, mark.question].void:
            entry.why, entry.check = "Not needed: the question is void.", seen
            return None
        now, entry.check = entry.check, seen or entry.check
        score = entry.points(mark.max_score) if entry.score.strip() else None
        (answer, _, computed), (answer_now, _, computed_now) = entry.check.partition("-"), now.partition("-")
        if answer != answer_now:
            raise Unreadable(f"the submission, its answer or the points have changed since this was typed; {CONFIRM}")
        if computed != computed_now and score not in (None, mark.score):
            raise Unreadable(f"the computed mark is now {show_score(mark.score or 0)}; {CONFIRM}")
        entry.check = now
        if score is not None:
            replaces = f"Replaces the computed {show_score(mark.score or 0)}."
            entry.why = "Marked." if self.assessor.awaits_a_person(mark) else replaces
        return score

    def describe(self, entry: Entry, mark: Mark) -> Entry:
        task = self.assessor.tasks[mark.problem, mark.question]
        sheet = self.submission.sheet
        entry.answer = as_text(sheet.answers.get(mark.problem, {}).get(mark.question)) if sheet else ""
        entry.rubric, entry.max_score = task.rubric or "", show_score(mark.max_score)
        work = entry.answer.split() if sheet else self.submission.content
        asked = entry.stamp(mark.problem, mark.question, work, entry.max_score)
        entry.check = f"{asked}-{stamp(str(mark.score), length=4)}"
        entry.why = self._why_it_waits(mark) if self.assessor.awaits_a_person(mark) else "Adds a comment."
        if not task.manual and mark.status in ("invalid", "manual"):
            entry.rubric = self._key(mark)
        return entry

    def _why_it_waits(self, mark: Mark) -> str:
        if self.assessor.tasks[mark.problem, mark.question].manual:
            return f"{AWAITS} a score."
        sure = f" What can be read earns {show_score(mark.score)}; type the whole score." if mark.score else ""
        return f"{AWAITS} a score.{sure} {mark.feedback}"

    def _key(self, mark: Mark) -> str:
        """Of the tree that this student answered, if that is known."""
        problem = self.assessor.variants.answered_problems(self.submission)[mark.problem]
        is_known = problem.tree or not problem.family
        return f"The key: {problem.questions[mark.question].shown_key}" if is_known else ""


def _may_be_saved_as(id: str, cell: str) -> bool:
    """Where a point parts a date, as in German, 12.10 becomes one."""
    return as_saved(id) == as_saved(cell) or (as_saved(cell) == A_DATE and bool(re.fullmatch(r"[0-9]+\.[0-9]+", id)))


def _is_as_typed(cell: str, ids: tuple[str, ...]) -> bool:
    """Whether no spreadsheet made this cell of another of these ids. It writes numbers without spare zeros."""
    is_plain_number = re.fullmatch(r"[1-9][0-9]*(\.[0-9]*[1-9])?", cell)
    return len(set(ids)) == 1 or not is_plain_number
