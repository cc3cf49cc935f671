"""Markdown with $...$ and $$...$$ math, read to a tree. HTML in it stays text."""

import re
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath.index import math_inline_dollar

_MONEY = re.compile(r"\$[0-9][0-9.,]*[kKM]?(?:[)\]]|[,;.:?!]? +[A-Za-z]{2,}\b(?![({_^]))")
_SPACED = re.compile(r"\$(?:\s[^$\\^_]*|[^$\\^_]*\s)\$")
_MATH = math_inline_dollar(allow_space=True, allow_digits=False, allow_double=True)
_DISPLAY = re.compile(r"^( *)\$\$((?:[^$`]|\\\$)+?)\$\$", re.MULTILINE)


def _math(state: StateInline, silent: bool) -> bool:
    """A dollar sign stays one in "$5 or 6$", and in "$ 5 and $ 6", which has spaces inside and nothing of LaTeX."""
    if _MONEY.match(state.src, state.pos) or _SPACED.match(state.src, state.pos):
        return False
    return _MATH(state, silent)


class _Reader(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """An image that cannot be shown is reported, and a link is checked as it is written out."""
        return True


_READER = _Reader("commonmark", {"html": False}).enable("table")
_READER.inline.ruler.before("escape", "math", _math)


@lru_cache(maxsize=1024)
def parsed(text: str, is_inline: bool = False) -> SyntaxTreeNode:
    # On lines of their own, "- x" and "=" in a formula would begin a list, or make a heading.
    text = _DISPLAY.sub(lambda math: f"{math[1]}$${' '.join(math[2].split())}$$", text)
    return SyntaxTreeNode(_READER.parseInline(text) if is_inline else _READER.parse(text))
