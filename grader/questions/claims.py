"""Claims about a search, such as {pruned: L5} or {value: "> 5"}."""

from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Any, NamedTuple

from pydantic import WithJsonSchema

from grader.answers.node_names import named_nodes
from grader.answers.nodes import LeafSet
from grader.answers.quantity import Quantity
from grader.errors import Misstated, Unreadable, within
from grader.exact.formula import evaluate, variables_in
from grader.exact.logic import Truth, equal, every, negation
from grader.exact.names import Names
from grader.exact.parser import parse_condition
from grader.exact.printer import show
from grader.games.rules import components
from grader.prose import listing, quoted, suggestion
from grader.questions.narration import choice_step, search_steps, value_reason
from grader.questions.question import Question, require_pruning, tie_rule
from grader.questions.scene import Scene
from grader.search.run import Run


class Claim(NamedTuple):
    text: str
    holds: Callable[[Run], Truth]
    facts: Callable[[Run], list[str]]  # what is so at one point, in the claim's terms
    is_about_search: bool = False
    is_about_choice: bool = False


def read_claim(raw: Any, scene: Scene) -> Claim:
    if isinstance(raw, list) and raw:
        return _all([_read_at(index, part, scene) for index, part in enumerate(raw)])
    kinds = [kind for kind in raw if kind in _READERS] if isinstance(raw, dict) else []
    for label in raw if isinstance(raw, dict) else ():
        if label not in kinds and not (label in ("node", "player") and "value" in kinds):
            raise Misstated(f"{quoted(label)} is not part of a claim{suggestion(label, _READERS)}", label)
    if not kinds:
        raise Misstated(f"a claim is one of {listing(_READERS, 'or')}, as {{pruned: L5}}; or a list of claims")
    claims = []
    for kind in kinds:
        with within(kind):
            claims.append(_READERS[kind](raw, scene))
    return _all(claims)


def _read_at(index: int, raw: Any, scene: Scene) -> Claim:
    with within(index):
        return read_claim(raw, scene)


def _all(claims: list[Claim]) -> Claim:
    return Claim(
        ", and ".join(claim.text for claim in claims),
        lambda run: every(claim.holds(run) for claim in claims),
        lambda run: list(dict.fromkeys(fact for claim in claims for fact in claim.facts(run))),
        any(claim.is_about_search for claim in claims),
        any(claim.is_about_choice for claim in claims),
    )


def _not(raw: Any, scene: Scene) -> Claim:
    claim = read_claim(raw["not"], scene)
    return claim._replace(text=f"it is not so that ({claim.text})", holds=lambda run: negation(claim.holds(run)))


def _about_search(text: str, holds: Callable[[Run], Truth]) -> Claim:
    def facts(run: Run) -> list[str]:
        return [f"The search skips {listing(node.name for node in run.search.skipped) or 'nothing'}."]

    return Claim(text, holds, facts, is_about_search=True)


def _listed(raw: Any, scene: Scene) -> list[str]:
    require_pruning(scene)
    return [scene.node(node.name).name for node in named_nodes(raw, scene.tree)]


def _are(names: list[str]) -> str:
    return f"{listing(names, most=len(names))} {'is' if len(names) == 1 else 'are'}"


def _pruned(raw: Any, scene: Scene) -> Claim:
    if not (names := _listed(raw["pruned"], scene)):
        raise Misstated("this names no node; to claim that nothing is pruned, write {only_pruned: []}")
    return _about_search(
        f"{_are(names)} pruned", lambda run: every(negation(run.is_visited(run.tree[n])) for n in names)
    )


def _visited(raw: Any, scene: Scene) -> Claim:
    if not (names := _listed(raw["visited"], scene)):
        raise Misstated("this names no node")
    return _about_search(f"{_are(names)} visited", lambda run: every(run.is_visited(run.tree[name]) for name in names))


def _only_pruned(raw: Any, scene: Scene) -> Claim:
    names = _listed(raw["only_pruned"], scene)
    leaves = LeafSet(scene.scope, scene.tree, scene.searched, None).read_one(names)

    def holds(run: Run) -> Truth:
        return every(
            negation(run.is_visited(leaf)) if leaf.name in leaves else run.is_visited(leaf) for leaf in run.tree.leaves
        )

    return _about_search(f"{_are(names)} pruned but nothing else is" if names else "nothing is pruned", holds)


def _move(raw: Any, scene: Scene) -> Claim:
    names = [scene.node(node.name).name for node in named_nodes(raw["move"], scene.tree)]
    if len(names) != 1 or names[0] == scene.tree.root.name:
        raise Misstated("name the one child that is chosen")
    child, parent = names[0], scene.arranged.path_to(names[0])[-2]
    if not scene.arranged.chooses(parent):
        raise Misstated(f"{parent.name}, the parent of {child}, does not choose")
    return Claim(
        f"{parent.name} chooses {child}",
        lambda run: run.is_chosen(run.tree[parent.name], run.tree[child]),
        lambda run: [choice_step(run, run.tree[parent.name], any_tie=False)],
        is_about_choice=True,
    )


def _value(raw: Any, scene: Scene) -> Claim:
    name, player = scene.node(raw.get("node")).name, scene.tree.player_index(raw.get("player"))
    whose = "" if player is None else f" for {scene.tree.players[player]}"
    subject = f"the value of {name}{whose}"
    scope = scene.scope._replace(names=Names([*scene.parameters, *scene.unknowns]))

    def value(run: Run) -> Any:
        whole = run.value(run.tree[name])
        return whole if player is None else whole[player]

    def facts(run: Run) -> list[str]:
        return [value_reason(run, run.tree[name]) or f"{name} = {show(run.value(run.tree[name]))}."]

    is_tuple = bool(scene.tree.players) and player is None
    with suppress(Unreadable):
        wanted = Quantity(scope, scene.tree.players if is_tuple else ()).read_one(raw["value"])
        return Claim(
            f"{subject} is {show(wanted)}", lambda run: equal(components(value(run)), evaluate(wanted, run.env)), facts
        )
    if is_tuple:
        raise Misstated('give the whole tuple, or say whose value is meant with "player"')
    text = f"[{', '.join(map(str, raw['value']))}]" if isinstance(raw["value"], list) else str(raw["value"])
    condition = parse_condition(text, Names(["value", *scope.names]), subject="value")
    if "value" not in variables_in(condition):
        raise Misstated('this says nothing of the value; write it as "> 5" or "2 < value <= 5"')
    stated = show(condition).replace("value", subject)
    return Claim(stated, lambda run: evaluate(condition, {**run.env, "value": value(run)}), facts)


_READERS: dict[str, Callable[[Any, Scene], Claim]] = {
    "pruned": _pruned,
    "only_pruned": _only_pruned,
    "visited": _visited,
    "move": _move,
    "value": _value,
    "not": _not,
}


class AboutClaim(Question):
    when: Annotated[Any, WithJsonSchema({"type": ["object", "array"], "description": "A claim, such as {pruned: L5}."})]

    def claim(self, scene: Scene) -> Claim:
        if not scene.space.variables and not scene.space.pinned:
            raise Misstated("the tree has no parameter or unknown leaf for the claim to depend on")
        with within("when"):
            return read_claim(self.when, scene)

    def is_about_search(self, scene: Scene) -> bool:
        return self.claim(scene).is_about_search

    def conventions(self, scene: Scene) -> list[str]:
        return [*super().conventions(scene), *[tie_rule(scene)] * self.claim(scene).is_about_choice]

    def narrate(self, scene: Scene, run: Run) -> list[str]:
        claim = self.claim(scene)
        return [*(search_steps(run) if claim.is_about_search else []), *claim.facts(run)]
