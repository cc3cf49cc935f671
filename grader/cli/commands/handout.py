"""`grader handout`."""

from pathlib import Path

import click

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
def command(problem_set: Path, out: Path) -> None:
    """Write what students get: an answer sheet without answers."""
    for path in handout(problem_set, out):
        click.echo(f"Wrote {path}", err=True)
