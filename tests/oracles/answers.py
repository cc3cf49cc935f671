"""The answer to a question about a tree of plain numbers. Questions and algorithms are written as in YAML."""

from functools import lru_cache
from operator import ge, gt, le, lt

from tests.oracles import definition, trees
from tests.oracles.alphabeta import alphabeta, every_order, for_the_mover
from tests.oracles.mcts import mcts
from tests.oracles.trees import INF, PLAYERS, Tree, names

SIGNS = {"<": lt, "<=": le, ">": gt, ">=": ge}
pruned_by_definition = lru_cache(maxsize=None)(definition.pruned)


def ideal_options(algorithm, last):
    bounds = algorithm.get("bounds")
    return {
        "prune_on_equality": algorithm.get("prune_on_equality", True),
        "bounds": int(bounds.split()[-1]) if isinstance(bounds, str) else bounds and tuple(bounds),
        "player": algorithm.get("player"),
        "last": last,
    }


class Oracle:
    def __init__(self, tree, algorithm, ties=None):
        self.algorithm, self.ties, self.side = algorithm, ties, algorithm.get("order", "left")
        self.written = trees.cut(tree, algorithm.get("depth", INF))
        self.tree = trees.mirrored(self.written) if self.side == "right" else self.written
        self.last = ties not in (None, self.side)

    def answer(self, question):
        options = {name: value for name, value in question.items() if name != "ask"}
        return getattr(self, question["ask"])(**options)

    def value(self, node="N1", player=None):
        value = trees.value(self.tree.find(node), self.last)
        if self._is_negated(node):
            return -value
        return value[PLAYERS.index(player)] if player else list(value) if isinstance(value, tuple) else value

    def _is_negated(self, name):
        return self.algorithm["name"] == "negamax" and self.tree.find(name).kind == "min"

    def values(self):
        return {node.name: self.value(node.name) for node in self.tree.inner}

    def move(self, node="N1"):
        return trees.best_moves(self.tree.find(node), self.last)[0].name

    def moves(self):
        return {node.name: self.move(node.name) for node in self.tree.inner if trees.chooses(node)}

    def line(self):
        return trees.line(self.tree, self.last)

    def _alphabeta(self):
        conventions = {k: v for k, v in self.algorithm.items() if k in ("prune_on_equality", "update", "fail")}
        return alphabeta(self.tree, **conventions)

    def _visited(self):
        if self.algorithm["name"] in ("alphabeta", "negamax"):
            return self._alphabeta()[0]
        if self.algorithm["name"] == "minimax":
            return self.tree.nodes
        pruned = set(pruned_by_definition(self.tree, **ideal_options(self.algorithm, self.last)))
        return [node for node in self.tree.nodes if node is self.tree or set(names(node.leaves)) - pruned]

    def visited(self, unit="leaves"):
        return [node.name for node in self._visited() if unit == "nodes" or not node.children]

    def pruned(self):
        read = self.visited()
        return [leaf.name for leaf in self.written.leaves if leaf.name not in read]

    def count(self, of):
        verb, unit = of.split("_")
        visited = len(self.visited(unit))
        return visited if verb == "visited" else len(getattr(self.tree, unit)) - visited

    def trace(self, fields=("value", "alpha", "beta")):
        rows = {
            name: for_the_mover(row) if self._is_negated(name) else row for name, row in self._alphabeta()[1].items()
        }
        return {name: {field: row[field] for field in fields} for name, row in rows.items()}

    def bounds(self, node, after):
        visited = self.visited()
        read = visited[: visited.index(after) + 1]

        def assuming(tree, end):
            if not tree.children:
                return tree if tree.name in read else trees.leaf(end)
            return Tree(tree.kind, tuple(assuming(child, end) for child in tree.children), p=tree.p)

        ends = self.algorithm.get("bounds", (-INF, INF))
        least, most = (trees.value(assuming(self.tree.find(node), end)) for end in ends)
        return [-most, -least] if self._is_negated(node) else [least, most]

    def mcts(self, iterations):
        return [{"result": result, "nodes": table} for result, _, table in self._history(iterations)]

    def selection(self, iteration):
        return names(self._history(iteration)[-1][1][1:])

    def counts(self, iterations):
        table = self._history(iterations)[-1][2]
        return {name: {"total": row["utility"] * row["visits"], "visits": row["visits"]} for name, row in table.items()}

    def final_move(self, iterations, by):
        table, sign = self._history(iterations)[-1][2], 1 if self.tree.kind == "max" else -1
        children = [name for name in names(self.written.children) if name in table]
        children = children[:: 1 if self.algorithm["expand"] == "left" else -1]
        return max(
            children, key=lambda name: table[name]["visits"] if by == "visits" else sign * table[name]["utility"]
        )

    def _history(self, iterations):
        select = self.algorithm["select"]
        c = 0 if select == "greedy" else select["ucb1"]
        return mcts(self.written, iterations, c, self.algorithm["expand"], self.algorithm["rollout"])

    def holds(self, claim):
        if isinstance(claim, list):
            return all(map(self.holds, claim))
        match claim:
            case {"not": inner}:
                return not self.holds(inner)
            case {"pruned": listed}:
                return not set(listed) & set(self.visited("nodes"))
            case {"visited": listed}:
                return set(listed) <= set(self.visited("nodes"))
            case {"only_pruned": listed}:
                return {leaf.name for name in listed for leaf in self.tree.find(name).leaves} == set(self.pruned())
            case {"move": name}:
                return self.move(self.tree.parent(name).name) == name
        sign, number = claim["value"].split()
        return SIGNS[sign](self.value(claim["node"], claim.get("player")), int(number))

    def pruned_by_order(self):
        """How many leaves each order prunes, by its leaves from left to right."""
        return {
            tuple(names(tree.leaves)): len(Oracle(tree, self.algorithm, self.ties).pruned())
            for tree in every_order(self.written)
        }
