"""A student's answer, written on the tree, with its first slip marked."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count

from grader.answers.answer_type import Path, as_text
from grader.answers.by_cases import is_by_cases
from grader.answers.parts import Parts
from grader.answers.quantity import Quantity
from grader.answers.table import Table, is_left_out
from grader.errors import GraderError
from grader.figures.figure import Figure
from grader.json_types import Json
from grader.problems.drawing import WrongWork
from grader.symbolic.numbers import show_number
from grader.topics.gametree.answers.iterations import Iterations
from grader.topics.gametree.answers.node_names import named_nodes
from grader.topics.gametree.answers.nodes import AROUND_LEAVES, Child, LeafSet
from grader.topics.gametree.answers.positions import Drawn, Positions
from grader.topics.gametree.answers.walks import Line, Walk
from grader.topics.gametree.drawing.markings import BARE, Markings, field_note
from grader.topics.gametree.drawing.outline import GAME_NODES, LEAF, Outline, Spot
from grader.topics.gametree.drawing.picture import figure_of
from grader.topics.gametree.questions.tree_question import TreeQuestion

LONGEST_NOTE = 22


def wrong_work_figure(question: TreeQuestion, work: WrongWork, outline: Outline | None) -> Figure | None:
    """None unless a tree can show how the answer went wrong. `outline` is the problem's, if it may be shown."""
    if isinstance(question.answer_type, Positions):
        return _own_tree(question.answer_type, question.answer_type.read(work.answer), question.key, work.node)
    markings = outline and wrong_work_markings(question, work, outline)
    return figure_of(outline, markings) if outline and markings else None


def wrong_work_markings(question: TreeQuestion, work: WrongWork, outline: Outline) -> Markings | None:
    try:
        markings = BARE if is_by_cases(work.answer) else _written(question, work)
    except GraderError:  # a row or a move that has cases of its own
        markings = BARE
    slip = work.node if work.node in outline.spots else None
    if markings is BARE and not slip:
        return None
    return markings._replace(slip=slip, caption=_caption(markings, slip))


def _caption(markings: Markings, slip: str | None) -> str:
    return f"{markings.caption} The frame with ! is at the first slip." if slip else markings.caption


def _written(question: TreeQuestion, work: WrongWork) -> Markings:
    answer_type, raw = question.answer_type, work.answer
    match answer_type:
        case LeafSet():
            cuts = frozenset(node.name for node in named_nodes(raw, answer_type.tree, AROUND_LEAVES))
            return Markings(cuts=cuts, caption="Bars cut off what you prune." if cuts else "You prune nothing.")
        case Child():
            return Markings(chosen=frozenset(answer_type.read_one(raw).names), caption="The thick edge is your move.")
        case Line():
            return Markings(chosen=frozenset(answer_type.read_one(raw).names), caption="The thick edges are your line.")
        case Walk():
            notes = {name: (f"#{place}",) for place, name in enumerate(answer_type.read_one(raw).names, 1)}
            return Markings(notes, caption="The numbers with # are your order.")
        case Table() if isinstance(answer_type.first_type, Child):
            moves = (answer_type.entry_type(path).read_one(entry) for path, entry in answer_type.entries(raw, Parts()))
            return Markings(
                chosen=frozenset(move.names[0] for move in moves), caption="The thick edges are your moves."
            )
        case Table():
            return Markings(_notes(answer_type.entries(raw, Parts())), caption="Below the nodes is what you give.")
        case Iterations():
            number = work.entry[0] if work.entry else answer_type.count
            entries = (
                (path[1:], entry)
                for path, entry in answer_type.entries(raw, Parts())
                if path[0] == number and len(path) == 3
            )
            return Markings(_notes(entries), caption=f"Below the nodes is what you give after iteration {number}.")
        case Quantity() if work.node and question.kind.gives_values:
            return Markings(_notes([((work.node,), raw)]), caption=f"Below {work.node} is what you give.")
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


def _own_tree(answer_type: Positions, drawn: Drawn, key: Drawn, slip: str | None) -> Figure | None:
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
        position = tuple(map(_short, answer_type.game.rows(node.position)))
        name = (twin and twin.name) or next(spare)
        return Spot(name, "" if children else LEAF, utility, position=position, children=children, is_named=False)

    outline = Outline(spot(drawn, [key]))
    slip = slip if slip in outline.spots else None
    return figure_of(outline, Markings(slip=slip, caption=_caption(Markings(caption="Your tree."), slip)))
