"""Blind marking: where a platform hides who handed in, their files must not tell."""

import re
from pathlib import PurePosixPath

from grader.submissions.answer_file import SHAPE
from grader.submissions.files import unpacked
from grader.submissions.notes import Note
from grader.submissions.submission import Submission

_QUOTED = re.compile('".*"')
_EXTENSION = re.compile(r"\.[A-Za-z0-9]{1,4}")


def hide_names(submission: Submission) -> None:
    """Students name their files after themselves, so those names go too, and all that the notes quote of them."""
    upload = submission.upload
    hidden: dict[str, str] = {}
    for given_name, top in upload.files:
        platforms_part = upload.prefix + top.path.removesuffix(given_name)
        for path, _ in unpacked([top], upload.prefix):
            extension = PurePosixPath(path).suffix if _EXTENSION.fullmatch(PurePosixPath(path).suffix) else ""
            hidden[path] = f"{platforms_part}(file {len(hidden) + 1}){extension}"
    submission.is_anonymous = True
    submission.source = hidden.get(submission.source, submission.source)
    submission.files = tuple(hidden[path] for path in submission.files)
    submission.notes = list(map(_without_quotations, submission.notes))


def _without_quotations(note: Note) -> Note:
    """A note that shows the shape of a file of answers quotes nothing of the student's."""
    return note if SHAPE in note.text else note._replace(text=_QUOTED.sub('"..."', note.text))
