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
from grader.marking.ledger import AWAITS, CONFIRM, Entry, stamp
from grader.marking.mark import Mark, Status
from grader.prose import quoted, suggestion


class ByHand:
    """For one submission. A row counts only while the answer, and the mark that it replaces, are those it was for."""

    def __init__(self, submission: Submission, assessor: Assessor) -> None:
        self.submission = submission
        self.assessor = assessor
        self.faults: list[Note] = []

    def apply(self, entries: list[Entry], marks: tuple[Mark, ...]) -> tuple[Mark, ...]:
        typed: dict[tuple[str, str], list[Entry]] = defaultdict(list)
        for entry in entries:
            self._restore_ids(entry, marks)
            if (entry.problem, entry.question) in self.assessor.tasks:
                typed[entry.problem, entry.question].append(entry)
            else:
                asked = f"{entry.problem} {entry.question}"
                hint = suggestion(asked, (" ".join(ids) for ids in self.assessor.tasks))
                self.faults.append(entry.refuse(f"the set has no question {quoted(asked)}{hint}"))
        if typed and not marks:  # work that only a person can read, marked question by question
            marks = self.assessor.marker.mark({})
        return tuple(self._typed_mark(mark, typed.get((mark.problem, mark.question), [])) for mark in marks)

    def _restore_ids(self, entry: Entry, marks: tuple[Mark, ...]) -> None:
        """A spreadsheet capitalises an id, or makes a number of 12.10; then the check cell still says which it was."""
        if (entry.problem, entry.question) in self.assessor.tasks:
            return
        typed = entry.problem.casefold(), entry.question.casefold()
        meant = [ids for ids in self.assessor.tasks if (ids[0].casefold(), ids[1].casefold()) == typed]
        for mark in () if meant else marks:
            at_risk = not all(re.search("[A-Za-z]", id) for id in (mark.problem, mark.question))
            if at_risk and entry.check.startswith(self.describe(Entry(entry.submission), mark).check.partition("-")[0]):
                meant.append((mark.problem, mark.question))
        if len(meant) == 1:
            entry.problem, entry.question = meant[0]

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
