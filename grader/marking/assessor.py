"""From one submission to its result. `check`, `grade`, the page and Gradescope all come through here."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from fractions import Fraction

from grader.answers.shape import is_blank
from grader.exact.numbers import show_score
from grader.intake.notes import Note
from grader.intake.sheet import Sheet
from grader.intake.submissions import Submission
from grader.marking.mark import Mark, QuestionId
from grader.marking.marker import Marker
from grader.marking.result import Result, Ruling, Status, total
from grader.marking.variants import Variants
from grader.models import Level
from grader.prose import quoted, suggestion
from grader.spec.sets import ProblemSet

MOST_NOTES = 10
NO_RULING = Ruling()
UNDECIDED = "The program could not decide {} {}; a person must mark it."


class Assessor:
    """The `withheld` questions are only checked for their form, whatever the level."""

    def __init__(
        self,
        problem_set: ProblemSet,
        level: Level,
        accept_fingerprints: Iterable[str] = (),
        withheld: Collection[QuestionId] = (),
    ) -> None:
        self.problem_set = problem_set
        self.level = level
        self.marker = Marker(problem_set, level, withheld)
        self.variants = Variants(self.marker)
        self.accepted = {*problem_set.settings.accept_fingerprints, *accept_fingerprints}
        problems = problem_set.problems.values()
        self.tasks = {(problem.id, task.id): task for problem in problems for task in problem.questions.values()}
        self.max_score = total([task.points for task in self.tasks.values() if not task.bonus])

    def assess(self, submission: Submission) -> Result:
        """With no person involved."""
        return self.conclude(submission, self.mark(submission), self.notes(submission))

    def mark(self, submission: Submission) -> tuple[Mark, ...]:
        return self.variants.mark(submission) if submission.sheet and not submission.superseded else ()

    def notes(self, submission: Submission) -> list[Note]:
        if submission.superseded or not submission.sheet:
            return submission.notes
        misfits = zip(range(MOST_NOTES), self._misfits(submission.sheet), strict=False)
        return [
            *submission.notes,
            *submission.sheet.notes,
            *self.variants.notes(submission),
            *(note for _, note in misfits),
        ]

    def conclude(
        self, submission: Submission, marks: tuple[Mark, ...], notes: Sequence[Note], ruling: Ruling = NO_RULING
    ) -> Result:
        waiting = [] if ruling.total is not None else list(filter(self.awaits_a_person, marks))
        explained = bool(waiting) and self.variants.marker(submission) is None  # another note tells the student why
        undecided = [
            Note(UNDECIDED.format(mark.problem, mark.question), "doubt", private=explained)
            for mark in waiting
            if mark.status == "manual" and not self.tasks[mark.problem, mark.question].manual
        ]
        status = self._status(submission, notes, ruling, undecided) or ("pending" if waiting else "graded")
        marks = () if status in ("rejected", "unreadable", "superseded") else marks
        is_penalised = submission.late if ruling.late is None else ruling.late
        penalty = self.problem_set.settings.late_penalty if is_penalised else Fraction(0)
        score = total([mark.score for mark in marks])
        if ruling.total is not None:
            score, penalty = ruling.total, Fraction(0)
        return Result(
            submission.source,
            tuple(person.name for person in submission.people) or submission.named,
            status,
            None if self.level == "format" else score * (1 - penalty) if penalty else score,
            self.max_score,
            marks,
            self.level,
            (*notes, *undecided, *([_late(penalty)] if submission.late else []), *ruling.notes),
            submission,
        )

    def awaits_a_person(self, mark: Mark) -> bool:
        """Unread is not wrong, unless the set says so."""
        if mark.status == "invalid":
            return self.problem_set.settings.unreadable == "review" and mark.max_score > 0
        return mark.status == "manual"

    def waiting(self, result: Result) -> list[Mark]:
        """The answers that a person has yet to mark."""
        return [] if result.status == "graded" else list(filter(self.awaits_a_person, result.questions))

    def passes(self, result: Result) -> bool:
        """Fit to hand in, with all that is computed right (at the `format` level: readable)."""
        tried = (mark for mark in result.questions if not (mark.bonus and mark.status == "unanswered"))
        computed = [mark for mark in tried if not self.tasks[mark.problem, mark.question].manual]
        return result.status in ("graded", "pending") and all(m.status in ("correct", "readable") for m in computed)

    def old_fingerprints(self, sheet: Sheet) -> Iterator[tuple[str, str]]:
        for id, fingerprint in sheet.fingerprints.items():
            problem = self.problem_set.problems.get(id)
            if not (problem and problem.fingerprint == fingerprint) and fingerprint not in self.accepted:
                yield id, fingerprint

    def _status(
        self, submission: Submission, notes: Sequence[Note], ruling: Ruling, undecided: list[Note]
    ) -> Status | None:
        if submission.superseded:
            return "superseded"
        kinds = set() if ruling.accepted else {note.kind for note in notes}
        if submission.unreadable and not ruling.accepted:
            return "unreadable"
        if "breach" in kinds and self.problem_set.settings.rules.on_violation == "reject":
            return "rejected"
        held = undecided or kinds - {"remark"} or any(note.kind == "doubt" for note in ruling.notes)
        return "needs_review" if held else None

    def _misfits(self, sheet: Sheet) -> Iterator[Note]:
        """What in the file does not belong to this set as it now stands."""
        problems = self.problem_set.problems
        for id, fingerprint in self.old_fingerprints(sheet):
            what = "another version of" if id in problems else "another set, with the problem"
            yield Note(f"This sheet was made for {what} {quoted(id)} (fingerprint {quoted(fingerprint)}).", "doubt")
        for id, answers in sheet.answers.items():
            if id not in problems:
                if not is_blank(answers):
                    yield Note(f"The set has no problem {quoted(id)}{suggestion(id, problems)}.", "doubt")
                continue
            questions = problems[id].questions
            for question, raw in answers.items():
                if question not in questions and not is_blank(raw):
                    hint = suggestion(question, [*questions, *problems])
                    yield Note(f"Problem {id} has no question {quoted(question)}{hint}.", "doubt")
        for key, value in sheet.strays.items():
            if not is_blank(value):
                misplaced = isinstance(value, dict) or any(key in ids for ids in self.tasks)
                text = f'{quoted(key)} stands outside "answers" and was not read{suggestion(key, ["students"])}.'
                yield Note(text, "doubt" if misplaced else "remark")


def _late(penalty: Fraction) -> Note:
    return Note("Handed in late" + (f": {show_score(100 * penalty)}% of the marks are taken off." if penalty else "."))
