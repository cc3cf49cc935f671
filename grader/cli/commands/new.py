from pathlib import Path

import click

from grader.api.starter import new


@click.command("new")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def command(folder: Path) -> None:
    """Start a problem set, with CI, a pre-commit hook and editor completion."""
    for path in new(folder):
        click.echo(path)
    click.echo(f"Edit three_replies.yaml, then run: grader solve {folder}", err=True)
