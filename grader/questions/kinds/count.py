"""How many nodes or leaves a search visits or prunes."""

from typing import Literal

from grader.answers.quantity import Quantity
from grader.answers.shape import Shape, Slip
from grader.games.tree import census
from grader.prose import counted, listing
from grader.questions.narration import search_steps
from grader.questions.question import require_depth_first, require_pruning
from grader.questions.scene import Scene
from grader.questions.tabulated import Tabulated
from grader.search.run import Run


class Count(Tabulated):
    of: Literal["visited_nodes", "visited_leaves", "pruned_nodes", "pruned_leaves"]

    def shape(self, scene: Scene) -> Shape:
        (require_pruning if self.of.startswith("pruned") else require_depth_first)(scene)
        return Quantity(scene.scope)

    def _totals(self, run: Run) -> tuple[int, int]:
        """All, and those pruned."""
        unit = self.of.partition("_")[2]
        return getattr(census(run.tree.root), unit), getattr(run.search.pruned_census(), unit)

    def outcome(self, scene: Scene, run: Run) -> tuple[int]:
        everything, pruned = self._totals(run)
        return (pruned if self.of.startswith("pruned") else everything - pruned,)

    def is_about_search(self, scene: Scene) -> bool:
        return True

    def prompt(self, scene: Scene) -> str:
        verb, unit = self.of.split("_")
        return f"How many {unit} are {verb}?"

    def conventions(self, scene: Scene) -> list[str]:
        unit = "Count leaves only." if self.of.endswith("leaves") else "The root and the leaves count as nodes."
        return [*super().conventions(scene), unit]

    def narrate(self, scene: Scene, run: Run) -> list[str]:
        return [*(search_steps(run) if scene.algorithm.prunes else []), self._summary(run)]

    def evidence(self, scene: Scene, slip: Slip) -> str:
        return self._summary(scene.run(slip.point or {}))

    def _summary(self, run: Run) -> str:
        everything, pruned = self._totals(run)
        size = counted(everything, "leaf", "leaves") if self.of.endswith("leaves") else counted(everything, "node")
        skipped = listing(node.name for node in run.search.skipped)
        return f"Of {size}, the search skips " + (f"{pruned:,} (at or below {skipped})." if skipped else "none.")
