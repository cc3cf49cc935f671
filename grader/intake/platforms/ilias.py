"""ILIAS and ADAM: `Sheet/Submissions/Team 12/Doe_Jane_jdoe_4711/hw.json`, with a workbook that lists the teams."""

import re
from contextlib import suppress

from grader.errors import Unreadable
from grader.intake.files import File
from grader.intake.people import Person
from grader.intake.roster import read_roster
from grader.intake.uploads import Download, Owner, Place

_PATH = re.compile(
    r"(?P<above>(?:[^/]+/)*?)(?:(?:Team|Équipe|Equipe|Equipo)[ _](?P<team>\d+)/)?"
    r"(?P<member>(?P<last>[^/_]+)_(?P<first>[^/_]+)_(?P<login>[^/]+)_(?P<id>\d+))/(?P<file>.+)"
)
_SUBMISSIONS = ("Submissions/", "Abgaben/")
_LATE = re.compile(r"(late submission|versp(ä|ae)tete abgabe) - ", re.IGNORECASE)


def read(download: File) -> Download:
    matches = [(file, match) for file in download.members if "/" in file.path and (match := _PATH.fullmatch(file.path))]
    tops = {match["above"].rstrip("/").rpartition("/")[0] for _, match in matches}
    workbooks = [
        file for file in download.members if file.name.endswith(".xlsx") and file.path.rpartition("/")[0] in tops
    ]
    if not any(_is_typical(match) for _, match in matches) and not any(map(_repeats_its_folder, workbooks)):
        return Download()
    listed = _listed(workbooks)
    by_login = {person.login: person for person in listed}
    owners: dict[str, Owner] = {}
    places = []
    for file, match in matches:
        name, late = _LATE.subn("", match["file"], count=1)
        places.append((file, Place(_owner(match, owners, by_login), name, late=bool(late))))
    parents = {match["above"] for _, match in matches}
    for folder in download.folders:
        if (empty := _PATH.fullmatch(f"{folder}/.")) and empty["above"] in parents:
            _owner(empty, owners, by_login)
    for person in listed:
        team = owners.get("team" + re.sub(r"\D", "", person.group))
        if team and person not in team.members:
            team.members.append(person)
    return Download(places, workbooks if listed else (), [*listed, *by_login.values()])


def _is_typical(match: re.Match[str]) -> bool:
    return bool(match["team"]) or match["above"].endswith(_SUBMISSIONS) or "@" in match["login"]


def _repeats_its_folder(workbook: File) -> bool:
    *_, folder, name = ["", *workbook.path.split("/")]
    return name == f"{folder}.xlsx"


def _listed(workbooks: list[File]) -> list[Person]:
    people: list[Person] = []
    for workbook in workbooks:
        with suppress(Unreadable):  # then it is reported like any other file that was not used
            people += read_roster(workbook.record, workbook.path).people.values()
    for person in people:
        person.platform, person.listed = "ILIAS", False
    return people


def _owner(match: re.Match[str], owners: dict[str, Owner], by_login: dict[str, Person]) -> Owner:
    person = _member(match, by_login)
    if match["team"]:
        owner = owners.setdefault(f"team{match['team']}", Owner("ILIAS", match["team"], "Team", [], team=True))
    else:
        owner = owners.setdefault(person.id, Owner("ILIAS", person.id, person.name, []))
    if person not in owner.members:
        owner.members.append(person)
        owner.folders.append(match["member"])
    return owner


def _member(match: re.Match[str], by_login: dict[str, Person]) -> Person:
    """Underscores in names are not escaped, so the workbook is asked where the login starts."""
    parts = match["member"].split("_")[:-1]
    login = next((tail for at in range(2, len(parts)) if (tail := "_".join(parts[at:])) in by_login), match["login"])
    person = by_login.setdefault(login, Person(f"{match['first']} {match['last']}", "ILIAS", login=login))
    person.id = match["id"]
    return person
