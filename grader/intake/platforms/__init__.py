"""Course platforms, each recognised by how it names the files in a download. To add one, list its reader here."""

from grader.intake.files import File
from grader.intake.platforms import blackboard, brightspace, canvas, gradescope, ilias, moodle
from grader.intake.uploads import Download

READERS = (moodle.read, ilias.read, gradescope.read, blackboard.read, brightspace.read, canvas.read)


def recognise(download: File) -> Download:
    """The reading that explains most files, so that one oddly named file cannot pass for another platform's."""
    return max((read(download) for read in READERS), key=lambda reading: len(reading.places))
