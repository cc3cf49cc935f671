"""`grader handout`."""

from pathlib import Path

import click

from grader.api.problems import variant
from grader.cli.options import student_option
from grader.cli.progress import Counting
from grader.prose import counted
from grader.web.handout import handout


@click.command("handout")
@click.argument("problem_set", metavar="SET", type=click.Path(path_type=Path))
@click.option(
    "--out",
    required=True,
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder to write to.",
)
@click.option(
    "--roster",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The class list: write a folder for each student or team.",
)
@student_option
def command(problem_set: Path, out: Path, roster: Path | None, student: str | None) -> None:
    """Write what students get: an answer sheet without answers."""
    if roster and student:
        raise click.UsageError("choose either --roster or --student")
    with Counting() as progress:
        paths = handout(variant(problem_set, student), out, roster=roster, progress=progress)
    folders = counted(len({path.parent for path in paths}), "folder")
    click.echo(f"Wrote {folders} in {out}" if roster else "\n".join(f"Wrote {path}" for path in paths), err=True)
