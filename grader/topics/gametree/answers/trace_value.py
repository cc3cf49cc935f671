"""The value that alpha-beta returns from a node, which many courses write as ≥8 or ≤2 where the node cuts."""

import re

from grader.answers.answer_type import Remark, Slip
from grader.answers.quantity import Numbers, Quantity
from grader.answers.scope import Scope
from grader.json_types import Json
from grader.prose import sentence
from grader.symbolic.logic import Env, Truth
from grader.symbolic.tokens import plain_formula

AT_LEAST, AT_MOST, EXACTLY = ">=", "<=", ""

_BOUND = re.compile(r"(?:(?:v|value) ?)?(?P<sign>>=|<=|=>|=<)(?P<value>.+)", re.IGNORECASE)


class TraceValue(Quantity):
    """One case holds the value and a sign: in a key that of the node's cut, and in an answer the one written."""

    def __init__(self, scope: Scope, every_node_maximizes: bool) -> None:
        super().__init__(scope)
        self.every_node_maximizes = every_node_maximizes

    def read_one(self, raw: Json) -> Numbers:
        if isinstance(raw, str) and (bound := _BOUND.fullmatch(plain_formula(raw))):
            return self.scope.formula(bound["value"]), AT_LEAST if ">" in bound["sign"] else AT_MOST
        return *super().read_one(raw), EXACTLY

    def matches(self, wanted: Numbers, given: Numbers, part: int, env: Env) -> Truth:
        return given[1] in (EXACTLY, wanted[1]) and super().matches(wanted, given, part, env)

    def representative(self, wanted: Numbers) -> Numbers:
        return wanted[0], EXACTLY

    def remark(self, slip: Slip, subject: str = "") -> Remark:
        if not (slip.given and slip.wanted and slip.given[1]) or slip.given[1] == slip.wanted[1]:
            return super().remark(slip, subject)
        sign, kind = slip.given[1], "MAX" if slip.given[1] == AT_LEAST else "MIN"
        yours = f"{self.scope.at(slip.point)}you give {sign} {self.show_one(slip.given)} for {subject}"
        rule = f"only a {kind} node that cuts returns such a bound"
        if self.every_node_maximizes:
            rule = f"only a node that cuts returns a bound, and here that is always {AT_LEAST}"
        hint = sentence(f"{yours}, but {rule}")
        return Remark(hint, f"{hint} It should be {self.show_one(slip.wanted)}.")
