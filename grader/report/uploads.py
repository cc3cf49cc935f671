"""The files that a platform takes back. A score that is not final is left out, never sent as 0."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from grader.exact.numbers import show_score
from grader.intake.people import Person
from grader.intake.roster import Roster
from grader.marking.batch import Batch
from grader.marking.result import Result
from grader.prose import listing, quoted
from grader.report.filling import filled, stated_maximum
from grader.report.sheets import as_text_cell, csv_bytes
from grader.report.zips import zip_bytes

Scores = list[tuple[Person, str]]
Rows = Iterator[list[str]]

_ILIAS_MARK = ("status", "mark", "notice", "comment", "plagiarism", "plag_comment")


@dataclass(frozen=True)
class Gradebook:
    """The TA's own export, to be filled in."""

    roster: Roster
    column: int
    people: Mapping[int, Person]  # by row, as the register knows them


def upload_files(
    batch: Batch, gradebook: Gradebook | None, feedback: Callable[[Result], bytes]
) -> Iterator[tuple[str, bytes]]:
    """Adds to the batch's warnings where a score has no way into the platform."""
    platforms = sorted({owner.platform for result in batch.results if (owner := result.submission.owner)})
    if gradebook:
        yield f"upload/{Path(gradebook.roster.name).name}", _own_gradebook(batch, gradebook)
    for platform in platforms:
        if platform in _IMPORTS and not gradebook:
            yield from _import_file(batch, platform)
        if platform in ("Moodle", "ILIAS"):
            yield f"upload/{platform.lower()}_feedback.zip", zip_bytes(_feedback_files(batch, platform, feedback))


def _own_gradebook(batch: Batch, gradebook: Gradebook) -> bytes:
    final = {row.person: row.final_score for row in batch.standings if row.final_score is not None}
    name, most = gradebook.roster.name, show_score(batch.assessor.max_score)
    listed = set(gradebook.people.values())
    _warn_of(batch, [person for person in final if person not in listed], f"{name} has no row for")
    stated = stated_maximum(gradebook.roster, gradebook.column).strip().replace(",", ".")
    if re.fullmatch(r"\d+(\.\d+)?", stated) and float(stated) != float(most):
        batch.warnings.append(f"{name} expects scores out of {stated}, but the set has {most} points. None was scaled.")
    scores = {row: final[person] for row, person in gradebook.people.items() if person in final}
    return filled(gradebook.roster, gradebook.column, scores)


def _import_file(batch: Batch, platform: str) -> Iterator[tuple[str, bytes]]:
    if platform == "ILIAS" and len(teams := list(_ilias_teams(batch))) > 1:
        yield "upload/ilias.csv", csv_bytes(teams, encoding="utf-8")
        return
    is_addressable, write = _IMPORTS[platform]
    scores = [(row.person, row.cell) for row in batch.standings]
    lost = [person for person, score in scores if score and not is_addressable(person)]
    export = "the assignment's grading worksheet" if platform == "Moodle" else "its export"
    _warn_of(batch, lost, f"To upload to {platform}, give {export} with --gradebook: the download has no sure id for")
    if addressable := [(person, score) for person, score in scores if is_addressable(person)]:
        rows = write(addressable, as_text_cell(batch.assessor.problem_set.title))
        yield f"upload/{platform.lower()}.csv", csv_bytes(rows, encoding="utf-8")


def _warn_of(batch: Batch, people: list[Person], text: str) -> None:
    if people:
        batch.warnings.append(f"{text} {listing(quoted(person.name or 'a file without names') for person in people)}.")


def _canvas(scores: Scores, title: str) -> Rows:
    yield ["Student", "ID", "Section", title]
    yield from ([as_text_cell(person.name), person.id, "", score] for person, score in scores)


def _moodle(scores: Scores, title: str) -> Rows:
    yield ["Identifier", "Full name", "Grade", "Last modified (grade)"]
    yield from ([f"Participant {person.id}", as_text_cell(person.name), score, "-"] for person, score in scores)


def _ilias(scores: Scores, title: str) -> Rows:
    yield ["update", "usr_id", "login", "lastname", "firstname", *_ILIAS_MARK]
    yield from (_ilias_row([person.id, person.login, "", ""], score) for person, score in scores)


def _ilias_teams(batch: Batch) -> Rows:
    yield ["update", "team_id", "logins", *_ILIAS_MARK]
    final = {row.person: row.cell for row in batch.standings}
    for owner in dict.fromkeys(result.submission.owner for result in batch.results):
        if owner and owner.platform == "ILIAS" and owner.team:
            scores = {final.get(member, "") for member in owner.members}
            logins = ", ".join(member.login for member in owner.members)
            yield _ilias_row([owner.id, logins], scores.pop() if len(scores) == 1 else "")


def _ilias_row(who: list[str], score: str) -> list[str]:
    return ["1" if score else "0", *who, "notgraded", score, "", "", "", ""]


def _blackboard(scores: Scores, title: str) -> Rows:
    yield ["Username", title]
    yield from ([person.login, score] for person, score in scores)


def _brightspace(scores: Scores, title: str) -> Rows:
    yield ["OrgDefinedId", "Username", f"{title} Points Grade", "End-of-Line Indicator"]
    yield from ([person.number, person.login, score, "#"] for person, score in scores)


def _has_id_on(platform: str) -> Callable[[Person], bool]:
    return lambda person: person.platform == platform and bool(person.id) and not person.may_be_group


_IMPORTS: dict[str, tuple[Callable[[Person], bool], Callable[[Scores, str], Rows]]] = {
    "Canvas": (_has_id_on("Canvas"), _canvas),
    "Moodle": (_has_id_on("Moodle"), _moodle),
    "ILIAS": (_has_id_on("ILIAS"), _ilias),
    "Blackboard": (lambda person: bool(person.login), _blackboard),
    "Brightspace": (lambda person: bool(person.number or person.login), _brightspace),
}


def _feedback_files(batch: Batch, platform: str, feedback: Callable[[Result], bytes]) -> Iterator[tuple[str, bytes]]:
    """Into the folders that the work came in. Feedback holds the key, so it waits until the marks are final."""
    title = re.sub(r"\W+", "_", batch.assessor.problem_set.title, flags=re.ASCII)
    top = f"multi_feedback_{title}/" if platform == "ILIAS" else ""
    left_out: list[Person] = []
    for result in batch.results:
        owner, people = result.submission.owner, result.submission.people
        if owner and owner.platform == platform and result.status == "graded":
            is_theirs = set(owner.members) <= set(people)
            if is_theirs:
                yield from ((f"{top}{folder}/feedback_{result.id}.html", feedback(result)) for folder in owner.folders)
            left_out += (person for person in people if owner.members and not (is_theirs and person in owner.members))
    _warn_of(batch, left_out, "The work came in somebody else's folder, so pass on the page in feedback/ yourself to")
