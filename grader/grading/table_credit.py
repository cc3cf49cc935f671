"""Partial credit for a table.

Its entries are worked out from the numbers that the problem gives, such as a tree's leaves. What can be written without
a look at those counts once the answer shows that they were read.
"""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from grader.answers.answer_type import Path
from grader.answers.table import mean_share
from grader.symbolic.cases import Cases
from grader.symbolic.numbers import is_infinite


class Entry(NamedTuple):
    """One entry of a student's table, or of the key where they left it blank."""

    share: Fraction  # against the key
    followed: Fraction  # against what was due, given the student's own earlier entries
    is_reading: bool  # it comes straight from the given numbers
    shows_reading: bool  # it is a reading that is right, or that cannot have followed from other entries alone
    is_made_up: bool  # it is a reading, and its number cannot be a slip of the eye
    is_free: bool  # it can be written without a look at them, such as a visit count or an infinite bound

    @property
    def is_sound(self) -> bool:
        return 1 in (self.share, self.followed)


class Reading(NamedTuple):
    """The signs that a student read this problem's numbers, and those that they did not."""

    right: int = 0  # readings that show a look at them
    missed: int = 0  # readings that are blank, or wrong even by the student's own earlier entries
    slips: int = 0  # rows with any such entry, whether or not it is a reading
    has_worked: bool = False  # some entry that is not free is sound
    made_up: int = 0  # wrong readings whose number cannot be a slip of the eye

    @property
    def is_shown(self) -> bool:
        is_one_slip = self.slips <= 1 and self.has_worked and (self.right > 0 or self.made_up == 0)
        return self.right > self.missed or is_one_slip

    def joined(self, other: "Reading") -> "Reading":
        return Reading(
            self.right + other.right,
            self.missed + other.missed,
            self.slips + other.slips,
            self.has_worked or other.has_worked,
            self.made_up + other.made_up,
        )


def reading_in(entries: Mapping[Path, Entry]) -> Reading:
    unsound = {path: entry for path, entry in entries.items() if not entry.is_sound}
    worked = [entry for path, entry in entries.items() if not entry.is_free and path not in unsound]
    return Reading(
        right=sum(entry.shows_reading for entry in worked),
        missed=sum(entry.is_reading for entry in unsound.values()),
        slips=len({path[:-1] or path for path in unsound}),
        has_worked=bool(worked),
        made_up=sum(entry.is_made_up for entry in unsound.values()),
    )


def table_share(entries: Mapping[Path, Entry], is_read: bool, follow_through: Fraction) -> Fraction:
    """The entries weigh the same. Unless `is_read`, nothing follows through, and free entries can only cost."""
    if is_read:
        return mean_share({path: max(each.share, follow_through * each.followed) for path, each in entries.items()})
    counted = {path: entry for path, entry in entries.items() if not (entry.is_free and entry.share == 1)}
    return mean_share({path: entry.share for path, entry in counted.items()})


def is_guess(cases: Cases) -> bool:
    """Whether an entry holds only zeros and infinities, which are what anyone writes who has nothing to go by."""
    return all(type(then) is tuple and all(map(_is_empty, then)) for _, then in cases)


def _is_empty(part: object) -> bool:
    return part is None or isinstance(part, str) or part == 0 or is_infinite(part)
