"""A worked solution as a film: each step with the tree as it stands after that step."""

import re
from typing import NamedTuple

from grader.answers.judged import Ordering
from grader.draw.markings import BARE, Markings
from grader.draw.outline import Outline
from grader.draw.solved import solved_markings
from grader.questions.task import Task
from grader.search.mcts import Mcts


class Frame(NamedTuple):
    text: str
    markings: Markings


def frames_of(task: Task, outline: Outline) -> list[Frame]:
    """Each step frames the nodes that it names."""
    steps = [step.strip() for step in task.steps()]
    named = [frozenset(re.findall(r"\w+(?:\.\w+)*", step)).intersection(outline.spots) for step in steps]
    # Steps that try several values of a parameter, or another order, are not about the one search that is drawn.
    if task.scene.space.variables or isinstance(task.shape.plain, Ordering):
        states = [BARE] * len(steps)
    elif isinstance(task.scene.algorithm, Mcts) and task.question.is_about_search(task.scene):
        iterations = solved_markings(task, outline)
        states = [iterations[min(index, len(iterations) - 1)] for index in range(len(steps))]
    else:
        states = _unveiled(solved_markings(task, outline)[0], steps, named)
    return [
        Frame(step, state._replace(focus=names, caption=""))
        for step, state, names in zip(steps, states, named, strict=True)
    ]


def _unveiled(final: Markings, steps: list[str], named: list[frozenset[str]]) -> list[Markings]:
    """A node's markings appear as it returns, or else at the last step that names it."""
    due = {name: index for index, names in enumerate(named) for name in names}
    due |= {name: index for index, step in enumerate(steps) for name in re.findall(r"(\S+) returns ", step)}
    last = len(steps) - 1
    return [
        Markings(
            {name: lines for name, lines in final.notes.items() if due.get(name, last) <= index},
            frozenset(name for name in final.cuts if due.get(name, last) <= index),
            final.chosen if index == last else frozenset(),
        )
        for index in range(len(steps))
    ]
