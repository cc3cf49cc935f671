"""The leaves that a search skips."""

from grader.answers.nodes import LeafSet
from grader.answers.shape import Remark, Shape, Slip
from grader.models import Texts
from grader.prose import listing, sentence
from grader.questions.evidence import two_completions
from grader.questions.narration import reason_pruned, reason_read, search_steps
from grader.questions.question import Question, require_pruning
from grader.questions.scene import Scene
from grader.questions.tabulated import Tabulated
from grader.search.run import Run


class AboutLeaves(Question):
    among: Texts | None = None

    def shape(self, scene: Scene) -> LeafSet:
        require_pruning(scene)
        return LeafSet(scene.scope, scene.tree, scene.searched, scene.leaves_among(self.among))

    def is_about_search(self, scene: Scene) -> bool:
        return True

    def conventions(self, scene: Scene) -> list[str]:
        among = scene.names(self.among) if self.among else []
        only = [f"Only leaves at or below {listing(among, most=len(among))} count."] if among else []
        if among and all(scene.searched[name].is_leaf for name in among) and not scene.tree.is_secret:
            only = [f"Only {listing(among, most=len(among))} count{'s' * (len(among) == 1)}."]
        return [*super().conventions(scene), *only, "A node stands for all leaves below it."]

    def first_slip(self, scene: Scene, slip: Slip) -> str | None:
        """The first leaf, in the order of the search, on which the answer and the key differ."""
        if slip.given is None or slip.at_edge or not isinstance(slip.wanted, frozenset):
            return None
        differing = slip.given ^ slip.wanted
        return next((leaf.name for leaf in scene.arranged.leaves if leaf.name in differing), min(differing))

    def place(self, scene: Scene, slip: Slip, leaf: str) -> str:
        """The lowest node above a missed leaf that is not itself part of the key."""
        above = reversed(scene.arranged.path_to(leaf)[:-1])
        partly_read = (node for node in above if any(below.name not in slip.wanted for below in node.leaves()))
        return next(partly_read, scene.arranged.root).name


class Pruned(AboutLeaves, Tabulated):
    def outcome(self, scene: Scene, run: Run) -> frozenset[str]:
        pruned = frozenset(leaf.name for top in run.search.skipped for leaf in top.leaves())
        return pruned if self.among is None else pruned.intersection(scene.leaves_among(self.among) or ())

    def prompt(self, scene: Scene) -> str:
        return "Which leaves are pruned?"

    def narrate(self, scene: Scene, run: Run) -> list[str]:
        return search_steps(run)

    def remark(self, scene: Scene, shape: Shape, slip: Slip) -> Remark:
        if (leaf := self.first_slip(scene, slip)) is None:
            return shape.remark(slip)
        at = scene.scope.at(slip.point)
        if leaf not in scene.arranged.nodes:
            text = f"{leaf} lies below the depth limit, so it is neither visited nor pruned."
            return Remark(text, text, leaf)
        if leaf in slip.given:
            text = sentence(f"{at}you prune {leaf}, but the search reads it")
            return Remark(f"{text} What is known when its turn comes?", text, leaf)
        place = self.place(scene, slip, leaf)
        return Remark(
            sentence(f"{at}you miss a cut below {place}"), sentence(f"{at}you miss that {leaf} is pruned"), place
        )

    def evidence(self, scene: Scene, slip: Slip) -> str:
        if (leaf := self.first_slip(scene, slip)) is None or leaf not in scene.arranged.nodes:
            return ""
        run = scene.run(slip.point or {})
        if leaf in run.search.pruned:
            return reason_pruned(run, run.tree[leaf])
        return f"{reason_read(run, run.tree[leaf])} {two_completions(run, leaf)}".strip()
