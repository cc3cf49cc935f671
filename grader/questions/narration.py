"""A search in words: the steps of worked solutions, and the reasons in feedback. All on plain numbers."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from grader.exact.formula import evaluate
from grader.exact.numbers import is_infinite
from grader.exact.printer import show
from grader.games.blend import Blend
from grader.games.rules import MAX, Chance, Choice
from grader.games.tree import Node, census
from grader.prose import listing
from grader.search.alphabeta import AlphaBeta
from grader.search.ideal import Ideal
from grader.search.record import Visit
from grader.search.run import Run
from grader.search.windows import Window

MOST_STEPS = 80


def shortened(lines: Iterator[str]) -> list[str]:
    kept = list(islice(lines, MOST_STEPS + 1))
    return kept if len(kept) <= MOST_STEPS else [*kept[:-1], "And so on."]


def bottom_up(node: Node) -> Iterator[Node]:
    """The inner nodes, each after its children."""
    if not node.is_leaf:
        for child in node.children:
            yield from bottom_up(child)
        yield node


def worth_telling(node: Node) -> list[Node]:
    """The inner nodes from the bottom up; in a large tree, only the top."""
    return list(bottom_up(node)) if census(node).nodes <= 4 * MOST_STEPS else [node]


def value_step(node: Node, shown: Callable[[Node], str], env: Any = None) -> str:
    values, rule = [shown(child) for child in node.children], node.rule
    if isinstance(rule, Chance):
        weights = rule.p if env is None else evaluate(rule.p, env)
        work = " + ".join(f"{_factor(show(p))} * {_factor(value)}" for p, value in zip(weights, values, strict=True))
    elif isinstance(rule, Choice | Blend):
        return f"{node.name} ({rule.kind}) has {listing(values)} below it, and is worth {shown(node)}."
    else:
        work = f"{rule.kind}({', '.join(values)})"
    return f"{node.name} = {work}{'' if work == shown(node) else ' = ' + shown(node)}."


def value_reason(run: Run, node: Node) -> str:
    step = "" if node.is_leaf else value_step(node, lambda other: show(run.value(other)), run.env)
    return f"{step} It takes {node.rule.describe()}." if isinstance(node.rule, Choice | Blend) else step


def _factor(text: str) -> str:
    return f"({text})" if text[0] != "(" and any(sign in text for sign in "+-") else text


def choice_step(run: Run, node: Node, any_tie: bool) -> str:
    offers = listing(f"{child.name} = {show(run.value(child))}" for child in node.children)
    best = listing((child.name for child in run.best_children(node, any_tie)), "or")
    player = node.rule.kind if isinstance(node.rule, Choice) else node.rule.kind.upper()
    return f"At {node.name}, {player} has {offers}, and chooses {best}."


def search_steps(run: Run) -> list[str]:
    if isinstance(run.algorithm, AlphaBeta):
        visits = {visit.node.name: visit for visit in run.search.visits}
        return shortened(_alphabeta_steps(run, visits, run.tree.root)) if visits else []
    if isinstance(run.algorithm, Ideal):
        return shortened(_ideal_steps(run, run.algorithm))
    return [f"The search visits all {census(run.tree.root).nodes:,} nodes."]


def _alphabeta_steps(run: Run, visits: dict[str, Visit], node: Node) -> Iterator[str]:
    visit = visits[node.name]
    read = node.children[: visit.read]
    entry = f"Enter {node.name} ({node.rule.kind.upper()}) with {_bounds(visit.alpha_in, visit.beta_in)}"
    if all(child.is_leaf for child in read):
        yield f"{entry}; read {listing(_leaf(run, leaf) for leaf in read)}."
    else:
        yield f"{entry}."
        for child in read:
            yield from (
                [f"{node.name} reads {_leaf(run, child)}."] if child.is_leaf else _alphabeta_steps(run, visits, child)
            )
    cut = f"{_cut(run, visit)} " if visit.read < len(node.children) else ""
    yield f"{cut}{node.name} returns {show(visit.value)}, with {_bounds(visit.alpha, visit.beta)}."


def visit_reason(run: Run, node: Node) -> str:
    visits = {visit.node.name: visit for visit in run.search.visits}
    visit = visits[node.name]
    got = listing(show(run.value(c) if c.is_leaf else visits[c.name].value) for c in node.children[: visit.read])
    cut = f" {_cut(run, visit)}" if visit.read < len(node.children) else ""
    return f"{node.name} is entered with {_bounds(visit.alpha_in, visit.beta_in)}, and gets {got} from below.{cut}"


def _leaf(run: Run, leaf: Node) -> str:
    return f"{leaf.name} = {show(run.value(leaf))}"


def _bounds(alpha: Any, beta: Any) -> str:
    return f"alpha = {show(alpha)} and beta = {show(beta)}"


def _cut(run: Run, visit: Visit) -> str:
    node, maximizing = visit.node, visit.node.rule is MAX
    bound = visit.beta_in if maximizing else visit.alpha_in
    last = node.children[visit.read - 1]
    reached = run.value(last) if last.is_leaf else next(v.value for v in run.search.visits if v.node is last)
    relation = "equals" if reached == bound else "is above" if maximizing else "is below"
    skipped = listing(child.name for child in node.children[visit.read :])
    test = f"{show(reached)}, which {relation} {'beta' if maximizing else 'alpha'} = {show(bound)}"
    return f"At {node.name}, {last.name} gives {test}, so the search skips {skipped}."


def _ideal_steps(run: Run, algorithm: Ideal) -> Iterator[str]:
    plain = algorithm.one_pass(run)
    windows = {node.name: window for node, window in algorithm.windows().walk(plain)} if plain else {}
    for node in run.search.visited():
        if not node.is_leaf and windows.get(node.name) not in (None, algorithm.windows().whole()):
            yield f"{node.name} can move the root only {window_text(windows[node.name], algorithm)}."
    for top in run.search.skipped:
        yield reason_pruned(run, top)
    if not run.search.skipped:
        yield "When its turn comes, each leaf can still change the root, so none is pruned."


def window_text(window: Window, algorithm: AlphaBeta | Ideal) -> str:
    opener, closer = "[]" if algorithm.windows().closed else "()"
    return "with a value in " + " or ".join(
        f"{'(' if is_infinite(low) else opener}{show(low)}, {show(high)}{')' if is_infinite(high) else closer}"
        for _, low, high, _ in window
    )


def reason_pruned(run: Run, node: Node) -> str:
    path = run.tree.path_to(node.name)
    top = next(step for step in path if step.name in run.search.pruned)
    parent = run.tree.parents[top.name]
    if isinstance(run.algorithm, AlphaBeta):
        return _cut(run, next(visit for visit in run.search.visits if visit.node is parent))
    earlier = listing(f"{c.name} = {show(run.value(c))}" for c in parent.children[: parent.children.index(top)])
    reason = f"value of {top.name} can change the root, whatever comes later, so it is skipped."
    return f"Once {parent.name} has {earlier}, no {reason}" if earlier else f"No {reason}"


def reason_read(run: Run, leaf: Node) -> str:
    """The window as the leaf's turn comes, where there is one."""
    algorithm = run.algorithm
    if not isinstance(algorithm, AlphaBeta | Ideal) or leaf is run.tree.root or not (plain := algorithm.one_pass(run)):
        return ""
    window = next(window for node, window in algorithm.windows().walk(plain) if node.name == leaf.name)
    if isinstance(algorithm, Ideal) and window == algorithm.windows().whole():
        return f"Nothing read before {leaf.name} rules out any value of it."
    if isinstance(algorithm, Ideal):
        return f"When its turn comes, {leaf.name} can move the root {window_text(window, algorithm)}."
    parent = run.tree.parents[leaf.name].name
    return (
        f"At {parent}, {_bounds(window[0].low, window[0].high)} when {leaf.name}'s turn comes, so there is no cut yet."
    )
