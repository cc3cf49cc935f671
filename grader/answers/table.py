"""Answers with an entry for each node, or for each node and field."""

import re
from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from fractions import Fraction
from typing import Any

from grader.answers.cell import Cell, flattened, is_by_cases, read_cases
from grader.answers.parts import Parts
from grader.answers.quantity import Quantity
from grader.answers.scope import Scope
from grader.answers.shape import Comparison, Json, Path, Remark, Shape, Slip, as_text, is_left_blank, pairs_in, word_of
from grader.errors import Unreadable
from grader.exact.cases import Case, Cases, always
from grader.exact.tokens import plain
from grader.games.tree import Tree
from grader.prose import listing, quoted

Entries = dict[Path, Cases]  # a key's come in the order in which they are worked out

NOTHING = always(None)
ZERO = always((0,))
_LEFT_OUT = ("?", "-", "--", "pruned", "n/a", "not visited")
_FIELD_NAMES = {"v": "value", "α": "alpha", "β": "beta", "α_in": "alpha_in", "β_in": "beta_in", "wins": "total"}
FIELDS = ("value", "alpha", "beta", "alpha_in", "beta_in", "utility", "total", "visits")
_HEADED = re.compile(rf" ?(?:{'|'.join([*FIELDS, *_FIELD_NAMES])}) ?[=:]", re.IGNORECASE)


class Entered(Shape):
    """Entries under paths, each compared as a cell. They weigh the same, and so does each one too many."""

    scope: Scope
    names_nodes = True

    @abstractmethod
    def cell(self, path: Path) -> Cell: ...

    @abstractmethod
    def entries(self, raw: Json, parts: Parts) -> Iterator[tuple[Path, Json]]:
        """Each entry as it was written. A row that cannot be read is left out, and noted in `parts`."""

    @abstractmethod
    def subject(self, path: Path) -> str: ...

    @abstractmethod
    def node(self, path: Path) -> str | None: ...

    def is_blank(self, raw: Json) -> bool:
        return is_left_out(raw) if isinstance(raw, dict | list) else super().is_blank(raw)

    def read(self, raw: Json) -> Entries:
        parts = Parts()
        if is_by_cases(raw):
            cases = read_cases(raw, self.scope, lambda table: parts.read(self.read, table))
            paths = dict.fromkeys(path for _, table in cases for path in table or ())
            by_path = {path: tuple(Case(when, (table or {}).get(path)) for when, table in cases) for path in paths}
            return parts.whole({path: flattened(nested) for path, nested in by_path.items()})
        answer: dict[Path, Cases | None] = {}
        for path, entry in self.entries(raw, parts):
            if is_left_out(entry):
                continue
            if path in answer:
                parts.faults.append(f"there are two entries for {self.subject(path)}")
                answer[path] = None
            else:
                answer[path] = parts.read(self.cell(path).read, entry, f"for {self.subject(path)}, ")
        return parts.whole({path: cases for path, cases in answer.items() if cases is not None})

    def compare(self, key: Entries, answer: Entries) -> Comparison:
        shares, slips = {}, []
        for path, comparison in self._comparisons(key, answer):
            shares[path] = comparison.share
            slips += [slip._replace(path=path) for slip in comparison.slips]
        return Comparison(mean_share(shares) if slips else Fraction(1), tuple(slips), shares)

    def matches_whole(self, key: Entries, answer: Entries) -> bool:
        return all(comparison.right for _, comparison in self._comparisons(key, answer))

    def _comparisons(self, key: Entries, answer: Entries) -> Iterator[tuple[Path, Comparison]]:
        for path, cases in key.items():
            yield path, self.cell(path).compare(cases, answer.get(path, NOTHING))
        for path, cases in answer.items():
            # To say that a node outside the search tree has no visits is only the truth.
            if path not in key and not (path[-1] in ("visits", "total") and cases == ZERO):
                yield path, self.cell(path).compare(NOTHING, cases)

    def remark(self, slip: Slip) -> Remark:
        return self.cell(slip.path).remark(slip, self.subject(slip.path))._replace(node=self.node(slip.path))


def mean_share(shares: Mapping[Path, Fraction]) -> Fraction:
    whole = sum(share == 1 for share in shares.values())
    return Fraction(whole + sum(share for share in shares.values() if share and share != 1), len(shares))


def is_left_out(entry: Json) -> bool:
    return is_left_blank(entry, _LEFT_OUT)


class Table(Entered):
    """`rows` has the cell of each node that is asked about; other nodes of the tree are passed over."""

    def __init__(self, scope: Scope, tree: Tree, rows: Mapping[str, Cell], columns: Sequence[str] = ()) -> None:
        self.scope = scope
        self.tree = tree
        self.rows = rows
        self.columns = tuple(columns)
        self.column_cells: Mapping[str, Cell] = {}  # for a column whose entries are not like the rest of their rows
        self._offered = [] if tree.is_secret else list(rows)
        first = next(iter(rows))
        entry = "{" + ", ".join(f'"{column}": ...' for column in columns) + "}" if columns else "..."
        example = first if self._offered else "NAME"
        self.wanted = f'an entry for each node, as {{"{example}": {entry}}}, where ... is {rows[first].wanted}'

    def cell(self, path: Path) -> Cell:
        if len(path) > 1 and path[1] in self.column_cells:
            return self.column_cells[path[1]]
        return self.rows.get(path[0]) or next(iter(self.rows.values()))  # a misconception's key may hold other nodes

    def subject(self, path: Path) -> str:
        if not self.columns:
            return str(path[0])
        return f"{path[1]} at {path[0]}" if path[1].startswith(("alpha", "beta")) else f"the {path[1]} of {path[0]}"

    def node(self, path: Path) -> str:
        return str(path[0])

    def for_students(self) -> "Table":
        table = copy(self)
        table.scope = self.scope.for_students()
        cells = {cell: cell.for_students() for cell in {*self.rows.values(), *self.column_cells.values()}}
        table.rows = {name: cells[cell] for name, cell in self.rows.items()}
        table.column_cells = {column: cells[cell] for column, cell in self.column_cells.items()}
        return table

    def entries(self, raw: Json, parts: Parts) -> Iterator[tuple[Path, Json]]:
        for labelled_row in pairs_in(raw, "a table by node is wanted"):
            yield from parts.read(self._row, labelled_row) or ()

    def _row(self, labelled_row: tuple[str, Json]) -> list[tuple[Path, Json]]:
        label, row = labelled_row
        if is_left_out(row) or (name := self.tree.require(plain(str(label))).name) not in self.rows:
            return []
        if not self.columns:
            return [((name,), row)]
        parts, entries = Parts(), []
        for heading, entry in self._fields(row, f"the entry for {name} needs {listing(self.columns)}"):
            field = heading if heading in FIELDS else _FIELD_NAMES.get(word_of(heading), word_of(heading))
            if field in self.columns:
                entries.append(((name, field), entry))
            elif field not in FIELDS:
                parts.faults.append(f"{quoted(heading)} is not a field; {name} needs {listing(self.columns)}")
        return parts.whole(entries)

    def _fields(self, row: Json, otherwise: str) -> list[tuple[str, Json]]:
        """Each entry of a row under its heading: the one that the student wrote, or else that of its column."""
        if isinstance(row, dict):
            return list(row.items())
        if isinstance(row, str) and self.columns == ("total", "visits") and "/" in row and not _HEADED.match(row):
            row = row.rsplit("/", 1)
        cells = row if isinstance(row, list) else [row]
        if all(isinstance(cell, str) and _HEADED.match(cell) for cell in cells):
            return pairs_in(", ".join(cells), otherwise)
        if len(cells) != len(self.columns):
            raise Unreadable(otherwise)
        return list(zip(self.columns, cells, strict=True))

    def write(self, key: Entries) -> Json:
        written: dict[str, Json] = {}
        for (name, *field), cases in key.items():
            entry = self.cell((name, *field)).write(cases)
            written[name] = {**written.get(name, {}), field[0]: entry} if field else entry
        return {name: written[name] for name in self.rows if name in written}

    def show(self, key: Entries) -> str:
        if self.columns:
            return "; ".join(f"{name} ({_fields_text(row)})" for name, row in self.write(key).items())
        return super().show(key)

    def blank(self) -> Json:
        return {name: dict.fromkeys(self.columns) or None for name in self._offered}

    def schema(self) -> dict[str, Any]:
        return {"type": ["object", "string", "null"], "properties": dict.fromkeys(self._offered, super().schema())}


def _fields_text(row: dict[str, Json]) -> str:
    return ", ".join(f"{field} {as_text(entry)}" for field, entry in row.items())


def number_table(scope: Scope, tree: Tree, names: Sequence[str], columns: Sequence[str] = ()) -> Table:
    return Table(scope, tree, dict.fromkeys(names, Quantity(scope)), columns)
