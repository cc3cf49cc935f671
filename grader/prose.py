"""Small pieces of wording that every message shares."""

from collections.abc import Iterable

ECHO_LENGTH = 60
LISTED = 12


def printable(text: str) -> str:
    return "".join(c if c.isprintable() else " " if c.isspace() else "?" for c in text)


def quoted(value: object) -> str:
    """A user's text in quotes: on one line, printable, and cut short."""
    text = str(value)
    shown = printable(text[:ECHO_LENGTH])
    return f'"{shown}..."' if len(text) > ECHO_LENGTH else f'"{shown}"'


def listing(items: Iterable[object], conjunction: str = "and", most: int = LISTED) -> str:
    """`A, B and C`, with a count in place of the end of a long list."""
    words = [str(item) for item in items]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1} more"]
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, singular: str, plural: str = "") -> str:
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"


def suggestion(word: str, known: Iterable[str]) -> str:
    """` (did you mean "x"?)` for the nearest known word, or nothing."""
    from difflib import get_close_matches

    by_lower = {name.lower(): name for name in known}
    nearest = get_close_matches(word[:ECHO_LENGTH].lower(), by_lower, n=1)
    return f' (did you mean "{by_lower[nearest[0]]}"?)' if nearest else ""


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")
