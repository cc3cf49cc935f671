"""A word or a phrase, right whatever its case and spacing."""

import re
from collections.abc import Sequence

from grader import limits
from grader.answers.answer_type import RIGHT, AnswerType, Comparison, Remark, Slip, as_text, text_of, word_of, wrong
from grader.answers.inputs import Input, TextInput
from grader.errors import TooLarge, Unanswerable, Unreadable
from grader.json_types import Json
from grader.prose import listing, quoted

SHORTEST_MISSPELT = 6  # letters; shorter words that differ in one are other words
_NEGATION = re.compile(r"\b(?:not|no|non|never|neither)\b|n't")
_HYPHEN_IN_WORDS = re.compile(r"(?<=[^\W\d_]{2})-(?=[^\W\d_]{2})")


def spelling(text: str) -> str:
    """Equal for "Depth-first", "depth first" and "depthfirst"."""
    return _HYPHEN_IN_WORDS.sub("", word_of(text)).replace(" ", "")


def says(wanted: Sequence[str], given: str) -> bool:
    """Whether the answer is one of the wanted words. Raises Unanswerable where it may be meant as one."""
    if spelling(given) in map(spelling, wanted):
        return True
    for word in wanted:
        is_among_others = re.search(rf"(?<![\w-]){re.escape(word_of(word))}(?![\w-])", word_of(given))
        if _is_misspelt(spelling(word), spelling(given)) or (is_among_others and not _NEGATION.search(word_of(given))):
            raise Unanswerable("it may be other words for the same thing")
    return False


def _is_misspelt(word: str, typed: str) -> bool:
    """By one letter too many, too few, wrong or out of its place."""

    def less_a_letter(text: str) -> set[str]:
        return {text, *(text[:at] + text[at + 1 :] for at in range(len(text)))}

    is_near = len(word) >= SHORTEST_MISSPELT and word.isalpha() and abs(len(word) - len(typed)) <= 1
    return is_near and bool(less_a_letter(word) & less_a_letter(typed))


def short_text(raw: Json) -> str:
    """Raises Unreadable."""
    text = as_text(raw) if isinstance(raw, bool) else text_of(raw).strip()
    if len(text) > limits.FORMULA_CHARACTERS:
        raise TooLarge(limits.FORMULA_CHARACTERS, "characters")
    if not re.search(r"[^\s@#?!.,;]", text):
        raise Unreadable(f"{quoted(text)} is not a word")
    return text


class Words(AnswerType[tuple[str, ...], tuple[str, ...]]):
    """A key has all the words that are right, and an answer has one."""

    wanted = "a word or a short phrase"

    def read(self, raw: Json) -> tuple[str, ...]:
        return (short_text(str(raw).lower() if isinstance(raw, bool) else raw),)

    def compare(self, key: tuple[str, ...], answer: tuple[str, ...]) -> Comparison:
        return RIGHT if says(key, answer[0]) else wrong(Slip(answer[0], key))

    def are_alike(self, first: tuple[str, ...], second: tuple[str, ...]) -> bool:
        return spelling(first[0]) == spelling(second[0])

    def remark(self, slip: Slip) -> Remark:
        hint = f"{quoted(slip.given)} is not right."
        return Remark(hint, hint)

    def write(self, key: tuple[str, ...]) -> str:
        return key[0]

    def show(self, key: tuple[str, ...]) -> str:
        return listing(map(quoted, key), "or")

    def input(self) -> Input:
        return TextInput("Write a word or a short phrase.")
