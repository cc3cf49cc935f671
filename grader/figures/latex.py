"""Plain text to LaTeX that pdflatex compiles, whatever the text holds."""

import re
import unicodedata

PREAMBLE = r"""\usepackage[T1]{fontenc}
\usepackage[utf8]{inputenc}
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\usepackage{amsmath,amssymb,graphicx,tikz}"""

_MATH = {
    "≤": "le",
    "≥": "ge",
    "≠": "ne",
    "∞": "infty",
    "∈": "in",
    "∪": "cup",
    "∩": "cap",
    "≈": "approx",
    "√": "surd",
    "→": "to",
    "←": "gets",
    "⇒": "Rightarrow",
    "∧": "wedge",
    "∨": "vee",
    "∅": "emptyset",
    "λ": "lambda",
    "ℝ": "mathbb{R}",
    "∑": "sum",
    "∀": "forall",
    "∃": "exists",
    "⊆": "subseteq",
    "↑": "uparrow",
    "↓": "downarrow",
    "⋅": "cdot",
}
_COMMANDS = {
    **{sign: "\\" + sign for sign in "#$%&_{}"},
    **{sign: f"{{{sign}}}" for sign in "[]<>*"},  # these could join the command or the letter before them
    **{sign: rf"\ensuremath{{\{name}}}" for sign, name in _MATH.items()},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "`": r"\textasciigrave{}",
    '"': r"\textquotedbl{}",
    "−": r"\ensuremath{-}",
    **{low: rf"\textsubscript{{{digit}}}" for digit, low in enumerate("₀₁₂₃₄₅₆₇₈₉")},
}
_GREEK = "αβγδεζηθικμνξπρστυφχψωΓΔΘΞΠΣΦΨΩ"
_IN_THE_FONT = "ßæÆøØœŒłŁđĐıþÞðÐ«»°§…–—‘’“”„×÷±·¬€£¿¡²³½"


def escaped(text: str) -> str:
    spelt = "".join(map(_letter, unicodedata.normalize("NFC", " ".join(re.split(r"\s+", text)))))
    return re.sub(r"([-,'])(?=\1)", r"\1{}", spelt)


def math_command(sign: str) -> str | None:
    """What a Greek letter or a mathematical sign is called in a formula."""
    if sign in _GREEK:
        name = unicodedata.name(sign).split()[-1]
        return rf"\{name.capitalize() if sign.isupper() else name.lower()} "
    command = _MATH.get(sign) or {"×": "times", "·": "cdot", "±": "pm", "¬": "neg", "…": "dots"}.get(sign)
    return "-" if sign == "−" else command and rf"\{command} "


def _letter(letter: str) -> str:
    if letter in _COMMANDS:
        return _COMMANDS[letter]
    if letter in _GREEK:
        return rf"\ensuremath{{{math_command(letter)}}}"
    is_latin = letter < "\u0180" and unicodedata.normalize("NFD", letter).isprintable()
    if letter in _IN_THE_FONT or (is_latin and unicodedata.normalize("NFD", letter)[0].isascii()):
        return letter
    return f"{{[}}U+{ord(letter):04X}{{]}}"
