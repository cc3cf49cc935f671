"""Write scores into the TA's own exported gradebook, and change no other byte."""

import re
from collections.abc import Mapping
from fractions import Fraction

from grader.errors import GraderError
from grader.exact.numbers import show_score
from grader.intake.roster import Roster
from grader.intake.tables import heading
from grader.prose import listing, quoted, suggestion

_GRADE = ("grade", "bewertung", "note", "calificación", "mark", "score", "points")
_MAXIMUM = ("maximumgrade", "bestwertung", "notemaximale", "calificaciónmáxima")
# What Canvas, Blackboard, Brightspace and Moodle put after an assignment's title.
_DECORATION = re.compile(r" \(\d+\)$| \[.*| Points Grade.*|^Assignment: | \(Real\)$")


def score_column(gradebook: Roster, column: str | None, title: str) -> int:
    """The column that the TA named, or else the only one that can be meant."""
    if not gradebook.table.delimiter:
        raise GraderError(f"{gradebook.name}: only a CSV file can be filled in; export the gradebook as CSV")
    header = gradebook.table.header
    titles = [heading(_DECORATION.sub("", cell.strip())) for cell in header]
    exact = [at for at, cell in enumerate(header) if cell.strip() == column]
    found = exact or [at for at, each in enumerate(titles) if each and each == heading(column or title)]
    if not found and column is None:
        found = [at for at, cell in enumerate(header) if heading(cell) in _GRADE]
    if len(found) == 1:
        if found[0] in gradebook.keys:
            fault = f"the column {quoted(header[found[0]])} says who each student is"
            raise GraderError(f"{gradebook.name}: {fault}; choose one for scores with --column")
        return found[0]
    fault = f"no single column is named {quoted(column or title)}{suggestion(column or title, header)}"
    raise GraderError(f"{gradebook.name}: {fault}; choose one with --column: {listing(map(quoted, header), 'or', 40)}")


def stated_maximum(gradebook: Roster, column: int) -> str:
    """The most that the platform expects in that column, where it says."""
    table = gradebook.table
    for at, cell in enumerate(table.header):
        if heading(cell) in _MAXIMUM:
            return table.rows[min(gradebook.people)][at]
    for _, row in table.body():
        if "Points Possible" in row[0]:
            return row[column]
    stated = re.search(r"(?:Total Pts: (?:up to )?|MaxPoints:)([\d.,]+)", table.header[column])
    return stated[1] if stated else ""


def filled(gradebook: Roster, column: int, scores: Mapping[int, Fraction]) -> bytes:
    """`scores` are by row. An ILIAS status file applies only the rows whose `update` is 1."""
    table = gradebook.table
    maximum = stated_maximum(gradebook, column)
    comma = "," in maximum or ("." not in maximum and table.delimiter == ";")
    records = list(table.records)
    for index, score in scores.items():
        cells = {column: show_score(score).replace(".", "," if comma else ".")}
        if heading(table.header[0]) == "update":
            cells[0] = "1"
        records[index] = _with_cells(records[index], cells, table.delimiter)
    return "".join(records).encode(table.encoding)


def _with_cells(record: str, cells: dict[int, str], delimiter: str) -> str:
    body = record.rstrip("\r\n")
    between = re.escape(delimiter)
    fields = re.findall(rf'((?: *"(?:[^"]|"")*")?[^{between}]*){between}', body + delimiter)
    fields += [""] * (max(cells) + 1 - len(fields))
    for at, text in cells.items():
        fields[at] = f'"{text}"' if delimiter in text or fields[at].startswith('"') else text
    return delimiter.join(fields) + record[len(body) :]
