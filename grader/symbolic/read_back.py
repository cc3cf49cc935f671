"""z3's expressions as numbers and formulas again. Importing this module imports z3, so it is imported late."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, cast

import z3

from grader.errors import Unanswerable
from grader.symbolic.formula import Expr, Formula, all_of, any_of, extreme, variable
from grader.symbolic.logic import Scalar
from grader.symbolic.numbers import Number, tidy
from grader.symbolic.terms import Term


def as_number(value: z3.ExprRef) -> Number:
    if not _is_number(value):
        raise Unanswerable("it turns on a number that is not rational")
    return tidy(Fraction(value.as_string()))


def _is_number(expr: z3.ExprRef) -> bool:
    return bool(z3.is_rational_value(expr) or z3.is_int_value(expr))


def read_back(*expressions: z3.ExprRef) -> list[Any]:
    """Each as a formula or a condition. Raises Unanswerable for what neither can say."""
    known: dict[int, Any] = {}  # their parts are shared many times over

    def read(expr: z3.ExprRef) -> Any:
        if (id := expr.get_id()) not in known:
            known[id] = _joined(expr, tuple(map(read, expr.children())))
        return known[id]

    return list(map(read, expressions))


def as_expr(value: Scalar) -> Expr:
    """A term or a plain number."""
    if not isinstance(value, Term):
        return cast(Expr, value)
    return _sum([(Fraction(1, value.denominator or 1), read_back(value.expr)[0])])


def _joined(expr: z3.ExprRef, args: tuple[Any, ...]) -> Any:
    if z3.is_true(expr) or z3.is_false(expr):
        return z3.is_true(expr)
    if _is_number(expr):
        return as_number(expr)
    op = expr.decl().name()
    if not args:
        return variable(op)
    if op == "to_real":
        return args[0]
    if op == "/" and not isinstance(args[1], Formula):
        return _sum([(1 / Fraction(args[1]), args[0])])
    if op in ("+", "*"):
        return tidied(op, args)
    if op == "=" and z3.is_bool(expr.arg(0)):
        op, args = "if", (*args, Formula("not", args[1:]))
    if op == "if" and z3.is_bool(expr):
        return any_of([all_of(args[:2]), all_of([Formula("not", args[:1]), args[2]])])
    if op == "if" and (found := _as_extreme(*args)):
        return found
    if op not in ("and", "or", "not", "<", "<=", ">", ">=", "="):
        raise Unanswerable("its condition cannot be written as linear inequalities")
    return Formula(op, args)


def tidied(op: str, args: Sequence[Expr]) -> Expr:
    """The operation on these arguments, with no brackets or numbers in it that a person would have worked out."""
    if op in ("min", "max"):
        return extreme(op, args)
    if op == "+":
        return _sum((1, arg) for arg in args)
    if op != "*":
        return Formula(op, tuple(args))
    factors = tuple(arg for arg in args if isinstance(arg, Formula))
    number = math.prod(arg for arg in args if not isinstance(arg, Formula))
    return _sum([(number, Formula("*", factors) if len(factors) > 1 else factors[0])]) if factors else number


def _sum(multiples: Iterable[tuple[Number, Expr]]) -> Expr:
    constant: Number = 0
    weights: dict[Formula, Number] = {}
    pending = list(multiples)
    for k, part in pending:
        if not isinstance(part, Formula):
            constant += k * part
        elif part.op == "+":
            pending += ((k, term) for term in part.args)
        elif part.op == "*" and not isinstance(part.args[0], Formula):
            pending.append((k * part.args[0], part.args[1]))
        else:
            weights[part] = weights.get(part, 0) + k
    terms: list[Expr] = [part if k == 1 else Formula("*", (tidy(k), part)) for part, k in weights.items() if k]
    if constant or not terms:
        terms.append(tidy(constant))
    return Formula("+", tuple(terms)) if len(terms) > 1 else terms[0]


def _as_extreme(test: Formula, yes: Expr, no: Expr) -> Expr | None:
    """`a if a > b else b` is max(a, b)."""
    if test.op not in ("<", ">") or set(test.args) != {yes, no}:
        return None
    return extreme("max" if (test.op == ">") == (test.args[0] == yes) else "min", [no, yes])
