"""Gradescope's export: `submission_123/hw.json`, and `submission_metadata.yml` to say whose each is."""

import re
from typing import Any

from grader.errors import Unreadable
from grader.intake.files import File
from grader.intake.people import Person
from grader.intake.tables import heading, read_table
from grader.intake.uploads import Download, Owner, Place
from grader.text import decode

_METADATA = ("submission_metadata.yml", "submission_metadata.csv")

Submitters = dict[str, list[dict[str, Any]]]  # by folder or file name


def read(download: File) -> Download:
    records = [file for file in download.members if file.record and file.name in _METADATA]
    if not records:
        return Download()
    record = min(records, key=lambda file: file.path.count("/"))  # a deeper one is a student's
    top = record.path.removesuffix(record.name)
    owners = _owners(record)
    places = []
    for file in download.members:
        folder, _, name = file.path.removeprefix(top).partition("/")
        if file.path.startswith(top) and folder in owners:
            places.append((file, Place(owners[folder], name or folder)))
    return Download(places, [record], [person for owner in owners.values() for person in owner.members])


def submitter(user: dict[str, Any]) -> Person:
    name, email, number = (str(user.get(key) or user.get(f":{key}") or "") for key in ("name", "email", "sid"))
    return Person(name or email, "Gradescope", email=email, number=number, alias=not name)


def _owners(record: File) -> dict[str, Owner]:
    try:
        submitters = _from_csv(record) if record.name.endswith(".csv") else _from_yaml(record)
    except Unreadable as error:
        record.fault = str(error)
        return {}
    people: dict[object, Person] = {}
    owners = {}
    for folder, users in submitters.items():
        members = [people.setdefault((each.name, each.email, each.number), each) for each in map(submitter, users)]
        # Gradescope numbers each attempt anew, so it is the members who stay the same from one export to the next.
        first = min(members, key=lambda each: each.email, default=Person(folder))
        id = first.number or first.email.partition("@")[0]
        owners[folder] = Owner("Gradescope", id, first.name, members, team=len(members) != 1)
    return owners


def _from_yaml(record: File) -> Submitters:
    import yaml

    # Real exports have "..." between entries. The base loader keeps id 0429 as text.
    text = re.sub(r"(?m)^(\.\.\.|---)[ \t]*\r?$", "", decode(record.record))
    try:
        entries = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        return {folder: list(map(dict, entry.get(":submitters") or [])) for folder, entry in entries.items()}
    except (yaml.YAMLError, AttributeError, TypeError, ValueError, RecursionError) as error:
        raise Unreadable("Gradescope's list of submitters is damaged; export the submissions again") from error


def _from_csv(record: File) -> Submitters:
    wanted = 'it needs the column "Submission ID"'
    table = read_table(record.record, record.path, lambda row: "submissionid" in map(heading, row), wanted)
    submitters: Submitters = {}
    for _, row in table.body():
        cells = dict(zip(map(heading, table.header), row, strict=False))
        name = cells.get("name") or f"{cells.get('firstname', '')} {cells.get('lastname', '')}".strip()
        user = {"name": name, "email": cells.get("email"), "sid": cells.get("sid") or cells.get("studentid")}
        submitters.setdefault(f"submission_{cells['submissionid']}", []).append(user)
    return submitters
