"""The least and the most that a node can be, part of the way through a search."""

from typing import Any

from grader.answers.quantity import Bounds
from grader.answers.shape import Shape, Slip
from grader.errors import Misstated, Unanswerable, within
from grader.exact.numbers import INF
from grader.exact.printer import show
from grader.models import Text
from grader.prose import listing
from grader.questions.question import require_depth_first
from grader.questions.scene import Scene
from grader.questions.tabulated import Tabulated
from grader.search.ideal import Ideal
from grader.search.run import Run
from grader.search.windows import has_windows


class BoundsSoFar(Tabulated):
    node: Text | None = None
    after: Text

    def shape(self, scene: Scene) -> Shape:
        require_depth_first(scene)
        with within("node"):
            scene.node(self.node)
        with within("after"):
            if not scene.node(self.after).is_leaf:
                raise Misstated(f"{self.after} is not a leaf")
        return Bounds(scene.scope)

    def outcome(self, scene: Scene, run: Run) -> tuple[Any, ...]:
        plain = run.algorithm.one_pass(run) if isinstance(run.algorithm, Ideal) else run
        if plain is None or not has_windows(plain.tree, run.env):
            raise Unanswerable("bounds need values that are single numbers and rise with each leaf")
        node, unread = plain.tree[scene.node(self.node).name], self._unread(scene, run)
        return *(plain.believing(dict.fromkeys(unread, end)).value(node) for end in self._span(scene)), 0

    def _span(self, scene: Scene) -> tuple[Any, Any]:
        return scene.algorithm.span() if isinstance(scene.algorithm, Ideal) else (-INF, INF)

    def _unread(self, scene: Scene, run: Run) -> list[str]:
        """Below the node: those after the leaf, and those before it that were pruned."""
        last, leaves = scene.node(self.after), run.tree.leaves
        if not run.is_visited(last):
            raise Misstated(f"{last.name} is pruned, so it is never read", "after")
        read = {leaf.name for leaf in leaves[: leaves.index(last) + 1] if run.is_visited(leaf)}
        return [leaf.name for leaf in scene.node(self.node).leaves() if leaf.name not in read]

    def is_about_search(self, scene: Scene) -> bool:
        return True

    def may_need_rounding(self, scene: Scene) -> bool:
        return scene.has_fractions

    def prompt(self, scene: Scene) -> str:
        leaf = scene.node(self.after).name
        return f"Once {leaf} is read, what are the least and the most that {scene.label(self.node)} can be?"

    def narrate(self, scene: Scene, run: Run) -> list[str]:
        if not (unread := self._unread(scene, run)):
            return ["All leaves below it are read by then."]
        (low, high), (least, most, _) = self._span(scene), self.outcome(scene, run)
        return [
            f"The search has not read {listing(unread)}. With each at {show(low)} the node is {show(least)}; "
            f"with each at {show(high)} it is {show(most)}."
        ]

    def evidence(self, scene: Scene, slip: Slip) -> str:
        return self.narrate(scene, scene.run(slip.point or {}))[0]
