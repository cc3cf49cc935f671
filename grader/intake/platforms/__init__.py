"""Course platforms, each recognised by how it names the files in a download. To add one, list its reader here."""

from collections.abc import Sequence

from grader.intake.files import File
from grader.intake.platforms import blackboard, brightspace, canvas, gradescope, ilias, moodle
from grader.intake.uploads import Download

READERS = (moodle.read, ilias.read, gradescope.read, blackboard.read, brightspace.read, canvas.read)


def recognise(files: Sequence[File]) -> Download:
    """The reading that explains most files, so that one oddly named file cannot pass for another platform's."""
    return max((read(files) for read in READERS), key=lambda download: len(download.places))
