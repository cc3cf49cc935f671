"""An order of children under which the most leaves are pruned, or the fewest."""

from typing import ClassVar, Literal

from grader import limits
from grader.answers.judged import Judge, Ordering, in_order
from grader.answers.shape import Remark, Shape
from grader.answers.walks import Steps
from grader.errors import Unanswerable
from grader.exact.cases import Cases, always, value_at
from grader.exact.logic import Env
from grader.prose import counted, sentence
from grader.questions.narration import search_steps
from grader.questions.question import Question, require_pruning
from grader.questions.scene import Scene
from grader.questions.tabulated import cases_of, require_no_unknowns, worked_cases
from grader.search.alphabeta import AlphaBeta
from grader.search.ideal import Ideal
from grader.search.ordering import Orderer, Orders, every_order
from grader.search.run import Run


class Order(Question):
    goal: Literal["most_pruned", "least_pruned"] = "most_pruned"

    is_diagnosed: ClassVar[bool] = False

    def shape(self, scene: Scene) -> Shape:
        require_pruning(scene)
        return Ordering(scene.scope, scene.tree, scene.searched)

    def solve(self, scene: Scene) -> Judge:
        orders = cases_of(scene, lambda run: self._best_order(scene, run), checked=False)

        best = cases_of(scene, lambda run: _pruned(scene, run, value_at(orders, run.env)), checked=False)

        def can_be_bettered(env: Env) -> bool:
            run = scene.run(env)
            return bool(_pruned(scene, run, self._best_order(scene, run)) != value_at(best, env))

        def objection(answer: Cases) -> Remark | None:
            def pruned(env: Env) -> int | None:
                order = value_at(answer, env)
                return None if order is None else _pruned(scene, scene.run(env), order)

            point = scene.space.find(lambda env: pruned(env) != value_at(best, env), round_values=True)
            if point is None:
                return None
            yours = (
                "you give no order"
                if (count := pruned(point)) is None
                else f"your order prunes {counted(count, 'leaf', 'leaves')}"
            )
            text = sentence(scene.scope.at(point) + yours)
            more = "more" if self.goal == "most_pruned" else "fewer"
            return Remark(
                f"{text} Another order prunes {more}.", f"{text} The best order prunes {value_at(best, point)}."
            )

        for example in (*(always(order) for _, order in orders), orders):
            if objection(example) is None:
                require_no_unknowns(scene, can_be_bettered)
                return Judge(example, objection)
        raise Unanswerable("the best order depends on an unknown leaf")

    def _best_order(self, scene: Scene, run: Run) -> Steps:
        assert isinstance(run.algorithm, AlphaBeta | Ideal)
        most = self.goal == "most_pruned"
        if plain := run.algorithm.one_pass(run):
            return _leaves(scene, Orderer(plain, run.algorithm.windows(), fewest=most).best_orders())
        limit = limits.ORDERS_PROVED if isinstance(run.algorithm, Ideal) else limits.ORDERS_TRIED
        candidates = (_leaves(scene, orders) for orders in every_order(run.tree, limit))
        return (max if most else min)(candidates, key=lambda order: _pruned(scene, run, order))

    def is_about_search(self, scene: Scene) -> bool:
        return True

    def prompt(self, scene: Scene) -> str:
        amount = "many" if self.goal == "most_pruned" else "few"
        return f"Reorder the children of any nodes so that as {amount} leaves as possible are pruned."

    def conventions(self, scene: Scene) -> list[str]:
        return [
            *super().conventions(scene),
            "List all leaves, by their present names, in their new order from left to right.",
        ]

    def steps(self, scene: Scene, key: Judge) -> list[str]:
        def narrate(run: Run) -> list[str]:
            order = value_at(key.example, run.env)
            count = counted(_pruned(scene, run, order), "leaf", "leaves")
            return [*search_steps(_reordered(scene, run, order)), f"That prunes {count}, and no order does better."]

        return worked_cases(scene, [(when, "") for when, _ in key.example], narrate)


def _leaves(scene: Scene, orders: Orders) -> Steps:
    """From left to right, where the orders are those of visiting."""
    root = scene.arranged.root.reordered(lambda node: orders.get(node.name, range(len(node.children))))
    return Steps(tuple(leaf.name for leaf in scene.in_visiting_order(scene.arranged.with_root(root)).leaves))


def _reordered(scene: Scene, run: Run, order: Steps) -> Run:
    return run.on(scene.in_visiting_order(scene.searched.with_root(in_order(scene.searched.root, order))))


def _pruned(scene: Scene, run: Run, order: Steps) -> int:
    return _reordered(scene, run, order).search.pruned_census().leaves
