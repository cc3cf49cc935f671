"""`marks.csv`, opened and saved by a real spreadsheet."""

import json
import subprocess

import pytest

from tests.classroom import rows_of
from tests.packing import write
from tests.programs import program

SCORES = {"0429": "1", "12.1": "0.5", "12.10": "1,5", "1-2": "2", "1.2": "0.25"}
ROSTER = "Name,Student ID\nAda Example,0429\nBo Sample,2\n"
PROFILE = """<?xml version="1.0"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry"><item oor:path="/org.openoffice.Setup/L10N">
<prop oor:name="ooSetupSystemLocale"><value>{}</value></prop></item></oor:items>"""


def saved_again(path, locale, language, separator):
    """With "Detect special numbers", which changes most."""
    folder = write(path.parent.parent / locale, {"user/registrymodifications.xcu": PROFILE.format(locale)})
    command = [
        program("soffice"),
        f"-env:UserInstallation={folder.as_uri()}",
        "--headless",
        f"--infilter=CSV:44,34,76,1,,{language},false,true",
        *("--convert-to", f"csv:Text - txt - csv (StarCalc):{ord(separator)},34,76"),
        *("--outdir", folder, path),
    ]
    subprocess.run(command, check=True, capture_output=True, timeout=300)
    return (folder / path.name).read_bytes()


@pytest.mark.parametrize(("locale", "language", "separator"), [("en-US", 1033, ","), ("de-DE", 1031, ";")])
def test_no_id_is_lost_and_no_mark_moves(room, locale, language, separator):
    questions = ", ".join(f"'{id}': {{ask: text, points: 2}}" for id in SCORES)
    (room.set / "replies.yaml").unlink()
    write(room.set, {"03.yaml": f"questions: {{{questions}}}"})
    answers = {"03": dict.fromkeys(SCORES, "=1+1, Zoë says")}
    files = {"0429.json": {"answers": answers}, "1-2.json": {"students": ["Bo Sample"], "answers": answers}}
    room.grade({name: json.dumps(content) for name, content in files.items()}, roster=ROSTER)
    whole = {"score": "accept", "credit_to": "0429"}
    room.save([row | ({"score": SCORES[row["question"]]} if row["question"] else whole) for row in room.marks()])
    room.grade(roster=ROSTER)
    before = room.gradebook(), [(row["submission"], row["problem"], row["question"]) for row in room.marks()]
    assert before[0] == [("Ada Example", "graded", "5.25"), ("Bo Sample", "graded", "5.25")]

    saved = saved_again(room.out / "marks.csv", locale, language, separator)
    assert f"{separator}429{separator}".encode() in saved  # the spreadsheet did change ids
    for name in ("marks.csv", "marks-copy.csv"):
        write(room.out, {name: saved})
        batch = room.grade(roster=ROSTER)
        rows = rows_of(room.out / "marks.csv", delimiter=separator)
        assert (room.gradebook(), [(row["submission"], row["problem"], row["question"]) for row in rows]) == before
        assert (batch.changes, batch.warnings) == ([], [])
