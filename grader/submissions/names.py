"""The spellings under which two names are the same. A near miss is none of them."""

import re
import unicodedata

_WORD = re.compile(r"[^\W_]+")
_LATIN_ACCENTS = re.compile("[\u0300-\u036f'’]")
# Latin letters that are not a plain letter and an accent. Other scripts stay, as many names share one transcription.
PLAIN_LETTERS = {
    "ł": "l",
    "ø": "o",
    "đ": "d",
    "ð": "d",
    "ı": "i",
    "ħ": "h",
    "æ": "ae",
    "œ": "oe",
    "þ": "th",
    "ß": "ss",
    "ς": "σ",
}
_PLAIN = str.maketrans(PLAIN_LETTERS)
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa", "đ": "dj"})


def spellings(name: str) -> set[str]:
    """A name less case, accents and punctuation, with each word first in turn: "Doe, Zoë" meets "Zoe Doe"."""
    forms = {name.casefold()}
    if not name.isascii():
        folded = unicodedata.normalize("NFC", name).casefold()
        forms = {
            unicodedata.normalize("NFKD", form).translate(_PLAIN) for form in (folded, folded.translate(_SPELT_OUT))
        }
    found: set[str] = set()
    for form in forms:
        words = _WORD.findall(_LATIN_ACCENTS.sub("", form)) or [form]
        found.update(" ".join(words[start:] + words[:start]) for start in range(len(words)))
    return found


def squashed(name: str) -> set[str]:
    """The spellings without their spaces, as in Canvas's "doejane"."""
    return {spelling.replace(" ", "") for spelling in spellings(name)}


def words_of(name: str) -> list[str]:
    return sorted({word for spelling in spellings(name) for word in spelling.split()})


def share_a_word(one: str, other: str) -> bool:
    return not set(words_of(one)).isdisjoint(words_of(other))


def group_key(name: str) -> str:
    """A group's name less what platforms drop from it in a file's name. Moodle leaves "amp;" for "&"."""
    return "".join(filter(str.isalnum, re.sub(r"(amp|lt|gt|quot);", "", name.casefold())))
