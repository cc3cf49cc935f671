"""Brightspace: `4711-902 - Jane Doe - Mar 29, 2031 1205 PM - hw.json`, or a folder so named, for every attempt."""

import re

from grader.intake.files import File
from grader.intake.people import Person
from grader.intake.uploads import Download, Owner, Place

_PATH = re.compile(r"(?:^|/)(?P<id>\d+)-\d+ - (?P<name>[^/]+?) ?- (?P<time>[^/]*?\d{4}[^/]*?)(?: - |/)(?P<file>.+)")
_TIME = re.compile(r"([A-Za-z]{3})\w* (\d\d?), (\d{4}) (\d\d?)[:_]?(\d\d) ?([AP])M")
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


def read(download: File) -> Download:
    matches = [(file, match) for file in download.members if " - " in file.path and (match := _PATH.search(file.path))]
    names = {match["id"]: match["name"] for _, match in matches}
    owners = {id: Owner("Brightspace", id, name, [Person(name, "Brightspace", id)]) for id, name in names.items()}
    undated = {match["id"] for _, match in matches if not _time(match["time"])}
    places = [
        (file, Place(owners[match["id"]], match["file"], () if match["id"] in undated else _time(match["time"])))
        for file, match in matches
    ]
    return Download(
        places, [file for file in download.members if file.name == "index.html" and not _PATH.search(file.path)]
    )


def _time(text: str) -> tuple[int, ...]:
    """Nothing for a date in another language: then a person says which attempt counts."""
    match = _TIME.fullmatch(text)
    if not match or match[1] not in _MONTHS:
        return ()
    month, day, year, hour, minute, half = match.groups()
    return int(year), _MONTHS.index(month), int(day), int(hour) % 12 + 12 * (half == "P"), int(minute)
