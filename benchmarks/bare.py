"""Alpha-beta with nothing around it. Each search is timed in turn with this, as the machine's speed drifts."""

from math import inf

from benchmarks.timing import fastest

TURNS = 30


def bare_alphabeta(node, alpha, beta, maximizing):
    if type(node) is int:
        return node
    for child in node:
        value = bare_alphabeta(child, alpha, beta, not maximizing)
        if maximizing and value > alpha:
            alpha = value
        elif not maximizing and value < beta:
            beta = value
        if alpha >= beta:
            break
    return alpha if maximizing else beta


def against_bare(search, tree):
    """The seconds that a search takes, and how many times as long that is as the bare function on the same tree."""
    turns = [(fastest(search), fastest(lambda: bare_alphabeta(tree, -inf, inf, True))) for _ in range(TURNS)]
    seconds, bare = map(min, zip(*turns, strict=True))
    return seconds, seconds / bare
