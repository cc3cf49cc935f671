"""Apply what a person typed to one submission, and list what still awaits them."""

import re
from collections.abc import Sequence
from dataclasses import replace

from grader.errors import Unreadable
from grader.exact.numbers import show_score
from grader.intake.notes import Note
from grader.intake.submissions import Submission
from grader.marking.assessor import NO_RULING, Assessor
from grader.marking.by_hand import ByHand
from grader.marking.ledger import AWAITS, CONFIRM, Entry, stamp
from grader.marking.mark import Mark
from grader.marking.result import Result, Ruling
from grader.prose import quoted

HOW_TO_RULE = "As its score, type accept, ignore or a total."
ACCEPTING = {"accept": None, "accept late": True, "excuse": False}  # each with whether the late penalty applies
ACCEPTED = Ruling(accepted=True, notes=(Note("Accepted by a person.", private=True),))
ONLY_LATE = Ruling(late=True)


class Desk:
    """One submission with its rows of marks.csv. Each row's `why` comes to say what became of it."""

    def __init__(self, submission: Submission, assessor: Assessor) -> None:
        self.submission = submission
        self.entries: list[Entry] = []
        self.assessor = assessor
        self.by_hand = ByHand(submission, assessor)
        self.faults: list[Note] = []

    @property
    def whole(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.is_about_whole]

    @property
    def ignored(self) -> bool:
        return any(_word(entry) == "ignore" for entry in self._current())

    @property
    def credit_to(self) -> list[str]:
        return [
            name.strip() for entry in self._current() for name in re.split("[;\n]", entry.credit_to) if name.strip()
        ]

    def settle(self) -> Result:
        submission, assessor = self.submission, self.assessor
        marks, notes = assessor.mark(submission), assessor.notes(submission)
        ruling = NO_RULING
        if self.entries:
            if not submission.superseded:
                marks = self.by_hand.apply([entry for entry in self.entries if not entry.is_about_whole], marks)
            ruling = self._ruling(notes, marks)
            ruling = replace(ruling, notes=(*ruling.notes, *self.by_hand.faults, *self.faults))
        if ruling.late is not None:
            submission.late = ruling.late or bool(submission.late)
        result = assessor.conclude(submission, marks, notes, ruling)
        if not submission.superseded and ruling.total is None:
            self._add_waiting(result, notes)
        for entry in self.entries:
            entry.students = "; ".join(result.students)
        return result

    def _current(self) -> list[Entry]:
        return [entry for entry in self.whole if entry.check.partition("-")[0] in ("", self._seen(entry))]

    def _seen(self, entry: Entry) -> str:
        return entry.stamp(self.submission.content)

    def _ruling(self, notes: Sequence[Note], marks: tuple[Mark, ...]) -> Ruling:
        if self.submission.superseded:
            for entry in self.entries:
                ignoring = entry in self._current() and _word(entry) == "ignore"
                entry.why = "Set aside." if ignoring else f"Not needed: {self.submission.notes[0].text}"
                entry.check = entry.check or (self._seen(entry) if ignoring else "")
            return Ruling()
        rulings, comments = {}, []
        for entry in self.whole:
            try:
                if ruling := self._rule(entry, notes, marks):
                    rulings[ruling] = entry
                comments += [Note(entry.comment.strip())] if entry.comment.strip() else []
            except Unreadable as error:
                self.faults.append(entry.refuse(str(error)))
        if ONLY_LATE in rulings and ACCEPTED in rulings:
            rulings[replace(ACCEPTED, late=True)] = rulings.pop(ACCEPTED)
            rulings.pop(ONLY_LATE).why = "Settled."
        if len(rulings) > 1:
            for entry in rulings.values():
                self.faults.append(entry.refuse("two rows rule differently on this submission"))
        ruling = next(iter(rulings)) if len(rulings) == 1 else Ruling()
        return replace(ruling, notes=(*ruling.notes, *comments))

    def _rule(self, entry: Entry, notes: Sequence[Note], marks: tuple[Mark, ...]) -> Ruling | None:
        seen, current = entry.check, entry in self._current()
        self._describe_whole(entry, notes)
        reasons_are_new = seen and _word(entry) and not set(entry.check.split("-")) <= set(seen.split("-"))
        if not current or reasons_are_new:
            entry.check = seen
            change = "there is a new reason to look at it" if current else "the submission has changed"
            raise Unreadable(f"{change} since this was typed; {CONFIRM}")
        if not _word(entry):
            return None
        if _word(entry) == "late":
            entry.why = (
                f'{AWAITS} a decision. To let the marks stand, type "accept late".' if entry.open else "Settled."
            )
            return ONLY_LATE
        entry.why = "Settled."
        if _word(entry) in ACCEPTING:
            if not marks:
                raise Unreadable("there are no marks to accept; type a total, or add a row for each question")
            return replace(ACCEPTED, late=ACCEPTING[_word(entry)])
        if _word(entry).isalpha():
            raise Unreadable(f"{quoted(entry.score)} must be accept, excuse, late, ignore or a total")
        total = entry.points(self.assessor.max_score)
        return Ruling(True, total=total, notes=(Note("The total was set by a person."),))

    def _describe_whole(self, entry: Entry, notes: Sequence[Note]) -> Entry:
        reasons = [note.text for note in notes if note.kind != "remark" or self.submission.unreadable]
        entry.check = "-".join([self._seen(entry), *(stamp(reason, length=5) for reason in reasons)])
        entry.answer = " ".join([f"File {self.submission.source}.", *reasons])
        entry.max_score = show_score(self.assessor.max_score)
        entry.why = f"{AWAITS} a decision. {HOW_TO_RULE}" if reasons else "Noted."
        return entry

    def _add_waiting(self, result: Result, notes: Sequence[Note]) -> None:
        id = self.submission.id
        if not self.whole and (self.submission.unreadable or any(note.kind != "remark" for note in notes)):
            self.entries.append(self._describe_whole(Entry(id), notes))
        typed = {(entry.problem, entry.question) for entry in self.entries}
        for mark in self.assessor.waiting(result):
            if (mark.problem, mark.question) not in typed:
                self.entries.append(self.by_hand.describe(Entry(id, mark.problem, mark.question), mark))


def _word(entry: Entry) -> str:
    return " ".join(entry.score.lower().split())
