"""The tree that each question is asked on: as it is written, or with another `opponent`."""

from collections.abc import Callable, Mapping

from grader.errors import ProblemError
from grader.prose import listing, quoted, suggestion
from grader.topics.gametree.algorithms.algorithm import Algorithm
from grader.topics.gametree.opponent import Opponent, opponents_kind
from grader.topics.gametree.rules import Rule
from grader.topics.gametree.tree import Tree


class Opponents:
    """`against` gives the problem's tree with an opponent."""

    def __init__(self, written: Tree, rules: Mapping[str, Rule], against: Callable[[Opponent], Tree]) -> None:
        self.written = written
        self.rules = rules
        self._against = against
        self._trees: dict[Opponent | None, Tree] = {None: written}

    def named(self, kind: str) -> Opponent | None:
        """None where the tree is written with that opponent."""
        kinds = [*self.rules, "chance"]
        if kind not in kinds:
            near = suggestion(kind, kinds) or f"; choose {listing(kinds, 'or')}"
            raise ProblemError(f"{quoted(kind)} is not a kind of node{near}", "opponent")
        if opponents_kind(self.written) is None:
            raise ProblemError("the tree has no min or chance nodes, which would be the opponent's", "opponent")
        return None if kind == opponents_kind(self.written) else Opponent(kind, self.rules.get(kind))

    def implied_by(self, algorithm: Algorithm) -> Opponent | None:
        """Expectimax takes the opponent to play at random, unless the tree has chance nodes of its own."""
        if (implied := algorithm.implied_opponent) is None:
            return None
        kinds = {rule.kind for rule in self.written.rules}
        return self.named(implied) if "min" in kinds and implied not in kinds else None

    def tree(self, opponent: Opponent | None) -> Tree:
        if opponent and opponent not in self._trees:
            self._trees[opponent] = self._against(opponent)
            self._trees[opponent].is_secret = self.written.is_secret
        return self._trees[opponent]
