"""Mark one submission for a student, or a whole class for the TA."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from grader.api.problems import SetLike, as_set
from grader.errors import GraderError
from grader.intake.attempts import choose
from grader.intake.files import File, Reader, answers_file
from grader.intake.notes import Note
from grader.intake.people import Person, Register
from grader.intake.rules import group_breaches
from grader.intake.submissions import submissions_of
from grader.intake.uploads import Upload, one_upload
from grader.marking.assessor import Assessor
from grader.marking.mark import QuestionId
from grader.marking.result import Result
from grader.models import Level, Scale
from grader.spec.settings import Rules

if TYPE_CHECKING:
    from grader.marking.batch import Batch, Progress

PathLike = str | os.PathLike[str]
Paths = PathLike | Iterable[PathLike]


class Checker:
    """Checks one student's work at a time. Keep it to check many: it remembers the marks for answers it has seen."""

    def __init__(self, problem_set: SetLike, level: Level | None = None, withheld: Collection[QuestionId] = ()) -> None:
        loaded = as_set(problem_set)
        self.rules = loaded.settings.rules
        self.assessor = Assessor(loaded, level or loaded.settings.feedback or "hints", withheld=withheld)

    def check(self, submission: bytes | Paths) -> Result:
        """Paths are all that a student will hand in. Bytes are only answers: no rule on files applies to them."""
        if isinstance(submission, bytes):
            return self.check_upload(one_upload([answers_file("answers.json", submission)]), rules=Rules())
        reader = Reader(self.rules)
        files: list[File] = []
        for path in _paths(submission):
            files += reader.folder(path).members if path.is_dir() else [reader.file(path, whole_class=False)]
        return self.check_upload(one_upload(files))

    def check_upload(self, upload: Upload, team: Sequence[Person] = (), rules: Rules | None = None) -> Result:
        """A `team` that a platform states outranks the names in the file, and only its own variant is marked."""
        [ranked] = submissions_of([upload], rules or self.rules)
        choose(ranked)
        submission = ranked[0]
        submission.people, submission.own_tree_only = list(team), bool(team)
        submission.notes += group_breaches(len(team) or submission.group_size, self.rules)
        if submission.sheet and not team and not submission.named:
            submission.notes.append(Note('The file names nobody under "students".'))
        return self.assessor.assess(submission)

    def passes(self, result: Result) -> bool:
        return self.assessor.passes(result)


def check(problem_set: SetLike, submission: bytes | Paths, *, level: Level | None = None) -> Result:
    """One student's result, at the set's feedback level unless another is given."""
    return Checker(problem_set, level).check(submission)


def grade(
    problem_set: SetLike,
    submissions: Paths,
    *,
    out: PathLike | None = None,
    roster: PathLike | None = None,
    gradebook: PathLike | None = None,
    column: str | None = None,
    scale: Scale | None = None,
    accept_fingerprints: Iterable[str] = (),
    progress: Progress = lambda stage, steps: None,
) -> Batch:
    """Results for files, folders, archives and platform downloads. With `out`, read its marks.csv and write there."""
    from grader.intake.collect import collect
    from grader.marking.batch import mark_batch
    from grader.marking.ledger import Ledger
    from grader.platforms import load_roster, read_roster, recognise
    from grader.platforms.gradebook import destination_of, gradebook_of
    from grader.report.folder import NAMES, Folder

    loaded, paths = as_set(problem_set), _paths(submissions)
    outputs = [Path(out, name) for name in NAMES] if out else []
    inputs = [Path(path) for path in (roster, gradebook) if path]
    _refuse_overlap([*paths, *inputs], outputs)
    register = Register()
    if scale not in (None, "fit", "none"):
        raise GraderError(f'scale must be "fit" or "none", not {scale!r}')
    listed = load_roster(Path(roster)).entered(register) if roster else None
    own = gradebook_of(load_roster(Path(gradebook)).entered(register), column, loaded.title) if gradebook else None
    folder = Folder(Path(out)) if out else None
    ledger = folder.typed_marks(skipped=inputs) if folder else Ledger()
    reader = Reader(loaded.settings.rules, lambda: progress("Reading", 0))
    collected = collect(paths, reader, recognise, [*inputs, *outputs, *loaded.files, *([Path(out)] if out else [])])
    if not collected.uploads:
        raise GraderError(f"there are no files to grade in {', '.join(map(str, paths))}")
    for export in collected.exports[:1] if not own else ():
        own = gradebook_of(read_roster(export.record, export.path).entered(register), None, loaded.title)
    batch = mark_batch(Assessor(loaded, "full", accept_fingerprints), collected, register, ledger, progress)
    if folder:
        from grader.report.outputs import write_outputs

        write_outputs(batch, folder, destination_of(own, listed, loaded.title, scale), progress)
    return batch


def _paths(given: Paths) -> list[Path]:
    paths = [Path(given)] if isinstance(given, str | os.PathLike) else [Path(path) for path in given]
    for path in paths:
        if not path.exists():
            raise GraderError(f"{path}: there is no such file or folder")
    return paths


def _refuse_overlap(inputs: list[Path], outputs: list[Path]) -> None:
    written = {path.resolve() for path in outputs}
    for path in inputs if written else ():
        if written & {path.resolve(), *path.resolve().parents}:
            raise GraderError(f"{path} is where grading writes its own files; move it, or choose another --out")
