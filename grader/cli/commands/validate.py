import os
from pathlib import Path

import click

from grader.api.validation import validate
from grader.prose import counted
from grader.reports.ci import annotation, junit


@click.command("validate")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option(
    "--junit", "junit_file", type=click.Path(dir_okay=False, path_type=Path), help="Also write JUnit XML here."
)
def command(paths: tuple[Path, ...], strict: bool, junit_file: Path | None) -> None:
    """Report every fault of every problem set below the paths. Exits 1 on any."""
    report = validate(*paths)
    for fault in report.faults:
        click.echo(fault)
    if os.environ.get("GITHUB_ACTIONS") == "true":
        for fault in report.faults:
            click.echo(annotation(fault, os.environ.get("GITHUB_WORKSPACE", ".")))
    failing, passing = (report.faults, []) if strict else (report.errors, report.warnings)
    if junit_file:
        junit_file.parent.mkdir(parents=True, exist_ok=True)
        junit_file.write_bytes(junit(report.files, failing, passing))
    checked = f"{counted(report.questions, 'question')} in {counted(len(report.files), 'file')}"
    click.echo(
        f"{checked}: {counted(len(report.errors), 'error')}, {counted(len(report.warnings), 'warning')}", err=True
    )
    raise SystemExit(1 if failing else 0)
