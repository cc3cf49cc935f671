"""A whole class's submissions to results, with what a person has typed so far."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from grader.intake.attempts import choose, supersede
from grader.intake.collect import Collected
from grader.intake.credit import Crediting
from grader.intake.notes import Note
from grader.intake.people import Person, Register
from grader.intake.submissions import Submission, nothing_from, submissions_of
from grader.marking.addressing import Addresses
from grader.marking.assessor import Assessor
from grader.marking.audit import disputed_keys
from grader.marking.copies import without_repeats
from grader.marking.desk import Desk
from grader.marking.lateness import find_lateness, unknown_lateness
from grader.marking.ledger import NOT_USED, Entry, Ledger
from grader.marking.result import Result
from grader.marking.standings import Standing, standings
from grader.prose import counted, listing, quoted

Progress = Callable[[str, int], None]  # called for each step, with the stage and its number of steps (0: unknown)


@dataclass
class Batch:
    assessor: Assessor = field(repr=False)
    results: list[Result]  # one for every submission
    standings: list[Standing]  # one for every student
    ledger: Ledger = field(repr=False)  # the next marks.csv
    warnings: list[str]
    changes: list[str] = field(default_factory=list)  # since the last run into the same folder
    steps: list[str] = field(default_factory=list)  # to take on the platform, in order
    replaced: list[str] = field(default_factory=list)  # the scores there that the upload would replace

    @property
    def missing(self) -> list[str]:
        return [row.person.name for row in self.standings if row.status == "missing"]


def mark_batch(
    assessor: Assessor, collected: Collected, register: Register, ledger: Ledger, progress: Progress
) -> Batch:
    rules = assessor.problem_set.settings.rules
    groups = submissions_of(collected.uploads, rules)
    submissions = [submission for group in groups for submission in group]
    crediting, addresses = Crediting(register, rules), Addresses(groups, register)
    crediting.enrol(submissions, collected)
    # Some rows decide whose work is whose. Only after that can the others be found by their student's name.
    desks = {submission: Desk(submission, assessor) for submission in submissions}
    orphans = _hand_out([entry for entry in ledger.entries if entry.decides_credit], desks, addresses.as_handed_in)
    for desk in desks.values():
        if desk.ignored:
            supersede(desk.submission, Note("Set aside by a person."))
    for group in groups:
        choose(group)
    crediting.credit(submissions, {each.id: desk.credit_to for each, desk in desks.items() if desk.credit_to})
    find_lateness(submissions, assessor.problem_set.settings)
    others = _hand_out([entry for entry in ledger.entries if not entry.decides_credit], desks, addresses.as_credited)
    orphans += _for_the_absent(others, desks, addresses, assessor)
    assessor.variants.flag_shared(submissions)
    results = []
    for desk in desks.values():
        progress("Marking", len(desks))
        results.append(desk.settle())
    entries = _side_by_side([entry for desk in desks.values() for entry in desk.entries], assessor)
    batch = Batch(
        assessor,
        results,
        standings(register.people, results),
        Ledger(without_repeats(entries + orphans), ledger.extra_columns, ledger.delimiter),
        [],
    )
    batch.warnings += [*_unused_rows(batch), *_about_students(batch), *_about_old_sheets(batch), *_about_keys(batch)]
    batch.warnings += unknown_lateness(results, assessor.problem_set.settings)
    return batch


def _hand_out(
    entries: list[Entry], desks: dict[Submission, Desk], find: Callable[[str], list[Submission]]
) -> list[Entry]:
    """Give each row to its submission's desk, and return those that have none."""
    orphans = []
    for entry in entries:
        if len(found := find(entry.submission)) == 1:
            desks[found[0]].entries.append(entry)
        else:
            entry.why = f"{NOT_USED} {'several submissions go' if found else 'no single submission goes'} by this name."
            orphans.append(entry)
    return orphans


def _for_the_absent(
    orphans: list[Entry], desks: dict[Submission, Desk], addresses: Addresses, assessor: Assessor
) -> list[Entry]:
    """A student who handed in nothing here can still be given a score. Returns the rows that are left."""
    credited = {person for submission in desks if not submission.superseded for person in submission.people}
    students = {entry: addresses.student(entry.submission) for entry in orphans}
    stand_ins: dict[Person | None, Submission] = {
        student: nothing_from(student)
        for entry, student in students.items()
        if student and student not in credited and re.search("[0-9]", entry.score)
    }
    for entry, student in students.items():
        if submission := stand_ins.get(student):
            desks.setdefault(submission, Desk(submission, assessor)).entries.append(entry)
    return [entry for entry in orphans if students[entry] not in stand_ins]


def _side_by_side(entries: list[Entry], assessor: Assessor) -> list[Entry]:
    """Decisions first, then question by question, with like answers together."""
    order = {ids: at for at, ids in enumerate(assessor.tasks)}

    def place(entry: Entry) -> tuple[int, list[str]]:
        return order.get((entry.problem, entry.question), -1), entry.answer.casefold().split()

    return sorted(entries, key=place)


def _unused_rows(batch: Batch) -> Iterator[str]:
    unused = [entry.submission for entry in batch.ledger.entries if entry.unused]
    if unused:
        names = listing(map(quoted, dict.fromkeys(unused)))
        yield f'marks.csv: {counted(len(unused), "row")} kept but not used, for {names}. See the column "why".'


def _about_students(batch: Batch) -> Iterator[str]:
    people = [row.person for row in batch.standings]
    strangers = dict.fromkeys(each.name for each in people if each.name and not (each.listed or each.anonymous))
    if strangers and any(person.listed for person in people):
        yield f"Not on the roster: {listing(map(quoted, strangers))}."
    if twice := [row.person.name for row in batch.standings if row.status == "needs_review" and not row.result]:
        yield f"More than one submission counts for {listing(map(quoted, twice))}. In marks.csv, ignore all but one."


def _about_old_sheets(batch: Batch) -> Iterator[str]:
    sheets = [result.submission.sheet for result in batch.results if result.status == "needs_review"]
    old = Counter(pair for sheet in sheets if sheet for pair in batch.assessor.old_fingerprints(sheet))
    problem_set = batch.assessor.problem_set
    for (problem, fingerprint), count in old.most_common(3):
        if problem in problem_set.problems and fingerprint.isalnum():
            cure = f"If you mended it after handing it out, add `accept_fingerprints: [{fingerprint[:64]}]` to set.yaml"
            if problem in problem_set.families:
                cure = "Its trees are drawn, so put it back as it was handed out, or void its questions"
            yield f"{counted(count, 'sheet')} made for another version of {problem}. {cure}."


def _about_keys(batch: Batch) -> Iterator[str]:
    problems = batch.assessor.problem_set.problems.values()
    if disputed := [question for problem in problems for question in disputed_keys(problem)]:
        text = "`grader validate` shows how. Answers that agree with `expect` wait for a person."
        yield f"The solver's key was used for {listing(disputed)}, but `expect` differs; {text}"
    yield from (f"{flaw}. A person marks it." for problem in problems for flaw in problem.flaws)
