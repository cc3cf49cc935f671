"""Who is in the class: a list of the TA's own, or any platform's export."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace

from grader.errors import Unreadable
from grader.submissions.people import Person, Register
from grader.submissions.spreadsheets import NoHeader, Row, Spreadsheet, heading, read_table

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

_NOT_A_STUDENT = re.compile(r"points possible|muted|manual posting|student, test|test student|totals?", re.IGNORECASE)
_NO_GROUP = re.compile(
    r"none|no ?(group|team)s?|not (in|a member of) .*|(un|not )assigned|ungrouped|(default|without) (group|team)|0|\W*"
    r"|(keine?|ohne)( gruppe| team)?|standardgruppe|(aucun|sans) groupe|groupe par défaut|sin grupo|tb[ad]|n\.?a\.?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Roster:
    name: str
    table: Spreadsheet
    platform: str  # whose export it is, if anyone's
    rows: dict[int, list[Person]]  # several where a row is a team's
    keys: frozenset[int]  # the columns that say who a row is

    @property
    def people(self) -> list[Person]:
        return [person for row in self.rows.values() for person in row]

    def entered(self, register: Register) -> "Roster":
        """With its students entered in the register, and each row's as the register knows them."""
        linked = register.link(self.people)
        return replace(self, rows={at: [linked[person] for person in row] for at, row in self.rows.items()})


def roster_table(data: bytes, name: str) -> Spreadsheet:
    return read_table(data, name, _recognise, WANTED)


def roster_of(table: Spreadsheet, name: str, platform: str = "", /, **columns: int) -> Roster:
    """Columns are found by their headings, or given. `id` has the ids that the platform's downloads use."""
    columns = columns_by_heading(table.header, without=columns.values()) | columns
    if not columns.keys() - {"group"}:
        raise NoHeader(f"{name}: no header row was found; {WANTED}")
    rows = {}
    for index, row in table.body():
        person = _person({field: _cell(row[at]) for field, at in columns.items()}, platform)
        if heading(person.name) and not _NOT_A_STUDENT.fullmatch(person.name) and not row[0].startswith("# "):
            _refuse_split_name(table, row, f"{name}: row {index + 1}")
            rows[index] = [person]
    if not rows:
        raise Unreadable(f"{name}: there are no students below the header")
    return Roster(name, table, platform, rows, frozenset(columns.values()))


def columns_by_heading(header: Row, without: Collection[int] = ()) -> dict[str, int]:
    positions = {heading(cell): at for at, cell in reversed(list(enumerate(header))) if at not in without}
    found = {
        field: [positions[each] for each in words.split() if each in positions] for field, words in HEADINGS.items()
    }
    return {field: places[0] for field, places in found.items() if places}


def _recognise(row: Row) -> int:
    """Known headings count most. Without any, the widest row may head an export that is known by its shape."""
    columns = columns_by_heading(row)
    return 1000 * len(columns) if columns.keys() - {"group"} else min(len(row), 999)


def _cell(text: str) -> str:
    """Less what spreadsheets and Brightspace put around an id to keep it text."""
    if text.strip().casefold() in ("-", "n/a", "#n/a", "null"):
        return ""
    return re.sub(r'^="(.*)"$|^[\'#](.+)$', lambda match: match[1] or match[2] or "", " ".join(text.split()))


def _person(cells: dict[str, str], platform: str) -> Person:
    first, whole = cells.get("first", ""), cells.get("name", "")
    # Beside a column of first names, "Name" holds the last name, unless it holds both.
    last = cells.get("last", "") or (whole if first not in whole.replace(",", " ").split() else "")
    name = f"{first} {last}".strip() if last and (first or not whole) else whole or first
    login, email, number = (cells.get(field, "") for field in ("login", "email", "number"))
    number = re.sub(r"^(\d+)\.0$", r"\1", number)
    group, id = cells.get("group", ""), cells.get("id", "")
    return Person(
        name or login or email or number or (id if re.match(r"\D", id) else ""),  # such as "Participant 7"
        platform if "id" in cells else "",
        re.sub(r"^\D*", "", id),
        login=login,
        email=email,
        number=number,
        group="" if _NO_GROUP.fullmatch(group) else group,
        family_name=last if first else "",
        alias=not name,
        listed=True,
    )


def _refuse_split_name(table: Spreadsheet, row: Row, place: str) -> None:
    if table.delimiter and any(map(str.strip, row[len(table.header) :])):
        raise Unreadable(f'{place} has more cells than the header; put a name such as "Doe, Jane" in double quotes')
