"""Rubric items in `marks.csv`: the score `items 1 3`, and the rows that give an item other points."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction

from grader.errors import Unreadable
from grader.grading.mark import QuestionId, Said
from grader.grading.marks_file import CONFIRM, MarkRow, as_saved, stamp
from grader.problems.question import SomeQuestion
from grader.prose import quoted
from grader.symbolic.numbers import show_score

ITEM_ROW = re.compile(r"rubric item ([0-9]{1,2})", re.IGNORECASE)  # in place of a submission
_TICKED = re.compile(r"items?\b[\s:]*(?P<numbers>.*)", re.IGNORECASE | re.DOTALL)
_POINTS = re.compile(r"[-−]?[0-9]{1,6}(?:[.,][0-9]{1,6})?")
_STAMP = 3  # characters for each item


class Rubric:
    """One question's items, with their points as they now stand."""

    def __init__(self, question: SomeQuestion) -> None:
        self.items = question.kind.rubric_items()
        self.points = [Fraction(item.points) for item in self.items]
        self.most = question.points
        self.start = self.most if all(points <= 0 for points in self.points) else Fraction(0)  # for deductions alone
        self._stamps = [stamp(item.text.split(), length=_STAMP)[1:] for item in self.items]
        self.check = "r" + "".join(self._stamps) if self.items else ""

    def ticked(self, score: str, check: str) -> list[int] | None:
        """The places of the items that a score cell names; None for any other score. Raises Unreadable.

        `check` is the rubric's as the person saw it.
        """
        typed = _TICKED.fullmatch(score.strip())
        return self.places(typed["numbers"], check) if typed else None

    def places(self, numbers: str, check: str) -> list[int]:
        if not self.items:
            raise Unreadable("this question's rubric has no items; type a number")
        words = [] if numbers.lower() == "none" else re.split(r"[\s,;+]+", numbers)
        if not all(re.fullmatch("[0-9]{1,2}", word) and 1 <= int(word) <= len(self.items) for word in words):
            raise Unreadable(f'the items must be numbers from 1 to {len(self.items)}, as "items 1 2" or "items none"')
        places = sorted({int(word) - 1 for word in words})
        self._require_unmoved(places, check)
        return places

    def _require_unmoved(self, places: Sequence[int], check: str) -> None:
        """An item may be reworded, and more may be added at the end."""
        then = re.findall(f".{{{_STAMP}}}", check[1:])
        for at in places:
            is_another = at < len(then) and then[at] != self._stamps[at]
            if is_another and (then[at] in self._stamps or self._stamps[at] in then or len(then) > len(self._stamps)):
                raise Unreadable(f"the rubric's items have moved since this was typed; {CONFIRM}")

    def score(self, places: Sequence[int]) -> Fraction:
        return min(max(self.start + sum(self.points[at] for at in places), Fraction(0)), self.most)

    def said(self, places: Sequence[int]) -> list[Said]:
        told = [Said("rubric", f"{self.items[at].text.strip()} ({_signed(self.points[at])})") for at in places]
        return told or [Said("what", "No item of the rubric applies.")]

    def in_a_cell(self) -> str:
        numbered = (f"{at + 1}: {item.text.strip()} ({_signed(self.points[at])})" for at, item in enumerate(self.items))
        return " | ".join(numbered)


def rubrics_with(rows: Sequence[MarkRow], questions: Mapping[QuestionId, SomeQuestion]) -> dict[QuestionId, Rubric]:
    """Each question's rubric, with the points that these rows give its items. Each row is told its outcome."""
    rubrics = {ids: Rubric(question) for ids, question in questions.items()}
    typed: dict[tuple[QuestionId, int], list[tuple[MarkRow, Fraction]]] = {}
    for row in rows:
        try:
            ids, at = _item_of(row, rubrics)
            typed.setdefault((ids, at), []).append((row, item_points(row.score)))
        except Unreadable as error:
            row.pass_over(str(error))
    for (ids, at), changes in typed.items():
        is_agreed = len({points for _, points in changes}) == 1
        for row, points in changes:
            if is_agreed:
                row.use(f"Replaces the {show_score(Fraction(rubrics[ids].items[at].points))} of the problem's file.")
                rubrics[ids].points[at] = points
            else:
                row.pass_over("two rows give this item different points; empty one of them")
    return rubrics


def item_points(typed: str) -> Fraction:
    if not _POINTS.fullmatch(typed.strip()):
        raise Unreadable(f"the points {quoted(typed)} must be a decimal number, such as 1.5 or -1")
    return Fraction(typed.strip().replace(",", ".").replace("−", "-"))


def _item_of(row: MarkRow, rubrics: Mapping[QuestionId, Rubric]) -> tuple[QuestionId, int]:
    typed = row.typed_ids
    alike = [
        ids
        for ids, rubric in rubrics.items()
        if rubric.items and list(map(as_saved, ids)) == list(map(as_saved, typed))
    ]
    if len(alike) > 1:
        alike = [ids for ids in alike if rubrics[ids].check == row.check] or [ids for ids in alike if ids == typed]
    if len(alike) != 1:
        raise Unreadable("no one question by this name has a rubric of items")
    rubric = rubrics[alike[0]]
    [at] = rubric.places(ITEM_ROW.sub(r"\1", row.submission), row.check)
    row.problem, row.question = alike[0]
    row.rubric, row.check = rubric.items[at].text, rubric.check
    return alike[0], at


def _signed(points: Fraction) -> str:
    return f"{'' if points < 0 else '+'}{show_score(points)}"
