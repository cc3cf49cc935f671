"""The id from which a student's or a team's variant is drawn."""

from collections import defaultdict
from collections.abc import Iterable

from grader.errors import Unreadable
from grader.intake.people import Person, squashed
from grader.prose import quoted
from grader.spec.settings import Rules
from grader.spec.tickets import Ticket


def owner_id(person: Person, rules: Rules) -> str:
    """The roster's group where the set has groups; else the first that it gives of number, login, e-mail and name."""
    if person.group and rules.allows_groups:
        return f"team {person.group}"
    return person.number or person.login or person.email or person.id or person.name


def owners(people: Iterable[Person], rules: Rules) -> dict[str, list[Person]]:
    found: dict[str, list[Person]] = defaultdict(list)
    for person in people:
        members = found[id := owner_id(person, rules).casefold()]
        if members and not id.startswith("team ") and (person.name != members[0].name or not person.handles):
            raise Unreadable(f"two students on the roster go by {quoted(id)}; add a column of ids or e-mail addresses")
        members.append(person)
    return found


def is_holder(person: Person, ticket: Ticket, rules: Rules) -> bool:
    """By id or by name, since the list at grading may be another than the one at handing out."""
    if person.anonymous:  # a copy then shows only as two submissions with one variant
        return True
    if ticket.owner in {owner_id(person, rules).casefold(), person.id.casefold(), *person.handles}:
        return True
    return any(squashed(name) & squashed(person.name) for name in ticket.names)
