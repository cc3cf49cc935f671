"""The leaves that a search skips for some values of the unknowns and parameters."""

from grader.answers.shape import Remark, Shape, Slip
from grader.exact.cases import Cases, always
from grader.prose import listing
from grader.questions.evidence import skipping_values, two_completions, values_before
from grader.questions.kinds.pruned import AboutLeaves
from grader.questions.narration import reason_pruned
from grader.questions.scene import Scene


class Prunable(AboutLeaves):
    def solve(self, scene: Scene) -> Cases:
        choices = self.shape(scene).choices
        prunable: set[str] = set()
        for leaf in choices:
            if leaf not in prunable and (point := skipping_values(scene, leaf, round_values=False)) is not None:
                prunable |= scene.run(point).search.pruned
        return always(frozenset(prunable.intersection(choices)))

    def prompt(self, scene: Scene) -> str:
        return "Which leaves are pruned for at least some values of the others?"

    def steps(self, scene: Scene, key: Cases) -> list[str]:
        choices = self.shape(scene).choices
        steps = [self._example(scene, leaf) for leaf in choices if leaf in key[0].then]
        if always_read := [leaf for leaf in choices if leaf not in key[0].then]:
            steps.append(f"Whatever the values, the search has to read {listing(always_read)}.")
        return steps

    def _example(self, scene: Scene, leaf: str) -> str:
        point = skipping_values(scene, leaf)
        assert point is not None
        values, run = values_before(scene, point, leaf), scene.run(point)
        return f"{leaf} is pruned{values and ' with ' + values}. {reason_pruned(run, run.tree[leaf])}"

    def remark(self, scene: Scene, shape: Shape, slip: Slip) -> Remark:
        if (leaf := self.first_slip(scene, slip)) is None:
            return shape.remark(slip)
        if leaf in slip.given:
            text = f"You list {leaf}, but no values of the other leaves let the search skip it."
            return Remark(text, text, leaf)
        place = self.place(scene, slip, leaf)
        return Remark(
            f"You miss a leaf below {place} that some values let the search skip.", f"You miss {leaf}.", place
        )

    def evidence(self, scene: Scene, slip: Slip) -> str:
        if (leaf := self.first_slip(scene, slip)) is None or leaf not in scene.arranged.nodes:
            return ""
        if leaf in slip.wanted:
            return self._example(scene, leaf)
        point = scene.space.point_where(round_values=True) or {}
        values, completions = values_before(scene, point, leaf), two_completions(scene.run(point), leaf)
        return f"Say that {values}. {completions}" if values and completions else completions
