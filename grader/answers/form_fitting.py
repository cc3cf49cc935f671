"""Whether a form can hold a key: a search for contents of its blanks among the pieces of the key."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, product

from grader.answers.form import Filled, Form
from grader.answers.quantity import Quantity
from grader.errors import GraderError
from grader.symbolic.cases import Case, Cases, always
from grader.symbolic.formula import (
    COMPARISONS,
    Condition,
    Expr,
    Formula,
    all_of,
    parts_of,
    variables_in,
)
from grader.symbolic.logic import quotient
from grader.symbolic.min_max_formula import single_formula
from grader.symbolic.numbers import INF

TRIES = 3_000  # for each group of blanks
Filling = dict[str, Expr]


def fits(form: Form, key: Filled) -> bool:
    """True is certain. False says that the search found no contents."""
    for filling in _case_fillings(form, key) if isinstance(key, tuple) else _fillings(form.holes, _pieces(key)):
        with suppress(GraderError):
            if form.compare(key, form.filled(dict.fromkeys(form.holes, 0) | filling)).right:
                return True
    return False


def _case_fillings(form: Form, key: Cases) -> Iterator[Filling]:
    """The conditions' blanks are chosen first; each formula's can then be chosen on its own."""
    conditions = tuple(when for when, _ in form.pattern)
    for filling in _fillings(_holes_in(form, conditions), _pieces(tuple(when for when, _ in key))):
        earlier: list[Condition] = []
        with suppress(GraderError):
            for when, then in form.pattern:
                own = form.substituted(when, filling)
                within = (Case(all_of([*earlier, own, case.when]), case.then) for case in key)
                reached = [case for case in within if _is_reached(form, case)]
                earlier.append(Formula("not", (own,)))
                for part, formula in enumerate(then if then and reached else ()):
                    filling |= _formula_filling(form, formula, tuple(Case(w, t[part]) for w, t in reached))
            yield filling


def _is_reached(form: Form, case: Case) -> bool:
    return form.scope.space.point_where(case.when) is not None


def _formula_filling(form: Form, formula: Expr, wanted: Cases) -> Filling:
    whole = single_formula(form.scope.space, wanted)
    number, key = Quantity(form.scope), tuple(Case(when, (then,)) for when, then in wanted)
    pieces = _pieces((whole, *(then for _, then in wanted)))
    if whole is None:
        return {}
    for filling in _fillings(_holes_in(form, formula), pieces):
        with suppress(GraderError):
            if number.matches_whole(key, always((form.substituted(formula, filling),))):
                return filling
    return {}


def _pieces(expr: object) -> list[Expr]:
    """What a blank might hold: the parts of an expression, and what a person could make of its numbers."""
    tops = expr if isinstance(expr, tuple) else (expr,)
    found = [*tops, *(arg for part in parts_of(expr) if part.op != "name" for arg in part.args)]
    formulas = [
        part for part in found if isinstance(part, Formula) and part.op not in (*COMPARISONS, "and", "or", "not")
    ]
    numbers = [part for part in found if part is not None and not isinstance(part, Formula | bool)]
    finite = [number for number in numbers if number and abs(number) < INF]
    derived = [*(-number for number in finite), *(quotient(a, b) for a in (1, *finite) for b in finite)]
    return list(
        dict.fromkeys([*formulas, *numbers, INF, -INF, 0, 1, *derived, *(n + d for n in finite for d in (1, -1))])
    )


def _fillings(holes: Sequence[str], pieces: list[Expr]) -> Iterator[Filling]:
    """Those that use only the likelier pieces come first."""
    ranks = (
        choice
        for top in range(len(pieces) if holes else 1)
        for choice in product(range(top + 1), repeat=len(holes))
        if not holes or top in choice
    )
    return ({hole: pieces[rank] for hole, rank in zip(holes, choice, strict=True)} for choice in islice(ranks, TRIES))


def _holes_in(form: Form, expr: object) -> list[str]:
    return [name for name in variables_in(expr) if name in form.holes]
