"""Claims about a search, such as {pruned: L5} or {value: "> 5"}."""

from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, NamedTuple

from pydantic import WithJsonSchema

from grader.answers.answer_type import Key
from grader.answers.quantity import Quantity
from grader.errors import ProblemError, Unreadable, within
from grader.json_types import Json
from grader.problems.steps import Step
from grader.prose import listing, quoted, suggestion
from grader.symbolic.formula import evaluate, variables_in
from grader.symbolic.logic import Truth, equal, every, negation
from grader.symbolic.names import Names
from grader.symbolic.parser import parse_condition
from grader.symbolic.printer import show, show_point
from grader.symbolic.space import Point
from grader.topics.gametree.algorithms.run import Run
from grader.topics.gametree.answers.node_names import named_nodes
from grader.topics.gametree.answers.nodes import LeafSet
from grader.topics.gametree.explanations.cuts import search_steps
from grader.topics.gametree.explanations.values import (
    choice_step,
    value_reason,
)
from grader.topics.gametree.questions.tree_question import (
    TreeKind,
    pruning_of,
    tie_rule,
)
from grader.topics.gametree.rules import Value, components
from grader.topics.gametree.setup import SearchSetup


class Claim(NamedTuple):
    text: str
    holds: Callable[[Run], Truth]
    facts: Callable[[Run], list[Step]]  # what is so at one point, in the claim's terms
    is_about_search: bool = False
    is_about_choice: bool = False


def read_claim(raw: Json, setup: SearchSetup) -> Claim:
    if isinstance(raw, list) and raw:
        return _all([_read_at(index, part, setup) for index, part in enumerate(raw)])
    options = raw if isinstance(raw, dict) else {}
    kinds = [kind for kind in options if kind in _READERS]
    for label in options:
        if label not in kinds and not (label in ("node", "player") and "value" in kinds):
            raise ProblemError(f"{quoted(label)} is not part of a claim{suggestion(label, _READERS)}", label)
    if not kinds:
        raise ProblemError(f"a claim is one of {listing(_READERS, 'or')}, as {{pruned: L5}}; or a list of claims")
    claims = []
    for kind in kinds:
        with within(kind):
            claims.append(_READERS[kind](raw, setup))
    return _all(claims)


def _read_at(index: int, raw: Json, setup: SearchSetup) -> Claim:
    with within(index):
        return read_claim(raw, setup)


def _all(claims: list[Claim]) -> Claim:
    return Claim(
        ", and ".join(claim.text for claim in claims),
        lambda run: every(claim.holds(run) for claim in claims),
        lambda run: list(dict.fromkeys(fact for claim in claims for fact in claim.facts(run))),
        any(claim.is_about_search for claim in claims),
        any(claim.is_about_choice for claim in claims),
    )


def _not(raw: Json, setup: SearchSetup) -> Claim:
    claim = read_claim(raw["not"], setup)
    return claim._replace(text=f"it is not so that ({claim.text})", holds=lambda run: negation(claim.holds(run)))


def _about_search(text: str, holds: Callable[[Run], Truth]) -> Claim:
    def facts(run: Run) -> list[Step]:
        skipped = tuple(node.name for node in run.trace.skipped)
        return [Step(f"The search skips {listing(skipped) or 'nothing'}.", skipped)]

    return Claim(text, holds, facts, is_about_search=True)


def _listed(raw: Json, setup: SearchSetup) -> list[str]:
    pruning_of(setup)
    return [setup.node(node.name).name for node in named_nodes(raw, setup.tree)]


def _are(names: list[str]) -> str:
    return f"{listing(names, most=len(names))} {'is' if len(names) == 1 else 'are'}"


def _pruned(raw: Json, setup: SearchSetup) -> Claim:
    if not (names := _listed(raw["pruned"], setup)):
        raise ProblemError("this names no node; to claim that nothing is pruned, write {only_pruned: []}")
    return _about_search(
        f"{_are(names)} pruned", lambda run: every(negation(run.is_visited(run.tree[n])) for n in names)
    )


def _visited(raw: Json, setup: SearchSetup) -> Claim:
    if not (names := _listed(raw["visited"], setup)):
        raise ProblemError("this names no node")
    return _about_search(f"{_are(names)} visited", lambda run: every(run.is_visited(run.tree[name]) for name in names))


def _only_pruned(raw: Json, setup: SearchSetup) -> Claim:
    names = _listed(raw["only_pruned"], setup)
    leaves = LeafSet(setup.scope, setup.tree, setup.searched, None).read_one(names)

    def holds(run: Run) -> Truth:
        return every(
            negation(run.is_visited(leaf)) if leaf.name in leaves else run.is_visited(leaf) for leaf in run.tree.leaves
        )

    return _about_search(f"{_are(names)} pruned but nothing else is" if names else "nothing is pruned", holds)


def _move(raw: Json, setup: SearchSetup) -> Claim:
    names = [setup.node(node.name).name for node in named_nodes(raw["move"], setup.tree)]
    if len(names) != 1 or names[0] == setup.tree.root.name:
        raise ProblemError("name the one child that is chosen")
    child, parent = names[0], setup.arranged.path_to(names[0])[-2]
    if not setup.arranged.chooses(parent):
        raise ProblemError(f"{parent.name}, the parent of {child}, does not choose")
    return Claim(
        f"{parent.name} chooses {child}",
        lambda run: run.is_chosen(run.tree[parent.name], run.tree[child]),
        lambda run: [choice_step(run, run.tree[parent.name], any_tie=False)],
        is_about_choice=True,
    )


def _value(raw: Json, setup: SearchSetup) -> Claim:
    name, player = setup.node(raw.get("node")).name, setup.tree.player_index(raw.get("player"))
    whose = "" if player is None else f" for {setup.tree.players[player]}"
    subject = f"the value of {name}{whose}"
    scope = setup.scope._replace(names=Names([*setup.parameters, *setup.unknowns]))

    def value(run: Run) -> Value:
        whole = run.stated(run.tree[name], run.value(run.tree[name]))
        return whole if player is None else whole[player]

    def facts(run: Run) -> list[Step]:
        return [value_reason(run, run.tree[name])]

    is_tuple = bool(setup.tree.players) and player is None
    with suppress(Unreadable):
        wanted = Quantity(scope, setup.tree.players if is_tuple else ()).read_one(raw["value"])
        return Claim(
            f"{subject} is {show(wanted)}", lambda run: equal(components(value(run)), evaluate(wanted, run.env)), facts
        )
    if is_tuple:
        raise ProblemError('give the whole tuple, or say whose value is meant with "player"')
    text = f"[{', '.join(map(str, raw['value']))}]" if isinstance(raw["value"], list) else str(raw["value"])
    condition = parse_condition(text, Names(["value", *scope.names]), subject="value")
    if "value" not in variables_in(condition):
        raise ProblemError('this says nothing of the value; write it as "> 5" or "2 < value <= 5"')
    stated = show(condition).replace("value", subject)
    return Claim(stated, lambda run: evaluate(condition, {**run.env, "value": value(run)}), facts)


_READERS: dict[str, Callable[[Json, SearchSetup], Claim]] = {
    "pruned": _pruned,
    "only_pruned": _only_pruned,
    "visited": _visited,
    "move": _move,
    "value": _value,
    "not": _not,
}


def taking(point: Point) -> Step:
    return Step(f"Take {show_point(point)}.", tuple(point))


class AboutClaim(TreeKind[Key]):
    when: Annotated[
        Json, WithJsonSchema({"type": ["object", "array"], "description": "A claim, such as {pruned: L5}."})
    ]

    def claim(self, setup: SearchSetup) -> Claim:
        if not setup.space.variables and not setup.space.pinned:
            raise ProblemError("the tree has no parameter or unknown leaf for the claim to depend on")
        with within("when"):
            return read_claim(self.when, setup)

    def is_about_search(self, setup: SearchSetup) -> bool:
        return self.claim(setup).is_about_search

    def conventions(self, setup: SearchSetup) -> list[str]:
        sentences = super().conventions(setup)
        return [*sentences, tie_rule(setup)] if self.claim(setup).is_about_choice else sentences

    def narrate(self, setup: SearchSetup, run: Run) -> list[Step]:
        claim = self.claim(setup)
        return [*(search_steps(run.trace) if claim.is_about_search else []), *claim.facts(run)]
