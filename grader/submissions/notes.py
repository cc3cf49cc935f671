"""What there is to say about a submission, apart from its marks."""

from typing import Literal, NamedTuple


class Note(NamedTuple):
    """A `doubt` holds the result for a person. So does a `breach` of the set's rules, unless the set rejects those."""

    text: str
    kind: Literal["remark", "doubt", "breach"] = "remark"
    private: bool = False  # it speaks of other students or of the marking, so only the TA sees it
    is_about_lack: bool = False  # it says why there is no file of answers


def for_the_ta(text: str) -> Note:
    return Note(text, "doubt", private=True)
