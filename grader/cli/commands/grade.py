"""`grader grade`."""

import gc
import sys
from pathlib import Path

import click

from grader.api.grading import grade
from grader.cli.progress import Counting
from grader.grading.whole_class import Batch
from grader.models import Scale
from grader.prose import counted, printable
from grader.reports.results_json import results_json
from grader.reports.terminal import class_table, summary

_EXISTING = click.Path(exists=True, path_type=Path)
_TABLE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("grade")
@click.argument("problem_set", metavar="SET", type=_EXISTING)
@click.argument("submissions", metavar="SUBMISSION...", nargs=-1, required=True, type=_EXISTING)
@click.option(
    "--out",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write the gradebook, feedback, report and upload files here, and read your marks.csv from here.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
@click.option("--roster", type=_TABLE, help="The class list (CSV or xlsx), to find who handed in nothing.")
@click.option("--gradebook", type=_TABLE, help="Your platform's exported gradebook (CSV), to fill in. Also a roster.")
@click.option("--column", metavar="HEADING", help="The column of --gradebook to fill in. Default: the set's title.")
@click.option(
    "--scale",
    type=click.Choice(["fit", "none"]),
    help="Where the export has another maximum than the set: scale the scores to it, or leave them as they are.",
)
@click.option(
    "--accept-fingerprint",
    "fingerprints",
    metavar="FINGERPRINT",
    multiple=True,
    help="Mark sheets with this old fingerprint like current ones.",
)
def command(
    problem_set: Path,
    submissions: tuple[Path, ...],
    out: Path | None,
    as_json: bool,
    roster: Path | None,
    gradebook: Path | None,
    column: str | None,
    scale: Scale | None,
    fingerprints: tuple[str, ...],
) -> None:
    """Grade files, folders, archives or a course platform's download."""
    if column and not gradebook:
        raise click.UsageError("--column needs --gradebook")
    gc.set_threshold(100_000)  # a class is many small objects that all stay alive; sweeping them often is wasted
    with Counting() as progress:
        batch = grade(
            problem_set,
            submissions,
            out=out,
            roster=roster,
            gradebook=gradebook,
            column=column,
            scale=scale,
            accept_fingerprints=fingerprints,
            progress=progress,
        )
    if as_json:
        sys.stdout.writelines(results_json(batch.results, missing=batch.missing))
        sys.stdout.flush()
    else:
        click.echo(class_table(batch) + "\n")
    click.echo("\n".join(map(printable, _messages(batch, out))), err=True)


def _messages(batch: Batch, out: Path | None) -> list[str]:
    changes = ["Changed since the last run:", *(f"  {change}" for change in batch.changes)] if batch.changes else []
    lines = [*changes, *(f"warning: {warning}" for warning in batch.warnings), summary(batch)]
    if out is None:
        return [*lines, "Add --out DIR for feedback files, a gradebook, and a sheet for marks by hand."]
    waiting = sum(row.state != "used" for row in batch.marks_file.rows)
    todo = f" To do: {counted(waiting, 'row')} in {out / 'marks.csv'}; then run this again." if waiting else ""
    lines.append(f"Written to {out}; start with report.html.{todo}")
    if batch.replaced:
        lines += [
            f"The upload replaces {counted(len(batch.replaced), 'score')}:",
            *(f"  {each}" for each in batch.replaced),
        ]
    if batch.steps:
        lines += ["On the platform, in this order:", *(f"  {n}. {step}" for n, step in enumerate(batch.steps, 1))]
    return lines
