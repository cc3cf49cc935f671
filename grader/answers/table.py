"""Answers with an entry for each node, or for each node and field."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from grader.answers.cell import Cell, flattened, is_by_cases, read_cases
from grader.answers.meaning import meaning
from grader.answers.quantity import Quantity
from grader.answers.scope import Scope
from grader.answers.shape import Comparison, Json, Path, Remark, Shape, Slip, as_text, is_blank, pairs_in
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


class Entered(Shape):
    """Entries under paths, each compared as a cell. They weigh the same, and so does each one too many."""

    scope: Scope

    @abstractmethod
    def cell(self, path: Path) -> Cell: ...

    @abstractmethod
    def entries(self, raw: Json) -> Iterator[tuple[Path, Json]]: ...

    @abstractmethod
    def subject(self, path: Path) -> str: ...

    @abstractmethod
    def node(self, path: Path) -> str | None: ...

    def read(self, raw: Json) -> Entries:
        if is_by_cases(raw):
            cases = read_cases(raw, self.scope, self.read)
            paths = dict.fromkeys(path for _, table in cases for path in table or ())
            return {
                path: flattened(tuple(Case(when, (table or {}).get(path)) for when, table in cases)) for path in paths
            }
        answer: Entries = {}
        for path, entry in self.entries(raw):
            if is_left_out(entry):
                continue
            if path in answer:
                raise Unreadable(f"there are two entries for {self.subject(path)}")
            try:
                answer[path] = self.cell(path).read(entry)
            except Unreadable as error:
                raise Unreadable(f"for {self.subject(path)}, {error}") from error
        return answer

    def compare(self, key: Entries, answer: Entries) -> Comparison:
        shares, slips = {}, []
        for path, comparison in self._comparisons(key, answer):
            shares[path] = comparison.share
            slips += [slip._replace(path=path) for slip in comparison.slips]
        if slips and has_one_value(answer, len(key)):
            shares = dict.fromkeys(shares, Fraction(0))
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


def has_one_value(answer: Entries, wanted: int) -> bool:
    """Or one row, copied to every node."""
    fields = {path: path[-1] if len(path) > 1 else None for path in answer}
    columns = len(set(fields.values()))
    firsts: dict[Any, Any] = {}
    senses = ((fields[path], meaning(cases)) for path, cases in answer.items())
    is_filled = len(answer) > max(columns, wanted // 2)
    return is_filled and all(firsts.setdefault(field, sense) == sense for field, sense in senses)


def is_left_out(entry: Json) -> bool:
    return is_blank(entry) or (isinstance(entry, str) and len(entry) < 20 and plain(entry).lower() in _LEFT_OUT)


class Table(Entered):
    """`rows` has the cell of each node that is asked about; other nodes of the tree are passed over."""

    def __init__(self, scope: Scope, tree: Tree, rows: Mapping[str, Cell], columns: Sequence[str] = ()) -> None:
        self.scope = scope
        self.tree = tree
        self.rows = rows
        self.columns = tuple(columns)
        self._offered = [] if tree.is_secret else list(rows)
        first = next(iter(rows))
        entry = "{" + ", ".join(f'"{column}": ...' for column in columns) + "}" if columns else "..."
        example = first if self._offered else "NAME"
        self.wanted = f'an entry for each node, as {{"{example}": {entry}}}, where ... is {rows[first].wanted}'

    def cell(self, path: Path) -> Cell:
        return self.rows.get(path[0]) or next(iter(self.rows.values()))  # a misconception's key may hold other nodes

    def subject(self, path: Path) -> str:
        if not self.columns:
            return str(path[0])
        return f"{path[1]} at {path[0]}" if path[1].startswith(("alpha", "beta")) else f"the {path[1]} of {path[0]}"

    def node(self, path: Path) -> str:
        return str(path[0])

    def entries(self, raw: Json) -> Iterator[tuple[Path, Json]]:
        for label, row in pairs_in(raw, "a table by node is wanted"):
            if not is_left_out(row) and (name := self.tree.require(plain(str(label))).name) in self.rows:
                yield from (((name, *field), entry) for field, entry in self._fields(name, row))

    def _fields(self, name: str, row: Json) -> Iterator[tuple[Path, Json]]:
        if not self.columns:
            yield (), row
            return
        if isinstance(row, str) and self.columns == ("total", "visits") and "/" in row:
            row = row.rsplit("/", 1)
        if isinstance(row, list) and len(row) == len(self.columns):
            row = dict(zip(self.columns, row, strict=True))
        if not isinstance(row, dict):
            raise Unreadable(f"the entry for {name} needs {listing(self.columns)}")
        for label, entry in row.items():
            field = str(label).strip().lower()
            field = _FIELD_NAMES.get(field, field)
            if field in self.columns:
                yield (field,), entry
            elif field not in FIELDS:
                raise Unreadable(f"{quoted(label)} is not a field; the entry for {name} needs {listing(self.columns)}")

    def write(self, key: Entries) -> Json:
        written: dict[str, Json] = {}
        for (name, *field), cases in key.items():
            entry = self.rows[name].write(cases)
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
