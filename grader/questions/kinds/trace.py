"""What alpha-beta returns from each node, and its bounds there."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Field

from grader.answers.shape import Path, Remark, Shape, Slip
from grader.answers.table import Entries, number_table
from grader.errors import Misstated
from grader.exact.cases import value_at
from grader.exact.logic import Scalar
from grader.games.rules import MAX
from grader.games.tree import Node
from grader.models import Texts, as_list
from grader.prose import listing, sentence
from grader.questions.narration import reason_pruned, search_steps, visit_reason
from grader.questions.question import Beliefs, algorithm_of
from grader.questions.scene import Scene
from grader.questions.tabulated import Outcome, Tabulated, asked_nodes, tabulate
from grader.search.alphabeta import AlphaBeta
from grader.search.habits import Bounds, Habits
from grader.search.record import Visit
from grader.search.run import Run

TraceField = Literal["value", "alpha", "beta", "alpha_in", "beta_in"]
_MEANINGS = {
    "value": "value is what the node returns",
    "alpha": "alpha is the last that the node holds",
    "beta": "beta is the last that it holds",
    "alpha_in": "alpha_in is alpha on entry",
    "beta_in": "beta_in is beta on entry",
}


class Trace(Tabulated):
    nodes: Texts | None = None
    fields: Annotated[tuple[TraceField, ...], BeforeValidator(as_list)] = Field(
        default=("value", "alpha", "beta"), min_length=1
    )

    is_table: ClassVar[bool] = True

    def shape(self, scene: Scene) -> Shape:
        algorithm_of(scene, AlphaBeta)
        names = asked_nodes(scene, self.nodes)
        if leaves := [name for name in names if scene.searched[name].is_leaf]:
            raise Misstated(f"{leaves[0]} is a leaf, which has no trace", "nodes")
        return number_table(scene.scope, scene.tree, names, list(dict.fromkeys(self.fields)))

    def outcome(self, scene: Scene, run: Run) -> Outcome:
        asked = set(asked_nodes(scene, self.nodes))
        visits = (visit for visit in run.search.visits if visit.node.name in asked)
        return {(visit.node.name, field): (getattr(visit, field),) for visit in visits for field in self.fields}

    def solve(self, scene: Scene) -> Any:
        if not (key := super().solve(scene)):
            raise Misstated("the search visits none of these nodes, so a blank answer would be right", "nodes")
        return key

    def is_about_search(self, scene: Scene) -> bool:
        return True

    def prompt(self, scene: Scene) -> str:
        nodes = "each inner node" if self.nodes is None else listing(scene.names(self.nodes), most=len(self.nodes))
        return f"Give {listing(self.fields)} for {nodes}."

    def conventions(self, scene: Scene) -> list[str]:
        return [
            *super().conventions(scene),
            *algorithm_of(scene, AlphaBeta).trace_conventions(),
            f"Here {listing(_MEANINGS[field] for field in self.fields)}. Leave a node blank if it is not visited.",
        ]

    def narrate(self, scene: Scene, run: Run) -> list[str]:
        return search_steps(run)

    def remark(self, scene: Scene, shape: Shape, slip: Slip) -> Remark:
        if slip.path and slip.wanted is None:
            text = sentence(f"{scene.scope.at(slip.point)}you fill in {slip.path[0]}, but the search never gets there")
            return Remark(text, text, slip.path[0])
        return shape.remark(slip)

    def evidence(self, scene: Scene, slip: Slip) -> str:
        if not slip.path:
            return ""
        run, node = scene.run(slip.point or {}), scene.arranged[slip.path[0]]
        return reason_pruned(run, node) if node.name in run.search.pruned else visit_reason(run, node)

    def followed(self, scene: Scene, answer: Entries, beliefs: Beliefs) -> Entries:
        def outcome(run: Run) -> Outcome:
            given = {path: value[0] for path, cases in answer.items() if (value := value_at(cases, run.env))}
            habits = _AsWritten(given)
            entries = self.outcome(scene, run.with_habits(habits))
            return {path: habits.due.get(path, entry) for path, entry in entries.items()}

        return tabulate(scene, outcome, checked=False)


class _AsWritten(Habits):
    """Goes on from what the student wrote. `due` has the bounds that were handed down where theirs took over."""

    def __init__(self, given: Mapping[Path, Scalar]) -> None:
        self.given = given
        self.due: dict[Path, tuple[Scalar]] = {}

    def handed_down(self, child: Node, bounds: Bounds) -> Bounds:
        unchanging = "beta" if child.rule is MAX else "alpha"
        taken = []
        for field, bound in zip(("alpha", "beta"), bounds, strict=True):
            paths = [(child.name, f"{field}_in"), *[(child.name, field)] * (field == unchanging)]
            if path := next((path for path in paths if path in self.given), None):
                self.due[path] = (bound,)
            taken.append(self.given[path] if path else bound)
        return taken[0], taken[1]

    def returned(self, child: Visit) -> Scalar:
        return self.given.get((child.node.name, "value"), child.value)
