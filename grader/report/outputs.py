"""Everything that `grade --out` writes."""

from collections.abc import Iterator

from grader.marking.batch import Batch, Progress
from grader.platforms.gradebook import Destination
from grader.report.changes import changes
from grader.report.folder import Folder
from grader.report.pages import FeedbackPages, class_page
from grader.report.results_json import results_json
from grader.report.sheets import gradebook_csv
from grader.report.uploads import Uploads

RESULTS = "results.json"


def write_outputs(batch: Batch, folder: Folder, destination: Destination, progress: Progress) -> None:
    batch.changes = changes(folder.read(RESULTS), batch.results)
    folder.write(batch.ledger, _files(batch, destination, progress))
    batch.warnings += folder.warnings


def _files(batch: Batch, destination: Destination, progress: Progress) -> Iterator[tuple[str, bytes]]:
    feedback = FeedbackPages(batch.assessor)
    for result in batch.results:
        progress("Writing", len(batch.results))
        yield f"feedback/{result.id}.html", feedback(result)
    yield "gradebook.csv", gradebook_csv(batch)
    yield from Uploads(batch, destination, feedback).files()
    yield "report.html", class_page(batch)
    # Last, so that after a run that was stopped, the next still reports every change.
    yield RESULTS, "".join(results_json(batch.results, missing=batch.missing)).encode()
