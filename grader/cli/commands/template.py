from pathlib import Path

import click

from grader.api.problems import template
from grader.report.json_text import readable_json


@click.command("template")
@click.argument("problem_set", metavar="SET", type=click.Path(path_type=Path))
def command(problem_set: Path) -> None:
    """Print a blank submission."""
    click.echo(readable_json(template(problem_set)))
