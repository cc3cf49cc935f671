"""Whether a form can hold a key: a search for contents of its blanks among the pieces of the key."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy
from itertools import islice, product
from typing import Any

from grader.answers.form import Form, filled
from grader.answers.quantity import Quantity
from grader.answers.range import Range
from grader.errors import GraderError
from grader.exact.cases import Case, Cases
from grader.exact.formula import (
    COMPARISONS,
    Formula,
    all_of,
    evaluate,
    name_of,
    parts_of,
    rewritten,
    variables_in,
)
from grader.exact.lattice import single_formula
from grader.exact.logic import quotient
from grader.exact.names import Names
from grader.exact.numbers import INF
from grader.exact.printer import show

TRIES = 3_000  # for each group of blanks
Filling = dict[str, Any]


def fitting(form: Form, key: Any) -> list[str] | None:
    """Contents that make the form the key, if the search finds any."""
    holes = [f"blank{number}" for number in range(form.blanks)]
    shape = copy(form.inner)
    assert isinstance(shape, Quantity | Range)
    shape.scope = shape.scope._replace(names=Names([*form.names, *holes]))
    pattern: Any = shape.read(filled(form.form, iter(holes)))
    if isinstance(shape, Range):
        fillings = _fillings(holes, _pieces(key))
    else:
        fillings = _case_fillings(shape, pattern, key, holes)
    for filling in fillings:
        contents = [show(filling.get(hole, 0)) for hole in holes]
        with suppress(GraderError):
            if form.compare(key, form.read(contents)).right:
                return contents
    return None


def _case_fillings(shape: Quantity, pattern: Cases, key: Cases, holes: list[str]) -> Iterator[Filling]:
    """The conditions' blanks are chosen first; each formula's can then be chosen on its own."""
    conditions = tuple(when for when, _ in pattern)
    for filling in _fillings(_among(holes, conditions), _pieces(tuple(when for when, _ in key))):
        earlier: list[Any] = []
        for when, then in pattern:
            own = _with(when, filling)
            region = all_of([*earlier, own])
            earlier.append(Formula("not", (own,)))
            reached = [Case(all_of([region, case.when]), case.then) for case in key]
            reached = [case for case in reached if _is_reached(shape, case)]
            for part, formula in enumerate(then if reached else ()):
                filling |= _formula_filling(shape, formula, tuple(Case(w, t[part]) for w, t in reached), holes)
        yield filling


def _is_reached(shape: Quantity, case: Case) -> bool:
    return shape.scope.space.find(lambda env: evaluate(case.when, env)) is not None


def _formula_filling(shape: Quantity, formula: Any, wanted: Cases, holes: list[str]) -> Filling:
    whole = single_formula(shape.scope.space, wanted)
    number = Quantity(shape.scope)
    key = tuple(Case(when, (then,)) for when, then in wanted)
    for filling in _fillings(_among(holes, formula), _pieces((whole, *(then for _, then in wanted)))):
        with suppress(GraderError):
            if whole is not None and number.compare(key, (Case(True, (_with(formula, filling),)),)).right:
                return filling
    return {}


def _pieces(expr: Any) -> list[Any]:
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


def _fillings(holes: Sequence[str], pieces: list[Any]) -> Iterator[Filling]:
    """Those that use only the likelier pieces come first."""
    ranks = (
        choice
        for top in range(len(pieces) if holes else 1)
        for choice in product(range(top + 1), repeat=len(holes))
        if not holes or top in choice
    )
    return ({hole: pieces[rank] for hole, rank in zip(holes, choice, strict=True)} for choice in islice(ranks, TRIES))


def _among(holes: list[str], expr: Any) -> list[str]:
    return [name for name in variables_in(expr) if name in holes]


def _with(expr: Any, filling: Filling) -> Any:
    return rewritten(expr, lambda part: filling.get(name_of(part) or "", part))
