"""Typed mathematics to tokens, whichever keyboard or word processor it came from."""

import re
from typing import NamedTuple

from grader import limits
from grader.errors import Unreadable
from grader.exact.names import Names
from grader.exact.numbers import FEWEST_PLACES, Number, Typed, tidy
from grader.prose import quoted

# Not NFKC, which would read 3² as 32 and 1½ as 11/2.
_PLAIN_FORMS = str.maketrans(
    dict.fromkeys("−–—‐‑‒－", "-")
    | dict.fromkeys("×·⋅∙∗", "*")
    | dict.fromkeys("÷⁄∕", "/")
    | dict.fromkeys("\u200b\u200c\u200d\u2060\ufeff\u200e\u200f", "")
    | dict(zip("０１２３４５６７８９（），＋＜＞＝", "0123456789(),+<>=", strict=True))
    | dict(zip("₀₁₂₃₄₅₆₇₈₉", "0123456789", strict=True))
    | {"≤": "<=", "≥": ">=", "⩽": "<=", "⩾": ">=", "≦": "<=", "≧": ">=", "≠": "!=", "→": "->"}
    | {
        "∞": " inf ",
        "∪": " or ",
        "∨": " or ",
        "∩": " and ",
        "∧": " and ",
        "¬": " not ",
        "∈": " in ",
        "∉": " not in ",
        "∅": "{}",
    }
    | {"²": "^2", "³": "^3", "½": " 1/2", "¼": " 1/4", "¾": " 3/4", "⅓": " 1/3", "⅔": " 2/3"}
)
_TOKEN = re.compile(
    r"""\s*(?:
        (?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?P<exponent>[eE][-+]?[0-9]+)?)
      | (?P<word>\.(?i:inf)\b|[^\W\d](?:[\w.]*\w)?)
      | (?P<sign><=|>=|=<|=>|==|!=|<>|&&|\|\||\*\*|[-+*/^<>=()\[\]{},;|&])
    )""",
    re.VERBOSE,
)
_SYNONYMS = {"=<": "<=", "=>": ">=", "==": "=", "<>": "!=", "&&": "and", "&": "and", "||": "or", "**": "^", ";": ","}
_SYNONYMS |= dict.fromkeys(("inf", ".inf", "infinity", "infty", "oo"), "inf") | {"u": "or"}
KEYWORDS = frozenset(("and", "or", "not", "in", "min", "max", "abs", "inf"))


class Token(NamedTuple):
    kind: str  # "number", "name", "end", or the sign or keyword itself
    text: str


def plain(text: str) -> str:
    return " ".join((text if text.isascii() else text.translate(_PLAIN_FORMS)).split())


def tokenize(text: str, names: Names) -> list[Token]:
    if len(text) > limits.FORMULA_CHARACTERS:
        raise Unreadable(f"it is too large: the limit is {limits.FORMULA_CHARACTERS:,} characters")
    text = plain(text).removesuffix(".").rstrip()
    tokens: list[Token] = []
    position = 0
    while position < len(text):
        match = _TOKEN.match(text, position)
        if match is None:
            raise Unreadable(f"{quoted(text[position:].strip()[0])} has no meaning here")
        position = match.end()
        if exponent := match["exponent"]:
            if names.find(exponent) or exponent[0] in names:  # with a parameter E, 2E+1 is a product
                position = match.start("exponent")
            tokens.append(Token("number", text[match.start("number") : position]))
        elif match["number"]:
            tokens.append(Token("number", match["number"]))
        elif match["word"]:
            tokens += _words(match["word"], names)
        else:
            tokens.append(Token(_SYNONYMS.get(match["sign"], match["sign"]), match["sign"]))
    return [*tokens, Token("end", "")]


def _words(word: str, names: Names) -> list[Token]:
    keyword = _SYNONYMS.get(word.lower(), word.lower())
    name = names.find(word)
    if keyword in KEYWORDS and (name is None or name.lower() in KEYWORDS):
        return [Token(keyword, word)]
    letters = [names.find(letter) for letter in word]
    if name is None and len(word) == 2 and all(letters):  # qX is q times X
        return [Token("name", str(letter)) for letter in letters]
    return [Token("name", name or word)]


def number_from(text: str) -> Number:
    digits, _, exponent = text.lower().partition("e")
    if len(text) > limits.NUMBER_DIGITS or abs(int(exponent or 0)) > limits.NUMBER_DIGITS:
        raise Unreadable(f"the number is too large: the limit is {limits.NUMBER_DIGITS} digits")
    if text.isdigit():
        return int(text)
    number = Typed(text)
    number.places = len(digits.partition(".")[2]) - int(exponent or 0)
    return number if number.places > FEWEST_PLACES else tidy(number)
