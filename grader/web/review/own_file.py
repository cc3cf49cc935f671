"""The file of marks that one TA's review page saves to. It is edited row by row, as a person would in a spreadsheet."""

from collections.abc import Iterable, Mapping

from grader.grading.marks_file import COLUMNS, MarkRow, read_marks
from grader.grading.marks_file_copies import RowId, row_id
from grader.reports.folder import Folder
from grader.reports.sheets import marks_cells
from grader.submissions.spreadsheets import Row, csv_bytes, heading
from grader.text import BYTE_ORDER_MARK


class OwnFile:
    """`in_use` has the row that each typed line of the file has become. Other lines and columns stay as they are."""

    def __init__(self, folder: Folder, name: str, in_use: Mapping[RowId, MarkRow | None]) -> None:
        self.folder, self.name, self.path = folder, name, folder.root / name
        self._saved = folder.read(name)
        read = read_marks(self._saved or b"", str(self.path))
        header = read.table.header if read.table else []
        header = header + [column for column in COLUMNS if heading(column) not in map(heading, header)]
        self._columns = [list(map(heading, header)).index(heading(column)) for column in COLUMNS]
        self._delimiter = read.delimiter
        self._cells: list[Row] = [header, *(read.table.row(at) for at in read.by_line if read.table)]
        self._records = list(map(self._record, self._cells))
        self._typed: dict[MarkRow, int] = {}
        self._blank: dict[tuple[str, str, str], int] = {}
        for line, row in enumerate(read.by_line.values(), 1):
            if not row.typed:
                self._blank[row.target] = line
            elif used := in_use.get(row_id(row)):
                self._typed[used] = line

    def __contains__(self, row: MarkRow) -> bool:
        return row in self._typed

    @property
    def was_changed_outside(self) -> bool:
        return self.folder.read(self.name) != self._saved

    def save(self, rows: Iterable[MarkRow]) -> None:
        """When this returns, the rows are on the disk. An emptied row keeps its line, which removes its mark."""
        for row in rows:
            line = self._typed.pop(row, None) or self._blank.pop(row.target, None) or self._new_line()
            cells = self._cells[line]
            cells += [""] * (len(self._cells[0]) - len(cells))
            for at, cell in zip(self._columns, marks_cells(row), strict=True):
                cells[at] = cell
            self._records[line] = self._record(cells)
            if row.typed:
                self._typed[row] = line
            else:
                self._blank[row.target] = line
        data = BYTE_ORDER_MARK.encode() + b"".join(self._records)
        self._saved = b"unknown"  # should the writing fail, all is read anew
        self.folder.replace(self.name, data, durable=True)
        self._saved = data

    def _new_line(self) -> int:
        self._cells.append([])
        self._records.append(b"")
        return len(self._cells) - 1

    def _record(self, cells: Row) -> bytes:
        return csv_bytes([cells], self._delimiter, "utf-8")
