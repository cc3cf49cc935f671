"""Moodle. Its download has paths such as `Jane Doe_1234_assignsubmission_file/hw.json`, and its older forms."""

import re
from collections import defaultdict
from collections.abc import Sequence

from grader.platforms.moodle_worksheet import GradingWorksheet, worksheet_in
from grader.platforms.platform import Cells, FeedbackZip, Page, Platform, Scores
from grader.submissions.files import File, unpacked
from grader.submissions.names import share_a_word, squashed
from grader.submissions.people import Person
from grader.submissions.roster import Roster
from grader.submissions.spreadsheets import Row, Spreadsheet, as_text_cell, heading
from grader.submissions.uploads import Download, Owner, Place, common_start

_PATH = re.compile(r"(?:^|/)(?P<name>[^/_]+)_(?:(?P<id>\d*)_)?assignsubmission_[a-z]+(?:_?/|_)(?P<file>.+)")
_GROUP_WORD = re.compile(r"\b(group|team|gruppe|groupe|grupo|équipe)", re.IGNORECASE)
_PARTICIPANT_WORD = re.compile("Partic|Partecip|Teilnehmer|Deelnemer|Deltag|Deltak|Uczestnik|Участник|参加者|参与者")
_MAXIMUM_HEADINGS = ("maximumgrade", "bestwertung", "notemaximale", "calificaciónmáxima")
_NO = ("no", "nein", "non", "não", "nee", "nej", "nei", "nie", "ne", "ei", "hayır", "нет", "いいえ", "否", "아니오")

Key = tuple[str, str]  # name and id


class Moodle(Platform):
    name = "Moodle"
    skips_scores_over_maximum = True
    title_decoration = re.compile(r"^Assignment: | \(Real\)$")
    export_name = "the assignment's grading worksheet"
    import_step = (
        "In Moodle, open the assignment's submissions, choose Upload grading worksheet, and upload {}. Do this first. "
        'If feedback went up before, or a grading page was opened, tick "Allow updating records that have been '
        'modified more recently", or Moodle skips those students.'
    )

    def read(self, download: File) -> Download:
        handed_in: dict[Key, list[tuple[File, str]]] = defaultdict(list)
        for file in download.members:
            if "assignsubmission" in file.path and (match := _PATH.search(file.path)):
                handed_in[match["name"], match["id"] or ""].append((file, match["file"]))
        folders = {key: [file for file, _ in named] for key, named in handed_in.items()}
        owners = _owners(folders)
        _doubt_ids(owners, folders)
        places = [(file, Place(owners[key], name)) for key, named in handed_in.items() for file, name in named]
        return Download(places, not_groups=[name for name, id in handed_in if not id])

    def read_export(self, table: Spreadsheet, name: str) -> Roster | None:
        worksheet = worksheet_in(table)
        return worksheet.roster(name) if worksheet else None

    def score_column(self, table: Spreadsheet) -> int | None:
        return GradingWorksheet(table).grade

    def maximum(self, table: Spreadsheet, column: int) -> str:
        if (worksheet := worksheet_in(table)) and column == worksheet.grade and worksheet.maximum:
            return worksheet.column(worksheet.maximum)[0]
        stated = (at for at, cell in enumerate(table.header) if heading(cell) in _MAXIMUM_HEADINGS)
        return next((row[at] for at in stated for _, row in table.body()), "")

    def is_closed(self, table: Spreadsheet, row: Row, column: int) -> bool:
        """After the maximum comes "Grade can be changed", or first the state of the marking."""
        return any(cell.casefold() in _NO for cell in row[column + 2 : column + 4])

    def filled(self, table: Spreadsheet, cells: Cells) -> bytes:
        """Moodle would import the comments as it exports them: without their layout."""
        return table.edited(cells, columns=GradingWorksheet(table).columns_before_comments)

    def import_rows(self, scores: Scores, title: str) -> list[Row]:
        rows = ([f"Participant {person.id}", as_text_cell(person.name), score, "-"] for person, score in scores)
        return [["Identifier", "Full name", "Grade", "Last modified (grade)"], *rows]

    def feedback_zip(self, pages: Sequence[Page], filled_export: bytes | None) -> FeedbackZip:
        by_group = any(page.owner.team for page in pages)  # then Moodle may take any number for a group's
        folders: list[tuple[str, Page]] = []
        reached: set[Person] = set()
        for page in pages:
            if page.is_the_owners and page.owner.id:
                folders += ((folder, page) for folder in page.owner.folders)
                reached.update(page.owner.members or page.people)
            if by_group:
                continue
            for partner in page.people:
                if partner not in reached and self.has_id(partner):
                    folders.append((_folder(re.sub(r"[\W_]+", " ", partner.name), partner.id), page))
                    reached.add(partner)
        # Before 4.1, Moodle needs the underscore after the folder's name.
        files = ((f"{folder}_/{page.file_name}", page.html()) for folder, page in folders)
        step = "After the grades, choose Upload multiple feedback files in a zip, and upload {}."
        return FeedbackZip(files, reached, step)


def _owners(handed_in: dict[Key, list[File]]) -> dict[Key, Owner]:
    blind = _is_blind(handed_in)
    if teams := _old_groups(handed_in):
        return {key: teams.get(key) or _student(*key, blind=False) for key in handed_in}
    # A group's number looks like a participant's, and taking one for the other would credit a stranger.
    if not blind and 2 * sum(_seems_a_group(*key, files) for key, files in handed_in.items()) > len(handed_in):
        return {(name, id): Owner("Moodle", id, name, [], True, [_folder(name, id)]) for name, id in handed_in}
    return {
        (name, id): _student(name, id, blind=blind) if id else Owner("Moodle", id, name, []) for name, id in handed_in
    }


def _doubt_ids(owners: dict[Key, Owner], handed_in: dict[Key, list[File]]) -> None:
    """A group can have any name. The numbers are participants' only if most folders are named as in their files."""
    borne_out = sum(_is_named_in(files, owners[key]) for key, files in handed_in.items())
    by_student = 2 * borne_out > len(handed_in) and all(id for _, id in handed_in)
    for key, files in handed_in.items():
        doubtful = not by_student or (not owners[key].team and _seems_a_group(*key, files))
        for person in owners[key].members:
            person.may_be_group = doubtful and not person.alias


def _is_named_in(files: list[File], owner: Owner) -> bool:
    return any(squashed(student) & squashed(person.name) for student in _named(files) for person in owner.members)


def _named(files: list[File]) -> set[str]:
    return {student for _, file in unpacked(files) if file.sheet for student in file.sheet.students}


def _is_blind(handed_in: dict[Key, list[File]]) -> bool:
    """Then every folder has the site's word for "Participant" in place of a name, in whatever language."""
    names = {name for name, _ in handed_in}
    if len(names) != 1 or not all(id for _, id in handed_in):
        return False
    name, students = names.pop(), [student for files in handed_in.values() for student in _named(files)]
    if any(share_a_word(name, student) for student in students) or _GROUP_WORD.search(name):
        return False
    return len(handed_in) > 1 or bool(_PARTICIPANT_WORD.match(name))


def _folder(name: str, id: str) -> str:
    return f"{name}_{id}_assignsubmission_file"


def _student(name: str, id: str, *, blind: bool) -> Owner:
    person = Person(f"{name} {id}" if blind else name, "Moodle", id, alias=blind, anonymous=blind)
    return Owner("Moodle", id, name, [person], folders=[_folder(name, id)])


def _seems_a_group(name: str, id: str, files: list[File]) -> bool:
    named = _named(files)
    if not id or _GROUP_WORD.search(name):
        return True
    return len(named) > 1 and not any(share_a_word(name, student) for student in named)


def _old_groups(handed_in: dict[Key, list[File]]) -> dict[Key, Owner]:
    """Older versions give each member a copy of the group's files, under `Group-Jane Doe`."""
    if not all("-" in name and id for name, id in handed_in):
        return {}
    copies: dict[object, list[Key]] = defaultdict(list)
    for (name, id), files in handed_in.items():
        content = tuple(file.sheet.digest if file.sheet else file.size for _, file in unpacked(files))
        copies[name.partition("-")[0], content].append((name, id))
    has_full_names = any(" " in name.partition("-")[2] for name, _ in handed_in)  # unlike "Team-7"
    if not (has_full_names and any(len(keys) > 1 or _GROUP_WORD.search(keys[0][0]) for keys in copies.values())):
        return {}
    owners: dict[Key, Owner] = {}
    for keys in copies.values():
        owners |= dict.fromkeys(keys, _old_group(keys))
    return owners


def _old_group(keys: list[Key]) -> Owner:
    names = [name for name, _ in keys]
    group = common_start(names, "-") if len(keys) > 1 else names[0].partition("-")[0]
    members = [Person(name[len(group) + 1 :], "Moodle", id) for name, id in keys]
    return Owner("Moodle", min(id for _, id in keys), group, members, True, [_folder(*key) for key in keys])
