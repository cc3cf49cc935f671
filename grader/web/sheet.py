"""The answer sheet: one HTML file that needs nothing else."""

from base64 import b64encode
from collections.abc import Collection, Sequence
from hashlib import sha256

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from grader.answers.by_cases import CASE_LABEL, OTHERWISE
from grader.answers.inputs import FigureNumber
from grader.answers.table import LEFT_OUT
from grader.figures.figure import Diagram, Figure
from grader.figures.svg import as_svg
from grader.grading.mark import QuestionId
from grader.json_types import JsonObject
from grader.models import Level
from grader.reports.terminal import LEVELS
from grader.sets.problem_set import ProblemSet
from grader.web.bundle import joined_modules, joined_styles
from grader.web.contents import MARKDOWN, Item, hand_in_rules, section_of

STYLES = ("page.css", "inputs.css", "figures.css")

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
    figures: dict[Diagram, tuple[int, Figure]] = {}  # each is in the page once, however many questions show it

    def number(figure: Figure) -> int:
        return figures.setdefault(figure.diagram, (len(figures), figure))[0]

    rules = problem_set.settings.rules
    problems = [
        {
            "id": section.id,
            "fingerprint": problem_set.problems[section.id].fingerprint,
            "picture": section.figure and number(section.figure),
            "questions": [
                {"id": item.id, "input": _input(item, number), "isGraded": (section.id, item.id) in graded}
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
        "caseLabel": CASE_LABEL.replace(r"\W", r"[^\p{L}\p{N}_]"),  # JavaScript's \W knows only ASCII letters
        "otherwise": OTHERWISE[0],
        "leftOut": LEFT_OUT,
        "problems": problems,
        "pictures": [_picture(figure) for _, figure in figures.values()],
    }
    drawings = [problem.drawing for problem in problem_set.problems.values()]
    script = joined_modules(*sorted({path for each in drawings for path in each.scripts}), "web/static/main.js")
    own_styles = sorted({path for each in drawings for path in each.styles})
    style = joined_styles(*(f"web/static/{name}" for name in STYLES), *own_styles, "web/static/print.css")
    return _PAGES.get_template("sheet.html").render(
        title=problem_set.title,
        sections=sections,
        rules=hand_in_rules(problem_set.settings),
        level=level and LEVELS[level],
        another=another,
        graded=graded,
        data=data,
        style=Markup(style),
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


def _input(item: Item, number: FigureNumber) -> JsonObject:
    return item.input.on_page(number) | ({"cases": item.case_example} if item.case_example else {})


def _picture(figure: Figure) -> JsonObject:
    diagram = figure.diagram
    nodes = [
        {
            "name": name,
            "about": box.about,
            "children": box.children,
            "shape": [round(side) for side in box.shape],
            "room": [round(side) for side in box.room],
        }
        for name, box in diagram.boxes.items()
    ]
    svg = as_svg([figure], diagram.title, clickable=True)
    return {"svg": svg, "width": round(diagram.width), "height": round(figure.height), "nodes": nodes}
