"""A small set with a key known from the textbook, and a TA who works in `marks.csv`."""

import csv
import io

from grader.api.grading import grade
from tests.packing import sheet, write

PROBLEM = """\
title: Three replies
tree: {name: A, max: [{name: B, min: [3, 12, 8]}, {name: C, min: [2, 4, 6]}, {name: D, min: [14, 5, 2]}]}
algorithm: alphabeta
questions:
  value: {ask: value, points: 2}
  move: {ask: move}
  cut: {ask: pruned, credit: all}
  why: {ask: text, text: Why is the cut safe?, rubric: Mentions alpha and the bound at C, points: 2}
"""
RIGHT = {"value": 3, "move": "B", "cut": ["L5", "L6"]}  # 4 points; "why" has 2 more


def work(*students, **changes):
    return sheet(list(students), **RIGHT | changes)


def rows_of(path, encoding="utf-8-sig", delimiter=","):
    return list(csv.DictReader(io.StringIO(path.read_bytes().decode(encoding), newline=""), delimiter=delimiter))


class Classroom:
    def __init__(self, root):
        self.root, self.set, self.inbox, self.out = root, root / "set", root / "in", root / "out"
        write(self.set, {"replies.yaml": PROBLEM})
        self.settings("")

    def settings(self, text):
        write(self.set, {"set.yaml": f"title: Sheet 12\n{text}\n"})

    def edit_problem(self, old, new):
        path = self.set / "replies.yaml"
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))

    def grade(self, files=None, **options):
        write(self.inbox, files or {})
        for table in ("roster", "gradebook"):
            if isinstance(options.get(table), str | bytes):
                options[table] = write(self.root, {f"{table}.csv": options[table]}) / f"{table}.csv"
        return grade(self.set, self.inbox, out=self.out, **options)

    def marks(self):
        return rows_of(self.out / "marks.csv")

    def save(self, rows, encoding="utf-8-sig", delimiter=","):
        text = io.StringIO()
        columns = [*(self.out / "marks.csv").read_text("utf-8-sig").split("\n")[0].split(","), *rows[0]]
        writer = csv.DictWriter(text, list(dict.fromkeys(columns)), delimiter=delimiter)
        writer.writeheader()
        writer.writerows(rows)
        (self.out / "marks.csv").write_bytes(text.getvalue().encode(encoding, "replace"))

    def type(self, submission, question="", **cells):
        """Into the row that is there, or else into a new one."""
        rows = self.marks()
        found = [row for row in rows if (row["submission"], row["question"]) == (submission, question)]
        if not found:
            found = [{"submission": submission, "problem": question and "replies", "question": question}]
            rows += found
        found[0].update(cells)
        self.save(rows)

    def gradebook(self):
        return [(row["student"], row["status"], row["score"]) for row in rows_of(self.out / "gradebook.csv")]

    def written(self):
        return {str(path.relative_to(self.out)): path.read_bytes() for path in self.out.rglob("*") if path.is_file()}
