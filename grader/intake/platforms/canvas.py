"""Canvas: `doejane_LATE_4711_99120_hw-1.json`, all in one folder."""

import re

from grader.intake.files import File
from grader.intake.people import Person
from grader.intake.uploads import Download, Owner, Place

_REST = r"(?:(?P<attachment>[1-9]\d*)_(?P<file>.+)|(?:text|link)\.html)"
_NAMED = re.compile(rf"(?P<name>[^A-Z\s.]+?)(?P<late>_LATE|_late)?_(?P<id>[1-9]\d*)_{_REST}")
_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[A-Za-z0-9]+)_{_REST}")
_REUSED_NAME = re.compile(r"-\d+(?=\.)")


def read(download: File) -> Download:
    matches = [
        (file, match)
        for file in download.members
        if (match := _ANONYMOUS.fullmatch(file.name) or _NAMED.fullmatch(file.name))
    ]
    if 2 * len(matches) < len(download.members) or not _is_credible(matches):
        return Download()
    users = {(match["id"], match["name"]) for _, match in matches}
    owners = {user: _owner(user, name) for user, name in users}
    # A download holds one attempt. Only a file sent again under its name is known to replace another.
    latest = {_as_first_sent(match): _number(match) for _, match in sorted(matches, key=lambda each: _number(each[1]))}
    places = []
    for file, match in matches:
        time = (1,) if _number(match) == latest[_as_first_sent(match)] else (0, _number(match))
        places.append((file, Place(owners[match["id"]], match["file"] or "text.html", time, bool(match["late"]))))
    return Download(places)


def _as_first_sent(match: re.Match[str]) -> tuple[str, str]:
    return match["id"], _REUSED_NAME.sub("", match["file"] or "")


def _is_credible(matches: list[tuple[File, re.Match[str]]]) -> bool:
    """Ordinary names such as ada_2031_12_hw.json fit the pattern too, but do not number users and files apart."""
    attachments = {(match["attachment"], match["id"]) for _, match in matches if match["attachment"]}
    users = {(match["id"], match["name"]) for _, match in matches}
    if len(dict(attachments)) < len(attachments) or len(dict(users)) < len(users):
        return False
    names = {name for _, name in users}
    authors = {frozenset(file.sheet.students) for file, _ in matches if file.sheet and file.sheet.students}
    return len(names) > 1 or names == {"anon"} or len(authors) < 2 or bool(frozenset.intersection(*authors))


def _number(match: re.Match[str]) -> int:
    return int(match["attachment"] or 0)


def _owner(user: str, name: str) -> Owner:
    if name == "anon":
        return Owner("Canvas", user, name, [Person(f"anon {user}", "Canvas", alias=True, anonymous=True)])
    return Owner("Canvas", user, name, [Person(name, "Canvas", user, alias=True)])
