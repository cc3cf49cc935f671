"""The input that fits each shape of answer. It is chosen by the shape alone, so it cannot give the key away."""

from collections.abc import Iterable
from typing import Any

from grader.answers.cell import Cell
from grader.answers.choice import Choice, Options, SeveralOptions
from grader.answers.form import BLANK, Form
from grader.answers.iterations import Iterations
from grader.answers.judged import IMPOSSIBLE, Assignment, Ordering
from grader.answers.nodes import Child, LeafSet
from grader.answers.open import Open
from grader.answers.positions import Positions
from grader.answers.quantity import Bounds, Quantity
from grader.answers.range import Range
from grader.answers.shape import Shape, as_text
from grader.answers.simple import FreeText, YesNo
from grader.answers.table import Entered, Table
from grader.answers.walks import Line, Walk
from grader.draw.glyphs import kind_label
from grader.draw.layout import plan_of
from grader.draw.markings import FIELD_LABELS
from grader.draw.outline import Outline, Spot, position_rows
from grader.draw.strokes import text_width
from grader.games.tic_tac_toe import TicTacToe
from grader.games.tree import Node
from grader.questions.task import Task

Input = dict[str, Any]  # "kind" names its builder in static/; "plan" is the picture that it is laid over

BOX_HEIGHT, NUMBER_WIDTH, FORMULA_WIDTH = 26, 40, 108
LONE_EXTRA = 14  # for a box without a label beside it


def input_for(task: Task, outline: Outline | None) -> Input:
    """Without an outline there is no tree that may be shown, and the input names none of its nodes."""
    shape = task.shape
    variables = task.scene.scope.space.variables
    found = _plain(shape, variables) or _about_nodes(shape, outline, variables)
    if variables and isinstance(shape, Cell | Entered | Ordering):
        found["cases"] = f"{variables[0]} < 0"
    return found


def _plain(shape: Shape, variables: tuple[str, ...]) -> Input | None:
    match shape:
        case Choice() | Options():
            kind = "several" if isinstance(shape, SeveralOptions) else "choice"
            found: Input = {
                "kind": kind,
                "options": [{"label": as_text(each), "value": each} for each in shape.options],
            }
            return found | {"none": shape.none} if isinstance(shape, SeveralOptions) else found
        case YesNo():
            return {"kind": "choice", "options": [{"label": "Yes", "value": True}, {"label": "No", "value": False}]}
        case Form():
            return {"kind": "blanks", "lines": [BLANK.split(line) for line in _form_lines(shape)]}
        case Bounds():
            return {"kind": "blanks", "lines": [["At least ", " and at most ", ""]], "hint": _number_hint(variables)}
        case Quantity() if shape.players:
            lines = [[*(f"{player} " for player in shape.players), ""]]
            return {"kind": "blanks", "lines": lines, "hint": _number_hint(variables)}
        case Quantity():
            return {"kind": "text", "hint": _number_hint(variables)}
        case Range() | Open():
            return {"kind": "text", "hint": f"Write {shape.wanted}." + " Leave out the quotes." * ('"' in shape.wanted)}
        case FreeText():
            return {"kind": "essay"}
        case Assignment():
            return {"kind": "assignment", "variables": shape.variables, "impossible": IMPOSSIBLE}
        case Positions():
            game = shape.game
            start = shape.start if isinstance(game, TicTacToe) else position_rows(game, shape.start)[0]
            return {"kind": "positions", "field": game.field, "start": start}
    return None


def _about_nodes(shape: Shape, outline: Outline | None, variables: tuple[str, ...]) -> Input:
    match shape:
        case Iterations():
            return {"kind": "iterations", "count": shape.count, "table": _table(shape.table, outline, variables)}
        case Table():
            return _table(shape, outline, variables)
        case Child() if outline:
            return {"kind": "choice", "options": [{"label": name, "value": name} for name in shape.choices]}
        case Child():
            return {"kind": "text", "hint": "Write the name of the chosen child."}
        case LeafSet() if outline:
            return {"kind": "cuts", "plan": plan_of(outline), "nodes": _cuttable(shape, outline)}
        case Walk() if outline:
            nodes = [name for name, spot in outline.spots.items() if not (shape.leaves_only and _is_inner(spot))]
            return {"kind": "line" if isinstance(shape, Line) else "walk", "plan": plan_of(outline), "nodes": nodes}
        case Ordering() if outline and not outline.remark:
            return {"kind": "order", "tree": _nested(shape.searched.root, outline)}
        case LeafSet():
            return {"kind": "text", "hint": "Write the names with commas between them, or none."}
        case Walk() | Ordering():
            return {"kind": "text", "hint": "Write the names in order, with commas between them."}
    return {"kind": "text", "hint": f"Write {shape.wanted}."}


def _is_inner(spot: Spot) -> bool:
    """A node with an estimate is a leaf to a search that stops there."""
    return bool(spot.children or spot.goes_on) and not (spot.estimate or spot.position)


def _number_hint(variables: tuple[str, ...]) -> str:
    formula = f", or a formula, as max(1, 2*{variables[0]})" if variables else ""
    return f"Write a number, as 3, -0.5, 7/3 or inf{formula}."


def _form_lines(shape: Form) -> list[str]:
    if not isinstance(shape.form, dict):
        return [shape.text]
    return [as_text({label: then}) for label, then in shape.form.items()]


def _table(table: Table, outline: Outline | None, variables: tuple[str, ...]) -> Input:
    cell = next(iter(table.rows.values()))
    players = cell.players if isinstance(cell, Quantity) else ()
    fields = table.columns or players or ("move" if isinstance(cell, Child) else "value",)
    labels = _initials(players) or [FIELD_LABELS.get(column, column) for column in table.columns] or [""]
    found: Input = {
        "kind": "table",
        "row": "object" if table.columns else "list" if players else "single",
        "fields": [{"name": name, "label": label} for name, label in zip(fields, labels, strict=True)],
        "key": ", ".join(
            f"{label}: {name}" for name, label in zip(fields, labels, strict=True) if label not in ("", name)
        ),
        "nodes": [],
        "others": True,  # rows that the student adds by name
    }
    if outline is None:
        return found
    drawn = [name for name in table.rows if name in outline.spots]
    if isinstance(cell, Child):
        is_drawn = len(drawn) == len(table.rows) and all(outline.spots[name].children for name in drawn)
        return {"kind": "moves", "plan": plan_of(outline), "nodes": drawn} if is_drawn else found
    label_width = max(map(text_width, labels)) + 4 * any(labels)
    width = label_width + (FORMULA_WIDTH if variables else NUMBER_WIDTH + LONE_EXTRA * (len(fields) == 1))
    plan = plan_of(outline, frozenset((name, (width, BOX_HEIGHT * len(fields))) for name in drawn))
    return found | {"plan": plan, "nodes": drawn, "others": len(drawn) < len(table.rows), "labelWidth": label_width}


def _initials(names: Iterable[str]) -> list[str]:
    """Whole names, where they are short or begin alike."""
    names = list(names)
    initials = [name[0] for name in names]
    return initials if len(set(initials)) == len(names) and any(len(name) > 5 for name in names) else names


def _cuttable(shape: LeafSet, outline: Outline) -> list[str]:
    """The nodes whose leaves all count."""
    choices, nodes = set(shape.choices), outline.drawn(shape.searched.root)
    return [n.name for n in nodes[1:] if not shape.is_limited or all(leaf.name in choices for leaf in n.leaves())]


def _nested(node: Node, outline: Outline) -> dict[str, Any]:
    spot = outline.spots[node.name]
    about = spot.value or spot.estimate or "/".join(spot.position) if node.is_leaf else kind_label(spot.kind)
    label = f"{about} (p = {spot.chance})" if spot.chance else about
    return {"name": node.name, "label": label, "children": [_nested(child, outline) for child in node.children]}
