"""What answers that are sets share: their partial credit, and the words for an empty one."""

import re
from collections.abc import Set
from fractions import Fraction

from grader.answers.answer_type import word_of
from grader.json_types import Json

_NOTHING = re.compile(
    r"not possible|impossible|\{ ?\}|\[ ?\]|(?:the )?empty(?: set| list)?"
    r"|(?:none(?: of them)?|nothing|no (?:leaf|leaves|nodes?|branch|branches|edges?|cuts?|cutoffs?|pruning))"
    r"(?:(?: is| are| gets?| can be| will be)? (?:pruned|cut|skipped))?"
)


def says_nothing(raw: Json) -> bool:
    return bool(_NOTHING.fullmatch(word_of(raw)))


def set_share(wanted: Set[object], given: Set[object], choices: int) -> Fraction:
    """The share of the key listed, less the share of the other choices listed."""
    extra = len(given - wanted)
    found = Fraction(len(given & wanted), len(wanted) or 1)
    return max(found - Fraction(extra, max(choices - len(wanted), extra, 1)), Fraction(0))
