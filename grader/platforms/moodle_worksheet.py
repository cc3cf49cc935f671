"""Moodle's grading worksheet. Its words are in the site's language, so its columns are known by their shape.

In order: a word and the participant's number; the name and other fields, unless marking is blind; the status; the
group; the grade; its maximum; whether it can be changed; when the work last changed; when the grade did; the comment.
"""

import re
from dataclasses import replace
from functools import cached_property

from grader.submissions.roster import Roster, columns_by_heading, roster_of
from grader.submissions.spreadsheets import Spreadsheet, heading

_PARTICIPANT = re.compile(r"([^\W\d]\D*?)\s*\d+")
_MAXIMUM = re.compile(r"[\d., ]*\d(?:[.,٫]\d+)?")
_DATE = re.compile(r"\D*(?:\d+\D+){2,7}\d+\D*")
_DURATION = re.compile(r"\D*(?:\d{1,3}\D+){1,2}")
_ID_HEADINGS = ("identifier", "identifiant", "identificador", "identificativo")
_GRADE_HEADINGS = ("grade", "bewertung", "note", "calificación")
_STATUS_HEADINGS = ("status", "statut", "stato", "estado", "estat", "stav", "durum", "статус", "状态", "ステータス")
_MOST_STATUSES = 4  # none, draft, submitted, reopened
_BETWEEN_PARTS = " - "
_NEVER = "-"


class GradingWorksheet:
    def __init__(self, table: Spreadsheet) -> None:
        self.table = table
        self.headings = [heading(cell) for cell in table.header]
        self.rows = [row for _, row in table.body()]

    def column(self, at: int) -> list[str]:
        return [row[at].strip() for row in self.rows]

    @cached_property
    def maximum(self) -> int | None:
        """The last column that holds one number throughout, as the grades before it may all be the same too."""
        last_date = max(filter(self._has_dates, range(2, len(self.headings))), default=len(self.headings))
        return next((at for at in reversed(range(2, last_date)) if self._is_constant(at)), None)

    @cached_property
    def grade(self) -> int | None:
        known = next((at for at, each in enumerate(self.headings) if each in _GRADE_HEADINGS), None)
        return known or (self.maximum and self.maximum - 1)

    @cached_property
    def dates(self) -> list[int]:
        """After the grade: when the work last changed, and when the grade did."""
        return [at for at in range((self.grade or 0) + 1, len(self.headings)) if self._has_dates(at)]

    @property
    def columns_before_comments(self) -> int:
        return max(self.grade or len(self.headings), self.maximum or 0, *self.dates) + 1

    @cached_property
    def status(self) -> int | None:
        """Of the columns with few different entries, one that tells those who handed in nothing from the others."""
        before_grade = range(1, self.grade or 0)
        if known := next((at for at in before_grade if self.headings[at] in _STATUS_HEADINGS), None):
            return known
        if not self.dates:
            return None
        fits = [at for at in before_grade if self._may_be_status(at)]
        return max(fits, key=lambda at: (self._shows_who_is_absent(at), not self._is_all_different(at)), default=None)

    def roster(self, name: str) -> Roster:
        columns = columns_by_heading(self.table.header[: self.grade], without=[0]) | self._columns_by_shape()
        # A marker's or a department's column must not name the students.
        roster = roster_of(
            replace(self.table, rows=[row[: self.grade] for row in self.table.rows]), name, "Moodle", id=0, **columns
        )
        overdue = {part for row in self.rows if not self._has_work(row) for part in self._remarks(row)}
        for index, [person] in roster.rows.items():
            person.anonymous = not columns.keys() - {"group"}
            if self.status and self._has_work(row := self.table.row(index)):
                person.late = any(_says_late(part) for part in self._remarks(row) if part not in overdue)
        return replace(roster, table=self.table)

    def _columns_by_shape(self) -> dict[str, int]:
        if not self.status:
            return {}
        columns = {"name": 1} if self.status > 1 else {}
        for at in range(2, self.status):
            if all("@" in cell for cell in self.column(at)):
                columns["email"] = at
        groups = (at for at in range(self.status + 1, self.grade or 0) if not self._has_dates(at))
        if (at := next(groups, 0)) and all(self.column(at)) and self.headings[at] != "marker":
            columns["group"] = at
        return columns

    def _has_work(self, row: list[str]) -> bool:
        return len(self.dates) < 2 or row[self.dates[0]].strip() != _NEVER

    def _remarks(self, row: list[str]) -> list[str]:
        """What follows the status itself: lateness, an extension, that it is graded."""
        return row[self.status].split(_BETWEEN_PARTS)[1:] if self.status else []

    def _statuses(self, at: int) -> list[str]:
        return [cell.partition(_BETWEEN_PARTS)[0] for cell in self.column(at)]

    def _may_be_status(self, at: int) -> bool:
        found = set(self._statuses(at))
        return len(found) <= _MOST_STATUSES and all(each and not re.search(r"[@\d]", each) for each in found)

    def _shows_who_is_absent(self, at: int) -> bool:
        found = list(zip(self._statuses(at), map(self._has_work, self.rows), strict=True))
        absent, present = ({status for status, has_work in found if has_work is each} for each in (False, True))
        return not absent & present

    def _is_all_different(self, at: int) -> bool:
        return len(set(self._statuses(at))) == len(self.rows)

    def _is_constant(self, at: int) -> bool:
        cells = set(self.column(at))
        return len(cells) == 1 and all(len(cell) < 20 and _MAXIMUM.fullmatch(cell) for cell in cells)

    def _has_dates(self, at: int) -> bool:
        return all(cell == _NEVER or (len(cell) < 80 and _DATE.fullmatch(cell)) for cell in self.column(at))


def worksheet_in(table: Spreadsheet) -> GradingWorksheet | None:
    first = next(table.body(), None)
    if not first or len(first[1][0]) > 80 or not _PARTICIPANT.fullmatch(first[1][0].strip()):
        return None
    worksheet = GradingWorksheet(table)
    words = {len(cell) <= 80 and (match := _PARTICIPANT.fullmatch(cell)) and match[1] for cell in worksheet.column(0)}
    has_known_words = worksheet.headings[0] in _ID_HEADINGS or "bestwertung" in worksheet.headings
    has_its_shape = worksheet.maximum is not None and bool(worksheet.dates)
    return worksheet if len(words) == 1 and all(words) and (has_known_words or has_its_shape) else None


def _says_late(remark: str) -> bool:
    """In every language it gives a length of time. An extension gives a date, and "overdue by:" has a colon."""
    return len(remark) < 80 and not re.search("[:：]", remark) and bool(_DURATION.fullmatch(f"{remark} "))
