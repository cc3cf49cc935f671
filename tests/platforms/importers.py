"""Small models of what each platform does with an upload. They share no code with the product.

Each holds its gradebook as {(student, column): cell}, writes the export that a TA would get, and takes an upload.
"""

import csv
import io
import re
import zipfile
from typing import NamedTuple

from tests.packing import zipped

DATE = "Saturday, 29 March 2031, 3:27 PM"


class Student(NamedTuple):
    id: int
    first: str
    last: str

    @property
    def name(self):
        return f"{self.first} {self.last}"

    @property
    def login(self):
        return self.first.lower()


def as_csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def rows_in(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def entries(data):
    archive = zipfile.ZipFile(io.BytesIO(data))
    return {name: archive.read(name) for name in archive.namelist()}


class Site:
    """`held` has the score that each student has before the upload."""

    excused = "EX"

    def __init__(self, students, held, maximum=6):
        self.students, self.maximum = students, maximum
        self.cells = {(each, "score"): held.get(each, "") for each in students}
        self.cells |= {(each, "comment"): f"<p>Well done,</p><p>{each.first}</p>" for each in students}
        self.cells |= {(each, "other"): "1.50" for each in students}
        self.pages = {}

    def student(self, id):
        return next(each for each in self.students if str(each.id) == id or each.login == id.lstrip("#"))

    def set(self, student, column, cell):
        """Scores are compared as numbers."""
        old = self.cells[student, column]
        if not (re.fullmatch(r"[\d.]+", old) and re.fullmatch(r"[\d.]+", cell) and float(old) == float(cell)):
            self.cells[student, column] = cell

    def take(self, files):
        """All that is in upload/, scores first."""
        for name in sorted(files, key=lambda name: name.endswith(".zip")):
            (self.take_zip if name.endswith(".zip") else self.take_csv)(files[name])


class Canvas(Site):
    def download(self, work):
        return {f"{s.last}{s.first}_{s.id}_9{s.id}_hw.json".lower(): data for s, data in work.items()}

    def export(self):
        rows = (
            [f"{s.last}, {s.first}", s.id, "A", self.cells[s, "other"], self.cells[s, "score"]] for s in self.students
        )
        header = ["Student", "ID", "Section", "Quiz (4)", "Sheet 12 (5)"]
        return as_csv([header, ["    Points Possible", "", "", "2.00", f"{self.maximum:.2f}"], *rows])

    def take_csv(self, data):
        header, *rows = rows_in(data)
        assert header[:3] == ["Student", "ID", "Section"]
        for row in rows:
            for title, cell in zip(header[3:], row[3:], strict=True):
                column = "score" if title.startswith("Sheet 12") else "other"
                if "Points Possible" not in row[0]:
                    self.set(self.student(row[1]), column, cell)  # a blank erases
                elif column == "score":
                    self.maximum = float(cell)

    def take_zip(self, data):
        for name, page in entries(data).items():
            user, attachment = [part for part in name.split("_") if part.isdigit()][:2]
            if attachment == f"9{user}":
                self.pages[self.student(user)] = page


class Moodle(Site):
    """It has no word for excused. A teacher locks the grade."""

    excused = "0.00"

    def download(self, work):
        return {f"{s.name}_{s.id}_assignsubmission_file/hw.json": data for s, data in work.items()}

    def is_locked(self, student):
        return self.cells[student, "score"] == self.excused

    def export(self):
        header = ["Identifier", "Full name", "Status", "Grade", "Maximum Grade", "Grade can be changed"]
        rows = [[*header, "Last modified (submission)", "Last modified (grade)", "Feedback comments"]]
        for s in self.students:
            grade = [self.cells[s, "score"], f"{self.maximum:.2f}", "No" if self.is_locked(s) else "Yes"]
            comment = re.sub("<.*?>", " ", self.cells[s, "comment"])
            rows.append([f"Participant {s.id}", s.name, "Submitted", *grade, DATE, DATE if grade[0] else "-", comment])
        return b"\xef\xbb\xbf" + as_csv(rows)

    def take_csv(self, data):
        header, *rows = rows_in(data)
        for row in (dict(zip(header, row, strict=True)) for row in rows):
            student = self.student(row["Identifier"].removeprefix("Participant "))
            has_record = self.cells[student, "score"] or student in self.pages
            if self.is_locked(student) or (row["Last modified (grade)"] == "-" and has_record):
                continue
            if row["Grade"] and 0 <= float(row["Grade"]) <= self.maximum:
                self.set(student, "score", row["Grade"])
            if "Feedback comments" in row:
                self.set(student, "comment", row["Feedback comments"])

    def take_zip(self, data):
        for name, page in entries(data).items():
            if found := re.fullmatch(r"[^_/]+_(\d+)_assignsubmission_file_/[^/.~][^/]*", name):  # as before 4.1
                self.pages[self.student(found[1])] = page


class Ilias(Site):
    """With the status plugin. `other` is a student's status."""

    HEADER = "update,usr_id,login,lastname,firstname,status,mark,notice,comment,plagiarism,plag_comment"

    def download(self, work):
        files = {f"Multi_Feedback_Sheet_12_77/{s.last}_{s.first}_{s.login}_{s.id}/hw.json": work[s] for s in work}
        return files | {"status.csv": self.export(), "README.md": "# Multi-Feedback", "checksums.json": "{}"}

    def export(self):
        cells = ("other", "score", "other", "comment")
        rows = (
            [0, s.id, s.login, s.last, s.first, *(self.cells[s, each] for each in cells), "", ""] for s in self.students
        )
        return as_csv([self.HEADER.split(","), *rows])

    def take_csv(self, data):
        """It takes only a zip."""

    def take_zip(self, data):
        for name, content in entries(data).items():
            if name.endswith("/status.csv"):
                header, *rows = rows_in(content)
                assert ",".join(header) == self.HEADER
                for row in (row for row in rows if row[0] == "1"):
                    for column, at in (("other", 5), ("score", 6), ("comment", 8)):
                        self.set(self.student(row[1]), column, row[at])
            else:
                _, folder, _ = name.split("/")
                self.pages[self.student(folder.rpartition("_")[2])] = content


class Blackboard(Site):
    excused = "Exempt"

    def download(self, work):
        files = {}
        for s, data in work.items():
            attempt = f"Sheet 12_{s.login}_attempt_2031-03-29-12-05-00"
            files |= {f"{attempt}_hw.json": data, f"{attempt}.txt": f"Name: {s.name} ({s.login})\r\n"}
        return files

    def export(self):
        columns = ["Quiz [Total Pts: 2 Score] |4", f"Sheet 12 [Total Pts: {self.maximum} Score] |5"]
        rows = ([s.last, s.first, s.login, self.cells[s, "other"], self.cells[s, "score"]] for s in self.students)
        return as_csv([["Last Name", "First Name", "Username", *columns], *rows])

    def take_csv(self, data):
        header, *rows = rows_in(data)
        for row in rows:
            for title, cell in zip(header, row, strict=True):
                if column := {"4": "other", "5": "score"}.get(title.rpartition("|")[2]):
                    self.set(self.student(row[header.index("Username")]), column, cell)


class Brightspace(Site):
    excused = "Exempt"

    def download(self, work):
        return {f"{s.id}-77 - {s.name} - Mar 29, 2031 1205 PM - hw.json": data for s, data in work.items()}

    def export(self):
        columns = ["Quiz Points Grade", f"Sheet 12 Points Grade <Numeric MaxPoints:{self.maximum}>"]
        rows = (
            [f"#{s.login}", s.last, s.first, self.cells[s, "other"], self.cells[s, "score"], "#"] for s in self.students
        )
        return as_csv([["Username", "Last Name", "First Name", *columns, "End-of-Line Indicator"], *rows])

    def take_csv(self, data):
        header, *rows = rows_in(data)
        assert header[-1] == "End-of-Line Indicator" and all(row[-1] == "#" for row in rows)
        for row in rows:
            for title, cell in zip(header, row, strict=True):
                if " Points Grade" in title:
                    column = "score" if title.startswith("Sheet 12") else "other"
                    self.set(self.student(row[header.index("Username")]), column, cell)


def packed(site, work):
    return {"download.zip": zipped(site.download(work))}
