"""Which variant a submission answers, and whether it is the student's own."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from grader.errors import GraderError
from grader.intake.notes import Note, for_the_ta
from grader.intake.submissions import Submission
from grader.marking.mark import Mark
from grader.marking.marker import Marker
from grader.prose import listing
from grader.questions.problem import Problem
from grader.spec.tickets import Ticket, read_ticket
from grader.spec.variants import for_student, of_ticket

KEPT = 256  # markers for variants; a class has too many to keep them all


class Variants:
    """For a set without variants, all comes down to its one marker."""

    def __init__(self, marker: Marker) -> None:
        self.base = marker
        self.problem_set = marker.problem_set
        self.rules = self.problem_set.settings.rules
        self._marker = lru_cache(KEPT)(self._new_marker)

    def ticket(self, submission: Submission) -> Ticket | None:
        text = submission.sheet and submission.sheet.variant
        return read_ticket(text, self.problem_set.settings.seed) if text else None

    def marker(self, submission: Submission) -> Marker | None:
        """None where the tree that was answered is not known, or may not be marked."""
        if not self.problem_set.families:
            return self.base
        if submission.own_tree_only and self._not_own(submission):
            return None
        if submission.sheet and submission.sheet.variant:
            return self._marker(submission.sheet.variant, "")
        ids = {person.variant_id(self.rules) for person in submission.people if person.listed and not person.anonymous}
        return self._marker("", ids.pop()) if len(ids) == 1 else None

    def answered_problems(self, submission: Submission) -> dict[str, Problem]:
        """A problem whose tree is not known comes without one, so that no other is shown in its place."""
        if marker := self.marker(submission):
            return marker.problem_set.problems
        families = self.problem_set.families
        return {
            id: replace(each, tree=None) if id in families else each for id, each in self.problem_set.problems.items()
        }

    def mark(self, submission: Submission) -> tuple[Mark, ...]:
        answers = submission.sheet.answers if submission.sheet else {}
        if marker := self.marker(submission):
            return marker.mark(answers)
        return tuple(
            self._unplaced(mark) if mark.problem in self.problem_set.families else mark
            for mark in self.base.mark(answers)
        )

    def notes(self, submission: Submission) -> list[Note]:
        if not self.problem_set.families:
            return []
        if notes := self._not_own(submission):
            cure = Note("Only answers to your own tree are marked. Hand in the sheet that was made for you.")
            return [*notes, cure] if submission.own_tree_only else notes
        if self.marker(submission) is None:
            if self.ticket(submission):
                return [Note("The set has changed since this sheet was made, so its tree is not known.", "doubt")]
            fault = "is not one of this set's" if submission.sheet and submission.sheet.variant else "is missing"
            return [
                Note(
                    f'The file\'s "variant" {fault}, so its tree is not known. Copy that line from your sheet.', "doubt"
                )
            ]
        if (ticket := self.ticket(submission)) is None:
            # Another roster, with other ids, may have been used for handing out.
            text = "it was marked on the tree for its student's id on the roster. Copy that line from your sheet."
            return [Note(f'The file has no "variant"; {text}', "doubt")]
        return self._partners_with_other_trees(submission, ticket)

    def _partners_with_other_trees(self, submission: Submission, ticket: Ticket) -> list[Note]:
        """Where the set has groups, a team that the platform states may work on any member's tree."""
        owner = submission.owner
        if self.rules.allows_groups and (submission.own_tree_only or (owner and owner.team)):
            return []
        others = [person.name for person in submission.people if not person.holds(ticket, self.rules)]
        return [Note(f"This variant was not made for {listing(others)}.", "doubt")] if others else []

    def _not_own(self, submission: Submission) -> list[Note]:
        ticket = self.ticket(submission)
        if ticket is None:
            return []
        if not ticket.names:
            return [Note("This answers a practice tree, not a graded one.", "doubt" if submission.people else "remark")]
        if submission.people and not any(person.holds(ticket, self.rules) for person in submission.people):
            return [
                Note("This answers a variant that was made for somebody else.", "doubt"),
                Note(f"It was made for {listing(ticket.names)}.", private=True),
            ]
        return []

    def flag_shared(self, submissions: Sequence[Submission]) -> None:
        """Namesakes pass for each other, but then two submissions hold one variant."""
        holders: dict[str, list[Submission]] = defaultdict(list)
        for submission in submissions if self.problem_set.families else ():
            ticket = None if submission.superseded else self.ticket(submission)
            if ticket and len(ticket.names) == 1 and any(p.holds(ticket, self.rules) for p in submission.people):
                holders[ticket.owner].append(submission)
        for sharing in holders.values():
            for submission in sharing if len(sharing) > 1 else ():
                others = listing(other.source for other in sharing[:4] if other is not submission)
                submission.notes.append(for_the_ta(f"The same variant is answered in {others}."))

    def _new_marker(self, signed: str, id: str) -> Marker | None:
        try:
            if not signed:
                return self.base.for_variant(for_student(self.problem_set, id))
            ticket = read_ticket(signed, self.problem_set.settings.seed)
            return None if ticket is None else self.base.for_variant(of_ticket(self.problem_set, ticket))
        except GraderError:
            return None

    def _unplaced(self, mark: Mark) -> Mark:
        """What was marked on another tree tells nothing, unless the question does not turn on the tree."""
        task = self.problem_set.problems[mark.problem].questions[mark.question]
        if task.manual or task.void or (mark.status == "invalid" and mark.score is None):
            return mark
        is_blank = mark.status == "unanswered"
        feedback = "No answer." if is_blank else "Not marked, as your tree is not known."
        score = None if mark.score is None else Fraction(0)
        return replace(
            mark,
            status=mark.status if is_blank else "manual",
            score=score,
            feedback=feedback,
            misconceptions=(),
            slip=None,
        )
