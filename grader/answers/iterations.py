"""A result and a table for each iteration of a search."""

from collections.abc import Iterator
from typing import Any

from grader.answers.cell import Cell
from grader.answers.parts import Parts
from grader.answers.quantity import Quantity
from grader.answers.shape import Json, Path
from grader.answers.table import Entered, Entries, Table, is_left_out
from grader.errors import Unreadable
from grader.prose import counted

LISTED_NODES = 200  # a template for a larger tree leaves it to the student to add the nodes


class Iterations(Entered):
    """Paths are (iteration, "result") and (iteration, node, field), counting from 1."""

    def __init__(self, table: Table, count: int) -> None:
        self.scope = table.scope
        self.table = table
        self.count = count
        self._number = Quantity(table.scope)
        fields = ", ".join(f'"{column}": ...' for column in table.columns)
        entry = f'{{"result": ..., "nodes": {{"{table.tree.root.name}": {{{fields}}}}}}}'
        self.wanted = f"a list with an entry for each iteration, as {entry}"

    def cell(self, path: Path) -> Cell:
        return self._number

    def subject(self, path: Path) -> str:
        if len(path) == 2:
            return f"the result of iteration {path[0]}"
        return f"the {path[2]} of {path[1]} after iteration {path[0]}"

    def node(self, path: Path) -> str | None:
        return path[1] if len(path) == 3 else None

    def for_students(self) -> "Iterations":
        return Iterations(self.table.for_students(), self.count)

    def entries(self, raw: Json, parts: Parts) -> Iterator[tuple[Path, Json]]:
        if not isinstance(raw, list):
            raise Unreadable(f"a list of {counted(self.count, 'iteration')} is wanted")
        if not all(map(is_left_out, raw[self.count :])):
            parts.faults.append(f"a list of {counted(self.count, 'iteration')} is wanted")
        for number, step in enumerate(raw[: self.count], 1):
            if is_left_out(step):
                continue
            if not isinstance(step, dict) or not set(step) <= {"result", "nodes"}:
                parts.faults.append(f'iteration {number} may hold only "result" and "nodes"')
                continue
            yield (number, "result"), step.get("result")
            rows = parts.read(lambda nodes: list(self.table.entries(nodes, parts)), step.get("nodes") or {})
            yield from (((number, *path), entry) for path, entry in rows or ())

    def write(self, key: Entries) -> Json:
        return [
            {"result": self._number.write(key[number, "result"]), "nodes": self.table.write(table)}
            for number, table in self._tables(key).items()
        ]

    def show(self, key: Entries) -> str:
        return "\n".join(
            f"{number}. result {self._number.show(key[number, 'result'])}: {self.table.show(table)}"
            for number, table in self._tables(key).items()
        )

    def _tables(self, key: Entries) -> dict[int, Entries]:
        tables: dict[int, Entries] = {number: {} for number in range(1, self.count + 1)}
        for path, cases in key.items():
            if len(path) == 3:
                tables[path[0]][path[1:]] = cases
        return tables

    def blank(self) -> Json:
        is_small = len(self.table.rows) <= LISTED_NODES
        return [{"result": None, "nodes": self.table.blank() if is_small else {}} for _ in range(self.count)]

    def schema(self) -> dict[str, Any]:
        step = {"result": self._number.schema(), "nodes": {"type": ["object", "null"]}}
        item = {"type": ["object", "null"], "properties": step, "additionalProperties": False}
        return {"type": ["array", "object", "string", "null"], "items": item, "maxItems": self.count}
