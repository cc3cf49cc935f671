"""What students get wrong in graph search. Each misconception is the same question, with something changed."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple, get_args

from grader.problems.question_kind import Lesson
from grader.symbolic.formula import evaluate
from grader.symbolic.logic import Env, Scalar, total
from grader.topics.graphsearch.algorithms import STRATEGIES, Repeats, Route, Strategy
from grader.topics.graphsearch.frontier import Priority
from grader.topics.graphsearch.graph import Graph, SuccessorOrder
from grader.topics.graphsearch.setup import GraphSetup
from grader.topics.graphsearch.wording import GOAL_TESTS, ORDERS, REPEATS, TIES

Mistakes = Iterator[tuple[str, GraphSetup]]  # each with what follows "This is what you get if"
SINGLE_ARROWS = 40  # in a graph with more, only all arrows at once are tried backwards
_REEXPANDING: tuple[Repeats, ...] = ("allow", "no_loops", "add_unexpanded", "reopen")
_CLOSING: tuple[Repeats, ...] = ("skip_expanded", "replace", "add_once")


class SearchSlip(NamedTuple):
    title: str
    rule: str
    mistakes: Callable[[GraphSetup], Mistakes]


def goal_test(setup: GraphSetup) -> Mistakes:
    for other, words in GOAL_TESTS.items():
        if other != setup.strategy.goal_test:
            yield words, setup.with_options(goal_test=other)


def goal_on_generation(setup: GraphSetup) -> Mistakes:
    return goal_test(setup) if setup.strategy.goal_test == "expansion" else iter(())


def goal_on_expansion(setup: GraphSetup) -> Mistakes:
    return goal_test(setup) if setup.strategy.goal_test == "generation" else iter(())


def goal_counted(setup: GraphSetup) -> Mistakes:
    if (counts := setup.strategy.goal_counts) is not None:
        yield (
            "you leave the goal out" if counts else "you list the goal too",
            setup.with_options(goal_counts=not counts),
        )


def _by(clause: str, setup: GraphSetup, priority: Callable[[Graph, Strategy, Env], Priority]) -> tuple[str, GraphSetup]:
    return clause, replace(setup, own_priority=priority)


def g_left_out(setup: GraphSetup) -> Mistakes:
    if setup.strategy.priority_name == "g + h":
        yield _by("you go by h alone, and leave out the cost g", setup, lambda *_: lambda route: route.h)


def h_left_out(setup: GraphSetup) -> Mistakes:
    if setup.strategy.priority_name == "g + h":
        yield _by("you go by the cost g alone, and leave out h", setup, lambda *_: lambda route: route.g)


def g_added(setup: GraphSetup) -> Mistakes:
    if setup.strategy.priority_name == "h":
        yield _by("you add the cost g to h, as A* does", setup, lambda *_: lambda route: route.g + route.h)


def h_summed(setup: GraphSetup) -> Mistakes:
    def summing(first: int) -> Callable[[Graph, Strategy, Env], Priority]:
        def priority_for(graph: Graph, strategy: Strategy, env: Env) -> Priority:
            h = graph.heuristics[graph.heuristic_name(strategy.heuristic)]
            return lambda route: strategy.priority(
                route._replace(h=total(evaluate(h[state], env) for state in route.states[first:]))
            )

        return priority_for

    if setup.strategy.uses_heuristic:
        for first in (0, 1):
            yield _by("you add up h along the path", setup, summing(first))


def last_edge_only(setup: GraphSetup) -> Mistakes:
    def priority_for(graph: Graph, strategy: Strategy, env: Env) -> Priority:
        def priority(route: Route) -> Scalar:
            arcs = (graph.arc(*pair) for pair in pairwise(route.states[-2:]))
            return strategy.priority(route._replace(g=total(evaluate(arc.cost, env) for arc in arcs if arc)))

        return priority

    if setup.strategy.priority_name.startswith("g"):
        yield _by("you take only the last edge's cost for g, not that of the whole path", setup, priority_for)


def closed_expanded(setup: GraphSetup) -> Mistakes:
    if setup.strategy.repeats in _CLOSING:
        for other in _REEXPANDING:
            yield "you expand a state again that was already expanded", setup.with_options(repeats=other)


def cheaper_ignored(setup: GraphSetup) -> Mistakes:
    strategy = setup.strategy
    if strategy.priority_name.startswith("g") and strategy.repeats != "add_once":
        yield "you ignore a cheaper path to a state that was reached before", setup.with_options(repeats="add_once")
    if strategy.repeats == "reopen":
        yield "you ignore a cheaper path to a state that was expanded", setup.with_options(repeats="skip_expanded")


def other_repeats(setup: GraphSetup) -> Mistakes:
    named = {each.strategy.repeats for slip in (closed_expanded, cheaper_ignored) for _, each in slip(setup)}
    for other in get_args(Repeats):
        if other != setup.strategy.repeats and other not in named:
            yield REPEATS[other], setup.with_options(repeats=other)


def arrow_backwards(setup: GraphSetup) -> Mistakes:
    graph = setup.graph
    if graph.directed:
        backwards = [edge.reversed() for edge in graph.edges if not graph.arc(edge.target, edge.source)]
        if len(backwards) <= SINGLE_ARROWS:
            for edge in backwards:
                clause = f"you follow the arrow from {edge.target} to {edge.source} backwards"
                yield clause, replace(setup, graph=replace(graph, edges=(*graph.edges, edge)))
        yield "you follow arrows backwards", replace(setup, graph=replace(graph, edges=(*graph.edges, *backwards)))


def other_ties(setup: GraphSetup) -> Mistakes:
    if setup.strategy.priority_name and setup.strategy.ties != "any":
        for other, words in TIES.items():
            if other not in (setup.strategy.ties, "any"):
                yield words, setup.with_options(ties=other)


def other_successors(setup: GraphSetup) -> Mistakes:
    for other in get_args(SuccessorOrder):
        if other != setup.strategy.successors and (
            other.endswith("alphabetical") or "listed" in setup.strategy.successors
        ):
            yield f"you try successors {ORDERS[other]}", setup.with_options(successors=other)


def other_algorithm(setup: GraphSetup) -> Mistakes:
    strategy = setup.strategy
    for name in {"bfs": ("dfs", "ucs"), "dfs": ("bfs",), "ucs": ("bfs",), "ids": ("dfs", "bfs")}.get(strategy.name, ()):
        other = STRATEGIES[name].model_validate(dict(strategy) | {"name": name})
        yield f"you use {other.title}", replace(setup, algorithm=other)


def other_heuristic(setup: GraphSetup) -> Mistakes:
    if setup.strategy.uses_heuristic:
        for name in setup.graph.heuristics:
            if name != setup.graph.heuristic_name(setup.strategy.heuristic):
                yield f"you use the heuristic {name}", setup.with_options(heuristic=name)


def limit_off(setup: GraphSetup) -> Mistakes:
    if (limit := setup.strategy.limit) is not None:
        for other, word in ((limit - 1, "early"), (limit + 1, "late")):
            if other >= 0:
                yield f"you stop one step too {word} (the start is at 0)", setup.with_options(limit=other)


_ON_A_STAR = "A* goes by g + h: the cost of the whole path, plus the heuristic of its last state alone."
_ON_GOALS = "The conventions say when a path is tested for a goal. A goal on the frontier may yet get a cheaper path."
_ON_REPEATS = "The conventions say what is done about a state that is reached again."

# The ids appear in results, so they must never change. The likelier of two that give one answer comes first.
SEARCH_SLIPS = {
    "goal_counted": SearchSlip(
        "the goal listed, or left out", "The question says if the goal is listed.", goal_counted
    ),
    "goal_on_generation": SearchSlip("the goal tested on generation", _ON_GOALS, goal_on_generation),
    "goal_on_expansion": SearchSlip("the goal tested on expansion", _ON_GOALS, goal_on_expansion),
    "cheaper_ignored": SearchSlip("a cheaper path ignored", _ON_REPEATS, cheaper_ignored),
    "closed_expanded": SearchSlip("a closed state expanded again", _ON_REPEATS, closed_expanded),
    "other_ties": SearchSlip("another rule for ties", "The conventions say which of equal paths is taken.", other_ties),
    "other_successors": SearchSlip(
        "successors in another order", "The conventions say in which order successors are tried.", other_successors
    ),
    "g_left_out": SearchSlip("g left out", _ON_A_STAR, g_left_out),
    "h_summed": SearchSlip("h added up along the path", "Only the heuristic of a path's last state counts.", h_summed),
    "other_repeats": SearchSlip("another rule for repeated states", _ON_REPEATS, other_repeats),
    "arrow_backwards": SearchSlip("an arrow followed backwards", "An arrow leads only one way.", arrow_backwards),
    "h_left_out": SearchSlip("h left out", _ON_A_STAR, h_left_out),
    "g_added": SearchSlip("g added in greedy search", "Greedy search goes by the heuristic alone.", g_added),
    "last_edge_only": SearchSlip("only the last edge's cost", "g is the cost of the whole path.", last_edge_only),
    "other_heuristic": SearchSlip("another heuristic", "The question names the heuristic to use.", other_heuristic),
    "limit_off": SearchSlip("the limit off by one", "The start is a path of 0 steps.", limit_off),
    "other_algorithm": SearchSlip(
        "another algorithm",
        "Breadth-first takes the oldest path, depth-first the newest, and uniform-cost the cheapest.",
        other_algorithm,
    ),
}
CONFUSED = "properties_confused"
LESSONS = {id: Lesson(slip.title, slip.rule) for id, slip in SEARCH_SLIPS.items()} | {
    CONFUSED: Lesson(
        "admissible taken for consistent, or the reverse",
        "Admissible compares h with the cheapest cost at each state. Consistent compares it across each edge.",
    )
}
