"""A page's template, modules and styles, joined so that it is one file that works offline."""

import posixpath
import re
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from grader.reports.templating import script_source

PAGES = Environment(
    loader=PackageLoader("grader.web"), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
PAGES.policies["json.dumps_kwargs"] = {"separators": (",", ":")}

_IMPORT = re.compile(r'^import (?:\{[^}]*\} from )?"(?P<path>[^"]+)";\n', re.MULTILINE)
_EXPORT = re.compile("^export ", re.MULTILINE)


@cache
def joined_modules(*entries: str) -> str:
    """In the order in which a browser would run them. They come to share one scope, so no two may declare one name."""
    seen: set[str] = set()
    texts: list[str] = []

    def add(path: str) -> None:
        if path not in seen:
            seen.add(path)
            text = _read(path)
            for found in _IMPORT.finditer(text):
                add(posixpath.normpath(posixpath.join(posixpath.dirname(path), found["path"])))
            texts.append(_EXPORT.sub("", _IMPORT.sub("", text)))

    for entry in entries:
        add(entry)
    return "\n".join(texts)


@cache
def joined_styles(*paths: str) -> str:
    return "\n".join(map(_read, paths))


def page_with(template: str, script: str, style: str, also_allowed: str = "", **values: object) -> str:
    """`also_allowed` is another script that the page may come to run."""
    scripts = " ".join(map(script_source, filter(None, [script, also_allowed])))
    return PAGES.get_template(template).render(script=Markup(script), style=Markup(style), scripts=scripts, **values)


def _read(path: str) -> str:
    """`path` is below `grader/`."""
    return files("grader").joinpath(path).read_text(encoding="utf-8")
