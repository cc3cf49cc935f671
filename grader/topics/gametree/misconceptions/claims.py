"""Misconceptions about what a claim says."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from grader.json_types import Json
from grader.topics.gametree.misconceptions.change import Change, Changes
from grader.topics.gametree.questions.catalog import QUESTIONS
from grader.topics.gametree.setup import SearchSetup

if TYPE_CHECKING:
    from grader.topics.gametree.questions.tree_question import SomeTreeKind


def opposite_claim(kind: SomeTreeKind, setup: SearchSetup) -> Changes:
    if kind.ask == "range":
        yield Change("you give the values for which the claim fails", setup, (("when", {"not": dict(kind)["when"]}),))


def pruned_too(kind: SomeTreeKind, setup: SearchSetup) -> Changes:
    claim = dict(kind).get("when")
    for written, read, clause in (
        ("only_pruned", "pruned", "other leaves may be pruned too, though the claim says that none is"),
        ("pruned", "only_pruned", "no other leaf may be pruned, though the claim allows that"),
    ):
        if (misread := _renamed(claim, written, read)) != claim:
            yield Change(clause, setup, (("when", misread),))


def _renamed(claim: Json, old: str, new: str) -> Json:
    if isinstance(claim, list):
        return [_renamed(part, old, new) for part in claim]
    if isinstance(claim, dict):
        return {new if word == old and part else word: _renamed(part, old, new) for word, part in claim.items()}
    return claim


def some_for_all(kind: SomeTreeKind, setup: SearchSetup) -> Changes:
    others = {
        "possible": ("certain", "all values, though some are enough"),
        "certain": ("possible", "some values, though it must for all"),
    }
    if quantifier := dict(kind).get("unknowns"):
        misread = "all" if quantifier == "some" else "some"
        yield Change(f"you ask whether it holds for {misread} values of the unknowns", setup, (("unknowns", misread),))
    if kind.ask in others:
        ask, words = others[kind.ask]
        other = cast("SomeTreeKind", QUESTIONS[ask].model_construct(**dict(kind)))
        yield Change(f"you ask whether it holds for {words}", setup, kind=other)
