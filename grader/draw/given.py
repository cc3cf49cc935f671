"""A student's answer, written on the tree, with its first slip marked."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import count

from grader.answers.cell import is_by_cases
from grader.answers.iterations import Iterations
from grader.answers.node_names import named_nodes
from grader.answers.nodes import AROUND_LEAVES, Child, LeafSet
from grader.answers.parts import Parts
from grader.answers.positions import Drawn, Positions
from grader.answers.quantity import Quantity
from grader.answers.shape import Json, Path, as_text
from grader.answers.table import Table, is_left_out
from grader.answers.walks import Line, Walk
from grader.draw.markings import BARE, Markings, field_note
from grader.draw.outline import GAME_NODES, LEAF, Outline, Spot, is_secret, outline_of, position_rows
from grader.draw.picture import Picture, picture_of
from grader.errors import GraderError
from grader.exact.numbers import show_number
from grader.marking.mark import Mark
from grader.questions.problem import Problem
from grader.questions.task import Task

LONGEST_NOTE = 22
FEEDBACK_NODES = 200


class AnswerPictures:
    """For one problem. Unless `is_full`, nothing is shown that the sheet does not show."""

    def __init__(self, problem: Problem, is_full: bool) -> None:
        self.problem = problem
        is_shown = problem.tree and (is_full or not is_secret(problem))
        self._outline = outline_of(problem, solved=is_full, most=FEEDBACK_NODES) if is_shown else None

    def __call__(self, mark: Mark) -> Picture | None:
        """None unless the answer went wrong in a way that the tree can show."""
        task = self.problem.questions[mark.question]
        if mark.status not in ("wrong", "partial") or not task.question.needs_tree:
            return None
        if isinstance(task.shape, Positions):
            return _own_tree(task.shape, task.shape.read(mark.answer), task.key, mark.slip)
        if self._outline is None:
            return None
        try:
            markings = BARE if is_by_cases(mark.answer) else _written(task, mark)
        except GraderError:  # a row or a move that has cases of its own
            markings = BARE
        slip = mark.slip if mark.slip in self._outline.spots else None
        if markings is BARE and not slip:
            return None
        return picture_of(self._outline, markings._replace(slip=slip, caption=_caption(markings, slip)))


def _caption(markings: Markings, slip: str | None) -> str:
    return markings.caption + " The frame with ! is at the first slip." * bool(slip)


def _written(task: Task, mark: Mark) -> Markings:
    shape, raw = task.shape, mark.answer
    match shape:
        case LeafSet():
            cuts = frozenset(node.name for node in named_nodes(raw, shape.tree, AROUND_LEAVES))
            return Markings(cuts=cuts, caption="Bars cut off what you prune." if cuts else "You prune nothing.")
        case Child():
            return Markings(chosen=frozenset(shape.read_one(raw).names), caption="The thick edge is your move.")
        case Line():
            return Markings(chosen=frozenset(shape.read_one(raw).names), caption="The thick edges are your line.")
        case Walk():
            notes = {name: (f"#{place}",) for place, name in enumerate(shape.read_one(raw).names, 1)}
            return Markings(notes, caption="The numbers with # are your order.")
        case Table() if isinstance(next(iter(shape.rows.values())), Child):
            moves = (shape.cell(path).read_one(entry) for path, entry in shape.entries(raw, Parts()))
            return Markings(
                chosen=frozenset(move.names[0] for move in moves), caption="The thick edges are your moves."
            )
        case Table():
            return Markings(_notes(shape.entries(raw, Parts())), caption="Below the nodes is what you give.")
        case Iterations():
            number = int(told[1]) if (told := re.search(r"iteration (\d+)", mark.feedback)) else shape.count
            entries = (
                (path[1:], entry) for path, entry in shape.entries(raw, Parts()) if path[0] == number and len(path) == 3
            )
            return Markings(_notes(entries), caption=f"Below the nodes is what you give after iteration {number}.")
        case Quantity() if mark.slip and task.question.gives_values:
            return Markings(_notes([((mark.slip,), raw)]), caption=f"Below {mark.slip} is what you give.")
    return BARE


def _notes(entries: Iterable[tuple[Path, Json]]) -> dict[str, tuple[str, ...]]:
    notes: dict[str, tuple[str, ...]] = defaultdict(tuple)
    for (name, *field), entry in entries:
        if not is_left_out(entry):
            text = _short(as_text(entry))
            notes[name] += (field_note(field[0], text) if field else text,)
    return notes


def _short(text: str) -> str:
    return text if len(text) <= LONGEST_NOTE else text[: LONGEST_NOTE - 1] + "…"


def _own_tree(shape: Positions, drawn: Drawn, key: Drawn, slip: str | None) -> Picture | None:
    """The key only finds the slip: a node takes the name of the key's node at the same position."""
    if drawn.size() > GAME_NODES:
        return None
    spare = (f"#{number}" for number in count())

    def spot(node: Drawn, unmatched: list[Drawn]) -> Spot:
        twin = next((each for each in unmatched if each.identity == node.identity), None)
        unmatched[:] = [each for each in unmatched if each is not twin]
        below = list(twin.children) if twin else []
        children = tuple(spot(child, below) for child in node.children)
        utility = "" if node.utility is None or children else _short(show_number(node.utility))
        position = tuple(map(_short, position_rows(shape.game, node.position)))
        name = (twin and twin.name) or next(spare)
        return Spot(name, "" if children else LEAF, utility, position=position, children=children, is_named=False)

    outline = Outline(spot(drawn, [key]))
    slip = slip if slip in outline.spots else None
    return picture_of(outline, Markings(slip=slip, caption=_caption(Markings(caption="Your tree."), slip)))
