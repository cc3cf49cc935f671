"""Monte Carlo tree search with fixed policies."""

from fractions import Fraction
from math import log, sqrt

from tests.oracles.trees import value


def mcts(tree, iterations, c=0, expand="left", rollout="left"):
    """For each iteration: its result, the path that it updated, and every node's utility and visits after it."""
    results = {tree.name: []}

    def mean(node):
        return Fraction(sum(results[node.name]), len(results[node.name]))

    def score(parent, child):
        sign = 1 if parent.kind == "max" else -1
        return sign * mean(child) + c * sqrt(log(len(results[parent.name])) / len(results[child.name]))

    history = []
    for _ in range(iterations):
        path = [tree]
        while children := path[-1].children[:: 1 if expand == "left" else -1]:
            new = [child for child in children if child.name not in results]
            if new:
                path.append(new[0])
                results[new[0].name] = []
                break
            path.append(max(children, key=lambda child, parent=path[-1]: score(parent, child)))
        end = path[-1]
        while end.children:
            end = end.children[0 if rollout == "left" else -1]
        for node in path:
            results[node.name].append(value(end))
        table = {name: {"utility": mean(tree.find(name)), "visits": len(seen)} for name, seen in results.items()}
        history.append((value(end), path, table))
    return history
