"""The answer sheet: one HTML file that needs nothing else."""

from base64 import b64encode
from collections.abc import Collection, Sequence
from functools import cache
from hashlib import sha256
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from grader.draw.layout import Plan
from grader.draw.picture import Picture
from grader.draw.svg import as_svg
from grader.marking.mark import QuestionId
from grader.models import Level
from grader.report.terminal import LEVELS
from grader.spec.sets import ProblemSet
from grader.web.contents import MARKDOWN, hand_in_rules, section_of
from grader.web.inputs import Input

STYLES = ("page.css", "inputs.css", "trees.css", "print.css")
# One script, in this order: the inputs first, then the page that holds them.
SCRIPTS = ("dom", "fields", "cases", "picture", "names", "tables", "order", "positions")
SCRIPTS_OF_PAGE = ("storage", "question", "merge", "files", "check", "main")

_PAGES = Environment(
    loader=PackageLoader("grader.web"), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_PAGES.filters["markdown"] = lambda text: Markup(MARKDOWN.render(text))
_PAGES.policies["json.dumps_kwargs"] = {"separators": (",", ":")}


def sheet_html(
    problem_set: ProblemSet,
    *,
    students: Sequence[str] = (),
    level: Level | None = None,
    another: int | None = None,
    graded: Collection[QuestionId] = (),
) -> str:
    """`students` are filled in. With a `level`, Check asks the server, though of `graded` questions only the form.

    `another` is the number of the next practice variant.
    """
    sections = [section_of(problem) for problem in problem_set.problems.values()]
    plans: dict[Plan, int] = {}  # each picture is in the page once, however many questions show it
    rules = problem_set.settings.rules
    problems = [
        {
            "id": section.id,
            "fingerprint": problem_set.problems[section.id].fingerprint,
            "picture": section.plan and plans.setdefault(section.plan, len(plans)),
            "questions": [
                {"id": item.id, "input": _numbered(item.input, plans), "isGraded": (section.id, item.id) in graded}
                for item in section.items
            ],
        }
        for section in sections
    ]
    data = {
        "identity": _identity(problem_set),
        "students": list(students),
        "variant": problem_set.variant,
        "level": level,
        "groupSize": rules.group_size,
        "fileName": rules.file_name,
        "problems": problems,
        "pictures": list(map(_picture, plans)),
    }
    script = _static(*(f"{name}.js" for name in (*SCRIPTS, *SCRIPTS_OF_PAGE)))
    return _PAGES.get_template("sheet.html").render(
        title=problem_set.title,
        sections=sections,
        rules=hand_in_rules(problem_set.settings),
        level=level and LEVELS[level],
        another=another,
        graded=graded,
        data=data,
        style=Markup(_static(*STYLES)),
        script=Markup(script),
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def _identity(problem_set: ProblemSet) -> str:
    """What a browser keeps this set's work under. It stays the same when a tree is mended."""
    path, title = problem_set.path.resolve(), problem_set.settings.title
    if title and title != path.name:
        return title
    # A folder's name, such as "homework", may be that of other sets too.
    own = problem_set.settings.seed or str(path)
    return f"{problem_set.title} {sha256(own.encode(errors='replace')).hexdigest()[:8]}"


@cache
def _static(*names: str) -> str:
    return "\n".join((files("grader.web") / "static" / name).read_text(encoding="utf-8") for name in names)


def _numbered(input: Input, plans: dict[Plan, int]) -> Input:
    found = dict(input)
    if "plan" in found:
        found["picture"] = plans.setdefault(found.pop("plan"), len(plans))
    if "table" in found:
        found["table"] = _numbered(found["table"], plans)
    return found


def _picture(plan: Plan) -> dict[str, Any]:
    picture = Picture(plan)
    nodes = [
        {
            "name": name,
            "about": " ".join(filter(None, [spot.kind, spot.value, *spot.position])),
            "children": [child.name for child in spot.children],
            "shape": [round(side) for side in plan.homes[name].shape],
            "room": [round(side) for side in plan.homes[name].room],
        }
        for name, spot in plan.outline.spots.items()
    ]
    svg = as_svg([picture], "The game tree", clickable=True)
    return {"svg": svg, "width": round(plan.width), "height": round(picture.height), "nodes": nodes}
