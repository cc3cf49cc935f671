"""Blackboard: `Sheet 12_jdoe_attempt_2031-03-29-12-05-00_hw.json`, and a receipt for each attempt."""

import re

from grader.intake.files import File
from grader.intake.people import Person
from grader.intake.uploads import Download, Owner, Place, common_start

_NAME = re.compile(r"(?P<who>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)")
_RECEIPT = re.compile(r"\W*\w+: (?P<name>.+) \((?P<login>[^()\n]+)\)\s*$", re.MULTILINE)


def read(download: File) -> Download:
    matches = [
        (file, match) for file in download.members if "_attempt_" in file.path and (match := _NAME.fullmatch(file.name))
    ]
    receipts = {match["who"]: file for file, match in matches if not match["file"]}
    everyone = sorted({match["who"] for _, match in matches})
    assignment = common_start(everyone, "_")
    owners = {who: _owner(who, assignment, receipts.get(who)) for who in everyone}
    with_files = {(match["who"], match["time"]) for _, match in matches if match["file"]}
    places, records = [], []
    for file, match in matches:
        # A receipt alone may hold answers typed into the text box, so it stays, and goes to a person.
        if match["file"] or (match["who"], match["time"]) not in with_files:
            time = tuple(map(int, match["time"].split("-")))
            places.append((file, Place(owners[match["who"]], match["file"] or "receipt.txt", time)))
        else:
            records.append(file)
    return Download(places, records)


def _owner(who: str, assignment: str, receipt: File | None) -> Owner:
    stated = _RECEIPT.match(receipt.record.decode(errors="replace")) if receipt else None
    if stated and who.endswith(f"_{stated['login']}"):
        person = Person(stated["name"], "Blackboard", login=stated["login"])
    else:
        login = who[len(assignment) + 1 :] if assignment else who.rpartition("_")[2]
        person = Person(login, "Blackboard", login=login, alias=True)
    return Owner("Blackboard", "", person.login, [person])
