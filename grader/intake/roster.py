"""Who is in the class: a list of the TA's own, or any platform's export."""

import re
from dataclasses import dataclass
from pathlib import Path

from grader.errors import Unreadable
from grader.intake.people import Person
from grader.intake.tables import Row, Table, heading, read_table, table_bytes

# For each field, the headings that mean it, the likeliest first.
HEADINGS = {
    "first": "firstname first givenname givennames forename vorname prénom prenom nombre",
    "last": "lastname last surname familyname nachname familienname nomdefamille apellidos",
    "name": "fullname studentname name student students names participant vollständigername nomcomplet nom "
    "nombrecompleto",
    "email": "email emailaddress mail emailadresse adressedecourriel courriel studentemail direccióndecorreo",
    "login": "sisloginid username login loginid anmeldename benutzername netid",
    "number": "sisuserid orgdefinedid studentid sid studentnumber studentno idnumber matrikelnummer matrikelnr "
    "matriculationnumber id userid",
    "group": "group groupname team teamname gruppe groupe grupo",
}
WANTED = 'it needs a column such as "Name" (or "First name" and "Last name"), "Email", "Username" or "Student ID"'

_PARTICIPANT = re.compile(r"[^\W\d][^\d]{5,}?\s*(\d+)")
_NOT_A_STUDENT = re.compile(r"points possible|muted|manual posting|student, test|test student|totals?", re.IGNORECASE)


@dataclass(frozen=True)
class Roster:
    name: str
    table: Table
    platform: str  # whose export it is, if anyone's
    people: dict[int, Person]  # by row
    keys: frozenset[int]  # the columns that say who a row is


def load_roster(path: Path) -> Roster:
    return read_roster(table_bytes(path), str(path))


def read_roster(data: bytes, name: str) -> Roster:
    table = read_table(data, name, _recognise, WANTED)
    platform, id_at = _platform(table)
    columns = _columns(table.header, without=id_at)
    people = {}
    for index, row in table.body():
        person = _person({field: _cell(row[at]) for field, at in columns.items()})
        if id_at is not None:
            person.platform, person.id = platform, re.sub(r"^\D*", "", _cell(row[id_at]))
        if heading(person.name) and not _NOT_A_STUDENT.fullmatch(person.name) and not row[0].startswith("# "):
            _refuse_split_name(table, row, f"{name}: row {index + 1}")
            people[index] = person
    if not people:
        raise Unreadable(f"{name}: there are no students below the header")
    return Roster(name, table, platform, people, frozenset(at for at in (*columns.values(), id_at) if at is not None))


def _columns(header: Row, without: int | None = None) -> dict[str, int]:
    positions = {heading(cell): at for at, cell in reversed(list(enumerate(header))) if at != without}
    found = {
        field: [positions[each] for each in words.split() if each in positions] for field, words in HEADINGS.items()
    }
    return {field: places[0] for field, places in found.items() if places}


def _recognise(row: Row) -> int:
    columns = _columns(row)
    return len(columns) if columns.keys() - {"group"} else 0


def _platform(table: Table) -> tuple[str, int | None]:
    """The platform that wrote the table, and the column with the ids that its downloads use."""
    headings = [heading(cell) for cell in table.header]
    if "canvasuserid" in headings:
        return "Canvas", headings.index("canvasuserid")
    starts_like_canvas = headings[:2] == ["student", "id"] or headings[:3] == ["lastname", "firstname", "id"]
    if starts_like_canvas and "section" in headings and not any("mail" in each for each in headings):
        return "Canvas", headings.index("id")
    if "usrid" in headings:
        return "ILIAS", headings.index("usrid")
    worksheet = headings[0] in ("identifier", "identifiant", "identificador") or "bestwertung" in headings
    if worksheet and all(_PARTICIPANT.fullmatch(row[0].strip()) for _, row in table.body() if row[0].strip()):
        return "Moodle", 0
    return "Brightspace" if "endoflineindicator" in headings else "", None


def _cell(text: str) -> str:
    """Less what spreadsheets and Brightspace put around an id to keep it text."""
    if text.strip().casefold() in ("-", "n/a", "#n/a", "null"):
        return ""
    return re.sub(r'^="(.*)"$|^[\'#](.+)$', lambda match: match[1] or match[2] or "", " ".join(text.split()))


def _person(cells: dict[str, str]) -> Person:
    first, whole = cells.get("first", ""), cells.get("name", "")
    # Beside a column of first names, "Name" holds the last name, unless it holds both.
    last = cells.get("last", "") or (whole if first not in whole.replace(",", " ").split() else "")
    name = f"{first} {last}".strip() if last and (first or not whole) else whole or first
    login, email, number = (cells.get(field, "") for field in ("login", "email", "number"))
    number = re.sub(r"^(\d+)\.0$", r"\1", number)
    label = name or login or email or number
    return Person(
        label, login=login, email=email, number=number, group=cells.get("group", ""), alias=not name, listed=True
    )


def _refuse_split_name(table: Table, row: Row, place: str) -> None:
    if table.delimiter and any(map(str.strip, row[len(table.header) :])):
        raise Unreadable(f'{place} has more cells than the header; put a name such as "Doe, Jane" in double quotes')
