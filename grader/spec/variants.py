"""One student's own version of a set."""

from collections.abc import Sequence
from dataclasses import replace

from grader.errors import GraderError
from grader.spec.sets import ProblemSet
from grader.spec.tickets import Ticket, practice_ticket, read_ticket


def for_student(problem_set: ProblemSet, id: str, names: Sequence[str] = ()) -> ProblemSet:
    """The graded variant of the student or team with this id. Letter case and outer spaces do not count."""
    if not problem_set.families:
        raise GraderError("no problem of this set has ranges for leaves, so everyone gets the same")
    if not problem_set.settings.seed:
        raise GraderError('graded variants need a secret: add a line such as "seed: some long random text" to set.yaml')
    owner = _plain(id).casefold()
    return of_ticket(problem_set, Ticket(tuple(filter(None, map(_plain, names))) or (owner,), owner, {}))


def ticket_of(problem_set: ProblemSet) -> Ticket | None:
    return read_ticket(problem_set.variant or "", problem_set.settings.seed)


def for_practice(problem_set: ProblemSet, number: int) -> ProblemSet:
    return of_ticket(problem_set, practice_ticket(number))


def of_ticket(problem_set: ProblemSet, ticket: Ticket) -> ProblemSet:
    draws, problems = {}, dict(problem_set.problems)
    for id, family in problem_set.families.items():
        if id in ticket.draws:
            draws[id], problems[id] = ticket.draws[id], family.drawn_again(ticket.owner, ticket.draws[id])
        else:
            draws[id], problems[id] = family.first_fit(ticket.owner, bool(ticket.names))
    signed = ticket._replace(draws=draws).signed(problem_set.settings.seed)
    return replace(problem_set, problems=problems, variant=signed)


def _plain(text: str) -> str:
    return " ".join(text.replace("|", " ").replace(";", ",").split())
