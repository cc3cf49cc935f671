"""One formula of LaTeX, checked, and then as LaTeX that is safe to compile, as MathML, or as plain text."""

import html
import re
from functools import lru_cache
from itertools import pairwise
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

from grader import limits
from grader.errors import GraderError
from grader.figures.latex import escaped, math_command
from grader.markup.math_commands import (
    ARGUMENTS,
    ENVIRONMENT_SYNONYMS,
    ENVIRONMENTS,
    OTHERS,
    SIZES,
    SYNONYMS,
    TEXT_COMMANDS,
)
from grader.prose import quoted, suggestion

_TOKEN = re.compile(
    r"\\(?P<font>text[a-z]{0,2}|mbox|emph) *\{(?P<words>(?:[^{}\\$]|\\[%$#&_ ])*)\}"
    r"|\\operatorname(?P<star>\*?) *\{(?P<operator>(?:[A-Za-z0-9 -]|\\[,;!])+)\}"
    r"|\\(?P<side>begin|end) *\{(?P<environment>[^{}]*)\}|\\[A-Za-z]+|\\.|.",
    re.DOTALL,
)
_DELIMITER = re.compile(r"[()\[\]|./<>]|\\(?:[{}|]|[lr](?:angle|ceil|floor|brace|[vV]ert)|[vV]ert)")
_PARTS = {"mfrac": 2, "msub": 2, "msup": 2, "msubsup": 3, "mover": 2, "munder": 2, "mroot": 2}
_CLOSERS = ")]}|⟩⌉⌋!∞′…"
_PRIMES = ("′", "″", "‴")


class BadMath(GraderError):
    """Math that cannot be shown."""


@lru_cache(maxsize=4096)
def as_latex(source: str) -> str:
    """Raises BadMath, as the other two do."""
    latex = "".join(_checked_tokens(source, for_paper=True))
    _element(source, False)
    return latex


@lru_cache(maxsize=4096)
def as_mathml(source: str, is_display: bool = False) -> str:
    return tostring(_element(source, is_display), encoding="unicode", short_empty_elements=False)


def as_plain(source: str) -> str:
    return " ".join(_linear(_element(source, False)).split())


def _checked_tokens(source: str, for_paper: bool) -> list[str]:
    if len(source) > limits.MATH_CHARACTERS:
        raise BadMath(f"it is past the limit of {limits.MATH_CHARACTERS:,} characters")
    tokens = [_token(found, for_paper) for found in _TOKEN.finditer(" ".join(source.split()))]
    significant = [token.strip() for token in tokens if token != " "]
    _check_nesting(significant)
    for token, following in pairwise([*significant, "}"]):
        if token[1:] in SIZES and not _DELIMITER.fullmatch(following):
            raise BadMath(rf"{token} needs a bracket after it; write a brace as \{{")
        needs_more = token in ("^", "_") or (token[:1] == "\\" and ARGUMENTS.get(token[1:]))
        if needs_more and (following in ("}", "^", "_", "&", "\\\\", r"\right") or following.startswith(r"\end{")):
            raise BadMath(f"something is missing after {token}")
    return tokens


def _token(found: re.Match[str], for_paper: bool) -> str:
    token = found[0]
    if font := found["font"]:
        command, words = SYNONYMS.get(f"\\{font}", f"\\{font}"), re.sub(r"\\(.)", r"\1", found["words"])
        if command[1:] in TEXT_COMMANDS:
            return f"{command}{{{escaped(words) if for_paper else words.replace('&', '&amp;')}}}"
    if found["operator"]:
        return rf"\operatorname{found['star']}{{{re.sub('[^A-Za-z0-9-]', '', found['operator'])}}}"
    if found["side"]:
        name = ENVIRONMENT_SYNONYMS.get(found["environment"], found["environment"])
        if name not in ENVIRONMENTS:
            raise BadMath(f"the environment {quoted(name)} is not known; there are {', '.join(ENVIRONMENTS)}")
        return f"\\{found['side']}{{{name if for_paper or name != 'aligned' else 'align*'}}}"
    if token in SYNONYMS:
        return SYNONYMS[token]
    if token[1:] in TEXT_COMMANDS or token == "$":
        raise BadMath(r"\text{...} holds plain words only, and math goes outside it; write a dollar sign as \$")
    if token[0] == "\\" and token[1:] not in (*ARGUMENTS, *SIZES, *OTHERS):
        near = suggestion(token, [f"\\{name}" for name in ARGUMENTS if name.isalpha()])
        raise BadMath(f"the command {token} is not known{near}; write out what it stands for")
    if token in "%#":
        return f"\\{token}"
    if token.isascii() and token.isprintable():
        return token
    return math_command(token) or (rf"\text{{{escaped(token)}}}" if for_paper else token)


def _check_nesting(tokens: list[str]) -> None:
    awaited: list[str] = []  # what closes each group that is open
    in_rows = ("&", r"\hline") if r"\substack" in tokens else ("&", r"\hline", "\\\\")
    for token in tokens:
        if token in ("{", r"\left") or token.startswith(r"\begin{"):
            awaited.append({"{": "}", r"\left": r"\right"}.get(token) or token.replace("begin", "end"))
        elif token in ("}", r"\right") or token.startswith(r"\end{"):
            if not awaited or awaited.pop() != token:
                raise BadMath(f"{token.replace('align*', 'aligned')} closes nothing that is open")
        elif token in in_rows and not (awaited and awaited[-1].startswith(r"\end")):
            raise BadMath(rf"{token} belongs between \begin{{aligned}} and \end{{aligned}}, or the like")
        if len(awaited) > limits.FORMULA_NESTING:
            raise BadMath(f"it is nested past the limit of {limits.FORMULA_NESTING} levels")
    if awaited:
        raise BadMath(f"a {awaited[-1].replace('align*', 'aligned')} is missing")


def _element(source: str, is_display: bool) -> Element:
    latex = "".join(_checked_tokens(source, for_paper=False))
    try:
        math = convert_to_element(latex, display="block" if is_display else "inline")
    except Exception as error:  # the library's errors share no base
        raise BadMath("a subscript, a superscript or an argument is missing or doubled; check the braces") from error
    for element in math.iter():
        # The library leaves characters as references, and would write the text around them as markup.
        element.text = element.text and html.unescape(element.text)
        if element.tag == "mo" and element.text == "*":
            element.text = "∗"
        if len(element) != _PARTS.get(element.tag, len(element)):
            raise BadMath(r"an argument is missing, as in \frac{1} for \frac{1}{2}")
    for element in math.iter():
        if element.tag == "msup" and element[1].text in _PRIMES:
            element.tag = "mrow"  # a font's primes are raised already
        _space_as_tex_does(list(element))
    del math.attrib["xmlns"]
    return math


def _space_as_tex_does(row: list[Element]) -> None:
    """A browser takes every sign in the middle of a row to stand between two things, even that of x = -1."""
    for before, element, after in zip([None, *row], row, [*row[1:], None], strict=False):
        text = element.text or ""
        is_first = before is None or (before.tag == "mo" and (before.text or "(") not in _CLOSERS)
        if element.tag == "mo" and (text in ("∞", "/", "|", ".") or (text in ("−", "+") and is_first)):
            element.attrib |= {"lspace": "0", "rspace": "0"}
        elif element.tag == "mo" and text[:2].isalpha() and len(text) > 1:
            is_call = after is not None and after.text in ("(", "[", "{")
            element.attrib |= {"lspace": "0" if is_first else "0.17em", "rspace": "0" if is_call else "0.17em"}


def _linear(element: Element) -> str:
    parts = [_linear(child) for child in element]
    tight = [part.strip() if re.fullmatch(r" ?[\w∞′∗]+ ?", part) else f"({part.strip()})" for part in parts]
    match element.tag:
        case "mfrac":
            return "/".join(tight)
        case "msub" | "munder" | "msup" | "msubsup" | "munderover":
            signs = "^" if element.tag == "msup" else "_^"
            scripts = (sign + script for sign, script in zip(signs, tight[1:], strict=False))
            return parts[0].rstrip() + "".join(scripts) + (" " if element[0].tag == "mo" else "")
        case "msqrt":
            return f"sqrt({''.join(parts)})"
        case "mtable":
            return "; ".join(parts)
        case "mtr":
            return " ".join(parts)
        case "mspace":
            return " "
        case "mo" if element.text == ",":
            return ", "
        case "mo" if "rspace" not in element.attrib and (element.text or "") not in "()[]{}!":
            return f" {element.text} "
    return (element.text or "") + "".join(parts)
