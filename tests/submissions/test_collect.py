import gzip
import tarfile

import pytest

from grader import limits
from grader.platforms import recognise
from grader.sets.settings import Rules
from grader.submissions.collect import collect
from grader.submissions.files import Reader
from grader.submissions.submission import submissions_of
from tests.packing import pdf, sheet, tarred, workbook, write, zipped

ADA, BO = sheet(["Ada Example"], value=3), sheet(["Bo Sample"], value=2)


def read(root, files, /, *names, **rules):
    write(root, files)
    parsed = Rules.model_validate(rules)
    uploads = collect([root / name for name in names] or [root], Reader(parsed), recognise).uploads
    return [submission for group in submissions_of(uploads, parsed) for submission in group]


def notes(submission, kind=None):
    return " ".join(note.text for note in submission.notes if kind in (None, note.kind))


@pytest.mark.parametrize("name", ["hw-1.json", "hw (2).json", "HW.JSON", "hw.json.txt", "hw.txt", "hw"])
def test_a_suffix_neither_hides_a_file_nor_breaks_a_rule(tmp_path, name):
    [submission] = read(tmp_path, {name: ADA}, file_name="[A-Za-z]+")
    assert (submission.named, submission.notes) == (("Ada Example",), [])


def test_junk_is_ignored_and_the_rest_is_found(tmp_path):
    download = {
        "week/ada.zip": zipped({"work/hw.json": ADA, "work/._hw.json": b"\0\5", "work/notes.docx": b"x"}),
        "week/bo.tar.gz": tarred({"./hw.json": BO}),
        "week/.DS_Store": b"\0",
        "__MACOSX/week/._ada.zip": b"\0",
    }
    ada, bo = read(tmp_path, {"all.zip": zipped(download)}, "all.zip")
    assert (ada.source, notes(ada)) == ("week/ada.zip/work/hw.json", 'Not used: "notes.docx".')
    assert (bo.source, bo.named) == ("week/bo.tar.gz/hw.json", ("Bo Sample",))


def test_every_file_is_in_a_submission(tmp_path):
    files = {"ada.json": ADA, "ada.pdf": pdf(), "cy.pdf": pdf(), "di.docx": b"x", "e.rar": b"x", "f.zip": b"PK"}
    ada, cy, di, rar, broken = read(tmp_path, files)
    assert ada.files == ("ada.json", "ada.pdf")
    assert not cy.unreadable and "a person must mark it" in notes(cy, "doubt")
    assert di.unreadable and "no file of answers" in notes(di)
    assert "use .zip" in notes(rar) and "not a sound .zip" in notes(broken)


def test_handout_files_beside_the_answers_are_not_rivals(tmp_path):
    schema = b'{"$schema": "http://json-schema.org/draft-07/schema#"}'
    packed = zipped({"hw.json": ADA, "template.json": sheet([""], value=None), "schema.json": schema})
    [submission] = read(tmp_path, {"ada.zip": packed})
    assert submission.source == "ada.zip/hw.json" and not notes(submission, "doubt")


def test_files_of_one_name_in_two_folders_stay_apart(tmp_path):
    one, two = read(tmp_path, {"a/hw.json": ADA, "b/hw.json": BO}, "a/hw.json", "b/hw.json", "a/hw.json")
    assert one.source.endswith("a/hw.json") and one.id.lower() != two.id.lower()


def test_ids_are_distinct_plain_and_never_numbers(tmp_path):
    names = ["0429.json", "a b.json", "a_b.json", "A_b.json", "李.json", "王.json", "=1+1.json", "con.json"]
    archive = zipped({name: sheet([name]) for name in [*names, "../../up.json"]})
    ids = [submission.id for submission in read(tmp_path, {"all.zip": archive}, "all.zip")]
    assert len({id.lower() for id in ids}) == 9 and "con" not in ids
    assert all(id.isascii() and id[0].isalpha() and "/" not in id for id in ids)


@pytest.mark.parametrize(
    ("packed", "message"),
    [
        (zipped({f"{n}.txt": b"" for n in range(limits.STUDENT_ARCHIVE_ENTRIES + 1)}), "too large"),
        (zipped({f"{n}.json": b" " * limits.SUBMISSION_BYTES for n in range(5)}), "too large"),
        (zipped({"b.zip": zipped({"c.zip": zipped({"hw.json": ADA})})}), "nested at most"),
    ],
    ids=["files", "text", "depth"],
)
def test_one_archive_past_a_limit_costs_the_others_nothing(tmp_path, packed, message):
    download = zipped({"ada_1_11_hw.zip": packed, "bo_2_12_hw.json": BO})
    ada, bo = read(tmp_path, {"all.zip": download}, "all.zip")
    assert ada.unreadable and message in notes(ada)
    assert bo.named == ("Bo Sample",)


@pytest.mark.parametrize(
    ("path", "platform", "name", "id", "late"),
    [
        ("doejane_4711_99120_hw-1.json", "Canvas", "doejane", "4711", False),
        ("doejane_LATE_4711_99120_hw-1.json.txt", "Canvas", "doejane", "4711", True),
        ("LATE_anon_x7Yq2_99120_hw.json", "Canvas", "anon x7Yq2", "", True),
        ("Jane Doe_1234_assignsubmission_file/hw.json", "Moodle", "Jane Doe", "1234", False),
        ("top/Jane Doe_1234_assignsubmission_file_/hw.json", "Moodle", "Jane Doe", "1234", False),
        ("Jane Doe-Roe_1234_assignsubmission_file_hw.json", "Moodle", "Jane Doe-Roe", "1234", False),
        ("Participant_1234_assignsubmission_file/hw.json", "Moodle", "Participant 1234", "1234", False),
        ("Sheet/Submissions/Doe_Jane_j_doe_42/Late Submission - hw.json", "ILIAS", "Jane Doe", "42", True),
        ("Sheet/Abgaben/Team 7/Doe_Jane_jane@example.org_42/hw (2).json", "ILIAS", "Jane Doe", "42", False),
        ("Sheet_12_jdoe_attempt_2031-03-29-12-05-00_hw.json", "Blackboard", "jdoe", "", False),
        ("4711-902 - Jane Doe - Mar 29, 2031 1205 PM - hw.json", "Brightspace", "Jane Doe", "4711", False),
        ("4711-902 - Jane Doe - Mar 29, 2031 105 AM/hw.json", "Brightspace", "Jane Doe", "4711", False),
    ],
)
def test_a_download_is_recognised(tmp_path, path, platform, name, id, late):
    [submission] = read(tmp_path, {"all.zip": zipped({path: ADA})}, "all.zip", file_name="hw")
    [person] = submission.owner.members
    assert (submission.owner.platform, person.name, person.id, bool(submission.late)) == (platform, name, id, late)
    assert submission.notes == []


@pytest.mark.parametrize(
    "names",
    [
        ["ada_2031_12_hw.json", "bo_2031_12_hw.json"],
        ["hw_01_02_ada.json", "hw_01_03_bo.json"],
        ["sheet_12_1_ada.json", "sheet_12_2_bo.json", "sheet_12_3_cy.json"],
        ["ai_sheet_group_1/hw.json", "ai_sheet_group_2/hw.json"],
    ],
)
def test_ordinary_names_are_not_taken_for_a_platform(tmp_path, names):
    found = read(tmp_path, {name: sheet([name]) for name in names})
    assert [submission.owner for submission in found] == [None] * len(names)


def test_an_ilias_team_has_the_members_in_the_workbook(tmp_path):
    rows = [
        ["Nachname", "Vorname", "Anmeldename", "Datum der letzten Abgabe", "Team"],
        ["von Muster", "Anna", "anna@example.org", "", 7],
        ["Sample", "Bo", "bo@example.org", "", 7],
    ]
    files = {"S/S.xlsx": workbook(rows), "S/Abgaben/Team 7/von_Muster_Anna_anna@example.org_42/hw.json": ADA}
    [submission] = read(tmp_path, files)
    members = [(each.name, each.id) for each in submission.owner.members]
    assert members == [("Anna von Muster", "42"), ("Bo Sample", "")]


def test_a_gradescope_export_keeps_ids_as_text(tmp_path):
    entry = "submission_{}:\n  :submitters:\n  - :name: {}\n    :sid: {}\n    :email: {}@example.org\n"
    metadata = "---\n" + entry.format(1, "Ada Example", "0429", "ada") + "...\n" + entry.format(2, "No", "010", "no")
    files = {"e/submission_metadata.yml": metadata, "e/submission_1/hw.json": ADA, "e/submission_2/hw.json": BO}
    people = [person for each in read(tmp_path, files) for person in each.owner.members]
    assert [(person.name, person.number) for person in people] == [("Ada Example", "0429"), ("No", "010")]


def test_old_moodle_groups_are_one_team(tmp_path):
    both = sheet(["Ada Example", "Bo Sample"], value=3)
    files = {f"Red-Foxes-{who}_assignsubmission_file_/hw.json": both for who in ("Ada Example_1", "Bo Sample_2")}
    first, second = read(tmp_path, files)
    assert first.owner is second.owner
    assert [(each.name, each.id) for each in first.owner.members] == [("Ada Example", "1"), ("Bo Sample", "2")]


RULES = {
    "file_name": "[A-Za-z0-9_]+",
    "archives": ["zip"],
    "flat": "true",
    "files": ["*.json", "*.pdf"],
    "pdf": {"required": "true", "size": "A4", "max_mb": "0.01"},
}


@pytest.mark.parametrize(
    ("files", "breach"),
    [
        ({"hw.zip": zipped({"a.json": ADA, "a.pdf": pdf((595, 842), (842, 595)), "__MACOSX/x": b""})}, None),
        ({"my hw.json": ADA, "a.pdf": pdf()}, '"my hw.json" is not allowed'),
        ({"hw.tgz": tarred({"a.json": ADA, "a.pdf": pdf()})}, "must be .zip"),
        ({"hw.zip": zipped({"work/a.json": ADA, "a.pdf": pdf()})}, 'the folder "work"'),
        ({"hw.zip": zipped({"a.json": ADA, "a.pdf": pdf(), "a.exe": b""})}, 'holds "a.exe"'),
        ({"hw.json": ADA}, "A PDF must be handed in"),
        ({"hw.json": ADA, "a.pdf": pdf((595, 842), (612, 792))}, 'Page 2 of "a.pdf" is 216 x 279 mm'),
        ({"hw.json": ADA, "a.pdf": pdf(*[(595, 842)] * 200)}, "at most 0.01 MB"),
        ({"hw.json": ADA, "a.pdf": b"not a pdf"}, "cannot be checked"),
    ],
)
def test_each_breach_is_named(tmp_path, files, breach):
    [submission] = read(tmp_path, {f"ada/{name}": data for name, data in files.items()}, **RULES)
    breaches = [note.text for note in submission.notes if note.kind == "breach"]
    assert [breach in text for text in breaches] == ([True] if breach else [])


@pytest.mark.parametrize("name", ["sheet-12.tar.gz", "sheet-12.tar-1.gz", "sheet-12-1.tar.gz", "sheet-12.tar(1).gz"])
def test_only_what_the_platform_added_is_taken_off_a_name(tmp_path, name):
    files = {f"ada_1_11_{name}": tarred({"hw.json": ADA})}
    [submission] = read(tmp_path, files, file_name="sheet-12", archives=["tar.gz"])
    assert (submission.named, submission.notes) == (("Ada Example",), [])


@pytest.mark.parametrize("name", ["json", "xlsx"])
def test_one_students_large_files_do_not_use_up_the_download(tmp_path, monkeypatch, name):
    monkeypatch.setattr(limits, "ARCHIVE_ANSWER_BYTES", 4 * limits.MIB)
    files = {f"ada_1_1{n}_{n}.{name}": b" " * limits.MIB for n in range(5)}
    *_, bo = read(tmp_path, {"all.zip": zipped(files | {"bo_2_20_hw.json": BO})}, "all.zip")
    assert bo.named == ("Bo Sample",)


@pytest.mark.parametrize("kind", [tarfile.XHDTYPE, tarfile.GNUTYPE_LONGNAME])
@pytest.mark.parametrize(("size", "message"), [(2**32, "too large"), (-512, "not a sound")])
def test_a_tar_header_is_not_read_past_the_limit(tmp_path, kind, size, message):
    header = tarfile.TarInfo("x")
    header.type, header.size = kind, size
    [submission] = read(tmp_path, {"a.tgz": gzip.compress(header.tobuf(tarfile.GNU_FORMAT) + bytes(2048))})
    assert submission.unreadable and message in notes(submission)


@pytest.mark.parametrize("depth", [600, 5_000])
def test_a_students_file_named_like_a_platforms_record_stops_nothing(tmp_path, depth):
    nested = "a: " + "[a, " * depth + "]" * depth
    ada, bo = read(tmp_path, {"ada/submission_metadata.yml": nested, "bo/hw.json": BO})
    assert ada.unreadable and bo.named == ("Bo Sample",)
