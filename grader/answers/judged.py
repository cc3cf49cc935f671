"""Answers of which many are right. The student's own is run and judged."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from grader.answers.node_names import says_nothing
from grader.answers.quantity import write_expr
from grader.answers.scope import PLAIN_NUMBERS, Scope, Scoped
from grader.answers.shape import (
    RIGHT,
    Comparison,
    Json,
    Remark,
    Shape,
    Slip,
    is_left_blank,
    pairs_in,
    text_of,
    wrong,
)
from grader.answers.walks import Steps, Walk
from grader.errors import Unreadable
from grader.exact.cases import Cases
from grader.exact.names import Names
from grader.exact.numbers import is_infinite, tidy
from grader.exact.printer import show_point
from grader.exact.space import Point
from grader.exact.tokens import plain
from grader.games.tree import Node, Tree
from grader.prose import listing, quoted


class Judge(NamedTuple):
    """The key: one right answer, and a function that says what is wrong with another, if anything."""

    example: Any
    objection: Callable[[Any], Remark | None]


class Judged(Shape):
    def compare(self, key: Judge, answer: Any) -> Comparison:
        objection = key.objection(answer)
        return RIGHT if objection is None else wrong(Slip(answer, objection))

    def are_alike(self, first: Any, second: Any) -> bool:
        return bool(first == second)

    def remark(self, slip: Slip) -> Remark:
        remark: Remark = slip.wanted
        return remark


IMPOSSIBLE = "impossible"


class Assignment(Judged, Scoped):
    """Values for the variables. `aliases` has the variable that a leaf's name stands for."""

    def __init__(self, variables: Sequence[str], aliases: dict[str, str]) -> None:
        self.scope = PLAIN_NUMBERS
        self.variables = list(variables)
        self._meant = aliases | {name: name for name in variables}
        self._names = Names(self._meant)
        self.wanted = f'a number for each of {listing(variables)}, as {{"{variables[0]}": 1, ...}}; or "{IMPOSSIBLE}"'

    def read(self, raw: Json) -> Point | str:
        if isinstance(raw, str) and says_nothing(raw):
            return IMPOSSIBLE
        if len(self.variables) == 1 and not isinstance(raw, dict) and "=" not in text_of(raw):
            raw = {self.variables[0]: raw}
        pairs = [pair for pair in pairs_in(raw, "values by name are wanted") if not is_left_blank(pair[1])]
        point: Point = {}
        for typed, value in pairs:
            name = self._meant.get(self._names.find(plain(str(typed))) or "")
            if name is None or name in point:
                raise Unreadable(f"{name} has two values" if name else f"{quoted(typed)} is not a value to choose")
            point[name] = tidy(self.scope.number(value))
            if is_infinite(point[name]):
                raise Unreadable(f"{name} must be a finite number")
        return point

    def write(self, key: Judge) -> Json:
        return IMPOSSIBLE if key.example is None else {name: write_expr(key.example[name]) for name in self.variables}

    def show(self, key: Judge) -> str:
        return IMPOSSIBLE if key.example is None else f"for example {show_point(key.example)}"

    def blank(self) -> Json:
        return dict.fromkeys(self.variables)


class Ordering(Judged):
    """All leaves, in an order that reordering the children of nodes can give."""

    names_nodes = True

    def __init__(self, scope: Scope, tree: Tree, searched: Tree) -> None:
        self.searched = searched
        self._walk = _Leaves(scope, tree, searched)
        self.wanted = 'a list of all leaves, as ["L2", "L1", ...]'

    def read(self, raw: Json) -> Cases:
        return self._walk.read(raw)

    def write(self, key: Judge) -> Json:
        return self._walk.write(key.example)

    def show(self, key: Judge) -> str:
        return f"for example {super().show(key)}"


class _Leaves(Walk):
    def __init__(self, scope: Scope, tree: Tree, searched: Tree) -> None:
        super().__init__(scope, tree)
        self.searched = searched

    def read_one(self, raw: Json) -> Steps:
        steps: Steps = super().read_one(raw)
        leaves = [leaf.name for leaf in self.searched.leaves]
        if sorted(steps.names) != sorted(leaves):
            listed = set(steps.names)
            missing = [] if self.tree.is_secret else [name for name in leaves if name not in listed]
            raise Unreadable(
                "each leaf must be listed once" + (f", and it lacks {listing(missing)}" if missing else "")
            )
        if tuple(leaf.name for leaf in in_order(self.searched.root, steps).leaves()) != steps.names:
            raise Unreadable("it parts leaves that lie below one node; only the children of a node can change places")
        return steps


def in_order(root: Node, leaves: Steps) -> Node:
    places = {name: place for place, name in enumerate(leaves.names)}

    def place(node: Node) -> int:
        return places[node.name] if node.is_leaf else place(node.children[0])

    return root.reordered(lambda node: sorted(range(len(node.children)), key=lambda i: place(node.children[i])))
