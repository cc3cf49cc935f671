"""Known misconceptions. Each is a small change to the question or its scene, which the one solver then answers."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from grader.exact.formula import variable
from grader.exact.logic import Env, Scalar
from grader.games.blend import Blend
from grader.games.rules import MAX, MEDIAN, MIN, Chance, Choice, Rule, Value
from grader.games.tree import Node, Tree
from grader.questions import habits
from grader.questions.question import Question
from grader.questions.scene import Scene
from grader.search.alphabeta import AlphaBeta
from grader.search.habits import Habits
from grader.search.ideal import Ideal
from grader.search.mcts import Mcts


class Variation(NamedTuple):
    clause: str  # follows "This is what you get if"
    question: Question
    scene: Scene


Vary = Callable[[Question, Scene], Iterator[Variation]]
MISCONCEPTIONS: dict[str, Vary] = {}
TITLES = {"open_end": "an open end for a closed one, or the reverse", "rounding": "rounded too coarsely"}
OTHER_SIDE = {"left": "right", "right": "left"}


def misconception(title: str) -> Callable[[Vary], Vary]:
    def register(vary: Vary) -> Vary:
        MISCONCEPTIONS[vary.__name__], TITLES[vary.__name__] = vary, title
        return vary

    return register


def _with_rules(scene: Scene, rule_of: Callable[[Node], Rule | None]) -> Iterator[Scene]:
    """The scene with other rules, if any node has one."""
    if any(rule_of(node) for node in scene.tree.inner):
        yield scene.but(tree=scene.tree.with_root(scene.tree.root.changed(lambda node: rule_of(node) or node.rule)))


def _searching(question: Question, scene: Scene, kind: Any) -> Any:
    return scene.algorithm if isinstance(scene.algorithm, kind) and question.is_about_search(scene) else None


def _habit(question: Question, scene: Scene, habit: Habits, clause: str, kind: Any = AlphaBeta) -> Iterator[Variation]:
    if _searching(question, scene, kind):
        yield Variation(clause, question, scene.but(habits=habit))


@misconception("the other rule on equality")
def equality(question: Question, scene: Scene) -> Iterator[Variation]:
    if algorithm := _searching(question, scene, AlphaBeta | Ideal):
        cuts = algorithm.prune_on_equality
        clause = (
            "you do not cut on equality, though here a tie is enough"
            if cuts
            else "you cut on equality, though here a tie is not enough"
        )
        yield Variation(clause, question, scene.with_options(prune_on_equality=not cuts))


@misconception("the other direction")
def direction(question: Question, scene: Scene) -> Iterator[Variation]:
    if question.is_about_search(scene) and not isinstance(scene.algorithm, Mcts):
        order, other = scene.algorithm.order, OTHER_SIDE[scene.algorithm.order]
        yield Variation(
            f"you visit children from the {other}, not from the {order}", question, scene.with_options(order=other)
        )


@misconception("max and min swapped")
def swapped(question: Question, scene: Scene) -> Iterator[Variation]:
    for varied in _with_rules(scene, lambda node: {MAX: MIN, MIN: MAX}.get(node.rule)):
        yield Variation("you swap MAX and MIN", question, varied)


@misconception("bounds not passed down")
def no_deep_cuts(question: Question, scene: Scene) -> Iterator[Variation]:
    clause = (
        "a node knows only its parent's own bound, though both alpha and beta are handed down from every level above"
    )
    return _habit(question, scene, habits.NoDeepCuts(), clause)


@misconception("alpha not carried between the root's children")
def fresh_start(question: Question, scene: Scene) -> Iterator[Variation]:
    clause = "you start each child of the root afresh, though the root's bound carries over from one child to the next"
    return _habit(question, scene, habits.FreshStart(scene.tree.root), clause)


@misconception("bounds passed back up")
def bounds_passed_up(question: Question, scene: Scene) -> Iterator[Variation]:
    clause = "a child's alpha and beta are passed back up, though only its value goes up"
    return _habit(question, scene, habits.BoundsPassedUp(), clause)


@misconception("the deciding leaf marked as pruned")
def deciding_leaf(question: Question, scene: Scene) -> Iterator[Variation]:
    clause = "you count the leaf that causes a cut as pruned, though it has to be read first"
    return _habit(question, scene, habits.DecidingLeafPruned(), clause, AlphaBeta | Ideal)


@misconception("the other update convention")
def update(question: Question, scene: Scene) -> Iterator[Variation]:
    if question.ask == "trace" and isinstance(scene.algorithm, AlphaBeta):
        early = scene.algorithm.update == "before"
        clause = (
            "a node that cuts does not update its own bound, though here it does"
            if early
            else "a node that cuts still updates its own bound, though here it returns first"
        )
        yield Variation(clause, question, scene.with_options(update="after" if early else "before"))


@misconception("the other fail convention")
def fail(question: Question, scene: Scene) -> Iterator[Variation]:
    if (algorithm := _searching(question, scene, AlphaBeta)) and (
        question.ask == "trace" or not algorithm.prune_on_equality
    ):
        soft = algorithm.fail == "soft"
        returns = ("the bound it passed (fail-hard)", "the best value it saw (fail-soft)")[:: 1 if soft else -1]
        yield Variation(
            f"a node returns {returns[0]}, not {returns[1]}",
            question,
            scene.with_options(fail="hard" if soft else "soft"),
        )


@misconception("the true value where alpha-beta returns a bound")
def true_value(question: Question, scene: Scene) -> Iterator[Variation]:
    if question.ask == "trace":
        clause = "you give each node's minimax value, though after a cut alpha-beta returns only what it has seen"
        yield from _habit(question, scene, habits.TrueValues(), clause)


def _chance_as(question: Question, scene: Scene, rule: Rule) -> Iterator[Variation]:
    for varied in _with_rules(scene, lambda node: rule if isinstance(node.rule, Chance) else None):
        yield Variation(
            f"you treat a chance node as {rule.kind.upper()}, though it takes the weighted mean", question, varied
        )


@misconception("chance read as min")
def chance_as_min(question: Question, scene: Scene) -> Iterator[Variation]:
    return _chance_as(question, scene, MIN)


@misconception("chance read as max")
def chance_as_max(question: Question, scene: Scene) -> Iterator[Variation]:
    return _chance_as(question, scene, MAX)


@misconception("probabilities ignored")
def weights_ignored(question: Question, scene: Scene) -> Iterator[Variation]:
    for varied in _with_rules(scene, lambda n: Chance.uniform(len(n.children)) if isinstance(n.rule, Chance) else None):
        yield Variation("you take the plain mean at a chance node, without its probabilities", question, varied)


@misconception("median or a mix read as the mean")
def mean_instead(question: Question, scene: Scene) -> Iterator[Variation]:
    def as_mean(node: Node) -> Rule | None:
        if not isinstance(rule := node.rule, Blend):
            return Chance.uniform(len(node.children)) if rule is MEDIAN else None
        plain = (variable("min"), variable("max"))
        return Blend(rule.kind, rule.players, [part if part in plain else variable("mean") for part in rule.parts])

    for varied in _with_rules(scene, as_mean):
        yield Variation(
            "you take the mean of all children where a node's rule is the median or a mix", question, varied
        )


@misconception("the wrong player's component")
def wrong_player(question: Question, scene: Scene) -> Iterator[Variation]:
    players = scene.tree.players
    asked = scene.tree.player_index(getattr(question, "player", None))
    for index, other in enumerate(players):
        if asked is not None and asked != index:
            yield Variation(
                f"you give {other}'s value, not {players[asked]}'s",
                question.model_copy(update={"player": other}),
                scene,
            )
        for varied in _choosing_by(scene, dict.fromkeys(players, other)):
            yield Variation(f"every player chooses by {other}'s value, not by their own", question, varied)
    if players and asked is None and question.gives_values:
        yield Variation(
            f"you write the values in reverse: {players[0]}'s comes first", question, _players_reversed(scene)
        )
    following = dict(zip(players, (*players[1:], *players[:1]), strict=True))
    for varied in _choosing_by(scene, following):
        yield Variation("each player chooses by another player's value, not by their own", question, varied)


def _players_reversed(scene: Scene) -> Scene:
    players = scene.tree.players[::-1]

    def rule_of(node: Node) -> Rule:
        if isinstance(rule := node.rule, Blend):
            return Blend(rule.kind, players, rule.parts[::-1])
        return Choice(rule.kind, players, rule.goal) if isinstance(rule, Choice) else rule

    return scene.but(tree=Tree(scene.tree.root.changed(rule_of, lambda value: value[::-1]), players))


def _choosing_by(scene: Scene, whose: dict[str, str]) -> Iterator[Scene]:
    def rule_of(node: Node) -> Rule | None:
        player = whose.get(node.rule.kind) if isinstance(node.rule, Choice) else None
        return Choice(node.rule.kind, scene.tree.players, variable(player)) if player else None

    return _with_rules(scene, rule_of)


@misconception("the other tie-break")
def tie_break(question: Question, scene: Scene) -> Iterator[Variation]:
    side = scene.algorithm.tie_side(scene.ties)
    yield Variation(f"ties go to the {OTHER_SIDE[side]}, not to the {side}", question, scene.but(ties=OTHER_SIDE[side]))


class _CutLike(Rule):
    """Has one rule's value, and another's windows."""

    def __init__(self, rule: Rule, like: Rule) -> None:
        super().__init__(rule.kind)
        self.rule = rule
        self.like = like

    def value(self, values: Sequence[Value], env: Env) -> Value:
        return self.rule.value(values, env)

    def rank_weights(self, count: int, env: Env) -> Sequence[Scalar] | None:
        return self.like.rank_weights(count, env)

    def reordered(self, order: Sequence[int]) -> Rule:
        return _CutLike(self.rule.reordered(order), self.like)


@misconception("alpha-beta's cuts at a chance or median node")
def cuts_at_chance(question: Question, scene: Scene) -> Iterator[Variation]:
    def cut_like(node: Node) -> Rule | None:
        parent = scene.tree.parents.get(node.name)
        return None if node.rule in (MAX, MIN) else _CutLike(node.rule, MAX if parent and parent.rule is MIN else MIN)

    if _searching(question, scene, Ideal) and not scene.tree.players:
        for varied in _with_rules(scene, cut_like):
            clause = "you cut at a chance, median or mixed node as at MIN or MAX, though one child does not bound it"
            yield Variation(clause, question, varied)


@misconception("the depth limit off by one")
def depth(question: Question, scene: Scene) -> Iterator[Variation]:
    if (limit := scene.algorithm.depth) is not None:
        for other, word in ((limit - 1, "early"), (limit + 1, "late")):
            if other >= 0:
                yield Variation(
                    f"you stop one level too {word} (the root is at depth 0)", question, scene.with_options(depth=other)
                )


@misconception("nodes counted for leaves, or the reverse")
def unit(question: Question, scene: Scene) -> Iterator[Variation]:
    for option in ("of", "unit"):
        if asked := getattr(question, option, None):
            own, other = ("leaves", "nodes") if asked.endswith("leaves") else ("nodes", "leaves")
            clause = (
                "you include inner nodes, though only leaves count"
                if own == "leaves"
                else "you take only leaves, though inner nodes count too"
            )
            yield Variation(clause, question.model_copy(update={option: asked.replace(own, other)}), scene)


@misconception("a sum for a mean")
def sum_for_mean(question: Question, scene: Scene) -> Iterator[Variation]:
    clause = "a node's utility is the sum of its results, not their mean"
    yield from _habit(question, scene, habits.Sums(), clause, Mcts)
    yield from _habit(question, scene, habits.SumsWritten(), clause, Mcts)


@misconception("MIN selecting the highest")
def min_selects_highest(question: Question, scene: Scene) -> Iterator[Variation]:
    if (algorithm := _searching(question, scene, Mcts)) and algorithm.wins_for == "max":
        for varied in _with_rules(scene, lambda node: MAX if node.rule is MIN else None):
            yield Variation("MIN selects the highest utility, though it wants the lowest", question, varied)


@misconception("the wrong rollout side")
def rollout_side(question: Question, scene: Scene) -> Iterator[Variation]:
    if algorithm := _searching(question, scene, Mcts):
        other = OTHER_SIDE[algorithm.rollout]
        yield Variation(f"rollouts go {other}, not {algorithm.rollout}", question, scene.with_options(rollout=other))


@misconception("the wrong expansion side")
def expansion_side(question: Question, scene: Scene) -> Iterator[Variation]:
    if (algorithm := _searching(question, scene, Mcts)) and algorithm.expand != "all":
        side = algorithm.expansion_side
        varied = scene.with_options(expand=OTHER_SIDE[side])
        yield Variation(f"you add children from the {OTHER_SIDE[side]}, not from the {side}", question, varied)
