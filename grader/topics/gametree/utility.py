"""A utility function, which is applied to each leaf before the search."""

from dataclasses import dataclass

from grader.errors import ProblemError, Unreadable, within
from grader.symbolic.formula import FUNCTIONS, Expr, Formula, parts_of, variables_in
from grader.symbolic.inexact import inexact
from grader.symbolic.irrational import has_irrationals
from grader.symbolic.names import Names
from grader.symbolic.parser import parse_formula, substituted
from grader.symbolic.printer import show
from grader.topics.gametree.rules import Value

LEAF = "leaf"


@dataclass(frozen=True)
class Utility:
    formula: Expr  # in `leaf` and the parameters
    may_be_irrational: bool  # so only in a problem without variables

    def __call__(self, value: Value) -> Value:
        if type(value) is tuple:
            return tuple(map(self, value))
        try:
            result = substituted(self.formula, {LEAF: value})
        except Unreadable as error:
            raise ProblemError(f"the utility of {show(value)} is no number: {error}", "utility") from error
        if not self.may_be_irrational and (has_irrationals(result) or any(map(_is_inexact, parts_of(result)))):
            raise ProblemError(
                f"the utility of {show(value)} is {show(result)}, which has no exact answer beside parameters or "
                "unknown leaves",
                "utility",
            )
        return result if isinstance(result, Formula) else inexact(result)


def read_utility(text: str, parameters: Names, has_variables: bool) -> Utility:
    with within("utility"):
        formula = parse_formula(text, Names([LEAF, *parameters]))
        if LEAF not in variables_in(formula):
            raise ProblemError(f'a utility is a formula in "{LEAF}", such as {LEAF}^2 or sqrt({LEAF})')
    return Utility(formula, may_be_irrational=not has_variables)


def _is_inexact(part: Formula) -> bool:
    return part.op in FUNCTIONS or (part.op == "^" and getattr(part.args[1], "denominator", 0) != 1)
