"""What alpha-beta returns from each node, and its bounds there."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Field

from grader.answers.shape import Path, Remark, Shape, Slip
from grader.answers.table import Entries, number_table
from grader.answers.trace_value import AT_LEAST, AT_MOST, EXACTLY, TraceValue
from grader.errors import Misstated
from grader.exact.cases import Cases
from grader.exact.logic import Scalar
from grader.games.rules import MAX
from grader.models import Texts, as_list
from grader.prose import listing, sentence
from grader.questions.carrying import Beliefs, Carry, numbers_at
from grader.questions.follow_trace import TraceFollower
from grader.questions.narration import reason_pruned, search_steps, visit_reason
from grader.questions.question import algorithm_of
from grader.questions.scene import Scene
from grader.questions.tabulated import Outcome, Tabulated, asked_nodes, is_leaf_of, reads_leaves, tabulate
from grader.search.alphabeta import AlphaBeta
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
        table = number_table(scene.scope, scene.tree, names, list(dict.fromkeys(self.fields)))
        table.column_cells = {"value": TraceValue(scene.scope)}
        return table

    def outcome(self, scene: Scene, run: Run) -> Outcome:
        return self._entries(scene, run.search.visits)

    def _entries(self, scene: Scene, visits: list[Visit]) -> Outcome:
        asked = set(asked_nodes(scene, self.nodes))
        rows = (visit for visit in visits if visit.node.name in asked)
        return {(visit.node.name, field): _entry(visit, field) for visit in rows for field in self.fields}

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

    def may_need_rounding(self, scene: Scene) -> bool:
        return scene.has_fractions

    def picks_a_leaf(self, scene: Scene, path: Path, entry: Cases) -> bool:
        return is_leaf_of(scene.searched[path[0]], entry)

    def is_reading(self, scene: Scene, path: Path) -> bool:
        """The value of a node that reads leaves; where values are not asked, the bound that it sets."""
        name, field = path
        own = "alpha" if scene.searched[name].rule is MAX else "beta"
        telling = [each for each in ("value", own) if each in self.fields]
        return not telling or (field == telling[0] and reads_leaves(scene, self.nodes, name))

    def followed(self, scene: Scene, answer: Entries, beliefs: Beliefs, carry: Carry) -> Entries:
        algorithm, asked = algorithm_of(scene, AlphaBeta), set(asked_nodes(scene, self.nodes))

        def outcome(run: Run) -> Outcome:
            follower = TraceFollower(run, algorithm, numbers_at(answer, run.env), asked, carry)
            slips = {(name, self.fields[0]) for name in follower.past_a_cut}
            return {path: due for path, due in self._entries(scene, follower.due).items() if path not in slips}

        return tabulate(scene, outcome, checked=False)


def _entry(visit: Visit, field: str) -> tuple[Scalar, ...]:
    if field != "value":
        return (getattr(visit, field),)
    if not visit.cuts:
        return visit.value, EXACTLY
    return visit.value, AT_LEAST if visit.node.rule is MAX else AT_MOST
