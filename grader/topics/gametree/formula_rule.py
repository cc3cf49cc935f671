"""Rules that a problem defines by formulas, such as (min + max)/2."""

from collections.abc import Mapping, Sequence

from grader.errors import Unreadable
from grader.symbolic.affine import Affine
from grader.symbolic.formula import Expr, Formula, evaluate, name_of, rewritten, variable, variables_in
from grader.symbolic.logic import Env, NeedsBranching, NotLinear, Scalar, Symbolic, total
from grader.symbolic.names import Names
from grader.symbolic.parser import formula_from
from grader.symbolic.printer import show
from grader.symbolic.syntax import parse
from grader.topics.gametree.rules import AGGREGATES, MAX, MIN, Rule, Value, aggregate_weights

# In a parsed rule, "min" and "min(Alice)" are variables: the aggregate of the component being computed, or of Alice's.


def parse_rule(text: str, players: Names, parameters: Names) -> Expr:
    def as_aggregate(part: Formula) -> Expr:
        if part.op == "call" and len(part.args) == 2 and name_of(part.args[1]) in players:
            return variable(f"{part.args[0]}({name_of(part.args[1])})") if part.args[0] in AGGREGATES else part
        return part

    syntax = rewritten(parse(text, Names([*AGGREGATES, *players, *parameters])), as_aggregate)
    used = variables_in(syntax)
    if bare := [name for name in used if name in players]:
        raise Unreadable(f"say which of {bare[0]}'s values is meant, as in max({bare[0]}) or mean({bare[0]})")
    return formula_from(syntax, Names([*AGGREGATES, *parameters, *(name for name in used if "(" in name)]))


class FormulaRule(Rule):
    """One formula for each player, or a single one where values are plain numbers."""

    def __init__(self, kind: str, players: Sequence[str], parts: Sequence[Expr]) -> None:
        super().__init__(kind)
        self.players = tuple(players)
        self.parts = tuple(parts)
        self._aggregates = [_aggregates_in(part) for part in self.parts]
        self._parameters = [name for name in variables_in(self.parts) if not _aggregates_in(variable(name))]
        self._weights: dict[tuple[int, tuple[tuple[str, Scalar], ...]], Sequence[Scalar] | None] = {}

    def value(self, values: Sequence[Value], env: Env) -> Value:
        if not self.players:
            return self._part(0, {"": values}, env)
        columns = dict(zip(self.players, zip(*values, strict=True), strict=True))
        return tuple(self._part(i, {**columns, "": columns[name]}, env) for i, name in enumerate(self.players))

    def _part(self, index: int, columns: Mapping[str, Sequence[Scalar]], env: Env) -> Scalar:
        known = {name: AGGREGATES[kind](columns[whose]) for name, (kind, whose) in self._aggregates[index].items()}
        return evaluate(self.parts[index], {**env, **known})

    def rank_weights(self, count: int, env: Env) -> Sequence[Scalar] | None:
        plain = tuple((name, env[name]) for name in self._parameters if not isinstance(env[name], Symbolic))
        if (count, plain) not in self._weights:
            self._weights[count, plain] = self._rank_weights(count, dict(plain))
        return self._weights[count, plain]

    def _rank_weights(self, count: int, known: dict[str, Scalar]) -> Sequence[Scalar] | None:
        known |= {name: Affine(0, ((name, 1),), _undecided) for name in AGGREGATES}
        if self.players or not set(variables_in(self.parts)) <= set(known):
            return None
        try:
            mix = evaluate(self.parts[0], known)
        except (NeedsBranching, NotLinear):
            return None
        if not isinstance(mix, Affine) or mix.constant:
            return None
        shares = [[k * weight for weight in aggregate_weights(name, count)] for name, k in mix.terms]
        weights = [total(column) for column in zip(*shares, strict=True)]
        return weights if min(weights) >= 0 and sum(weights) == 1 else None

    def component(self, player: int) -> Rule | None:
        used = self._aggregates[player]
        if any(whose not in ("", self.players[player]) for _, whose in used.values()):
            return None
        own = rewritten(self.parts[player], lambda part: variable(used[n][0]) if (n := name_of(part)) in used else part)
        return {"max": MAX, "min": MIN}.get(name_of(own) or "") or FormulaRule(self.kind, (), [own])

    def formulas(self) -> tuple[Expr, ...]:
        return self.parts

    def describe(self) -> str:
        if len(set(self.parts)) == 1:
            return f"{show(self.parts[0])} of its children"
        each = (f"{show(part)} for {name}" for name, part in zip(self.players, self.parts, strict=True))
        return f"{', and '.join(each)}, over its children"


def _aggregates_in(part: Expr) -> dict[str, tuple[str, str]]:
    """Variable: (the aggregate, whose values it takes)."""
    split = {name: name.rstrip(")").partition("(") for name in variables_in(part)}
    return {name: (kind, whose) for name, (kind, _, whose) in split.items() if kind in AGGREGATES}


def _undecided(*_: object) -> bool:
    raise NeedsBranching
