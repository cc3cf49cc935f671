"""All that students are given for graded work."""

from collections.abc import Callable
from pathlib import Path

from grader.api.problems import PathLike, SetLike, as_set, template
from grader.api.publishing import schema
from grader.errors import GraderError, InvalidSet
from grader.platforms import load_roster
from grader.prose import listing, quoted
from grader.reports.json_text import readable_json
from grader.sets.personal import for_student, variant_id_of
from grader.sets.problem_set import ProblemSet
from grader.submissions.people import Register, by_variant_owner
from grader.submissions.submission import file_label
from grader.web.paper import sheet_latex
from grader.web.sheet import sheet_html


def handout(
    problem_set: SetLike,
    out: PathLike,
    *,
    roster: PathLike | None = None,
    progress: Callable[[str, int], None] = lambda stage, steps: None,
) -> list[Path]:
    """Write the answer sheet, its LaTeX twin, the template and its schema. None holds an answer or a rubric.

    With a roster, each student or team gets a folder, with their names filled in and their own variant.
    """
    loaded = as_set(problem_set)
    if flaws := loaded.flaws():
        raise InvalidSet(flaws)
    if roster is None:
        if (variant_id := variant_id_of(loaded)) and not variant_id.names:
            raise GraderError("each student gets a tree of their own here; give a roster, or one student's id")
        return _write(loaded, Path(out), [])
    people, register = load_roster(Path(roster)).people, Register()
    teams = by_variant_owner(people, loaded.settings.rules)
    register.link(people)
    labels = {id: file_label(id if id.startswith("team ") else members[0].name, id) for id, members in teams.items()}
    _refuse_stale(Path(out), set(labels.values()))
    written = []
    for id, members in teams.items():
        progress("Writing", len(teams))
        names = list(dict.fromkeys(map(register.unmistakable, members)))
        own = for_student(loaded, id, names) if loaded.random_problems else loaded
        written += _write(own, Path(out, labels[id]), names)
    return written


def _refuse_stale(out: Path, labels: set[str]) -> None:
    """After an id or a team has changed, a student would have two sheets with different trees."""
    if stale := sorted({path.parent.name for path in out.glob("*/sheet.html")} - labels):
        found = f"{out} holds sheets that are for nobody on this roster, in {listing(map(quoted, stale))}"
        raise GraderError(f"{found}; delete those folders, or choose another --out")


def _write(problem_set: ProblemSet, folder: Path, names: list[str]) -> list[Path]:
    texts = {
        "sheet.html": sheet_html(problem_set, students=names),
        "sheet.tex": sheet_latex(problem_set, students=names),
        "template.json": readable_json(template(problem_set) | {"students": names}) + "\n",
        "submission.schema.json": readable_json(schema("submission", problem_set)) + "\n",
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        (folder / name).write_bytes(text.encode(errors="replace"))
    return [folder / name for name in texts]
