from pathlib import Path

import click

from grader.api.problems import template, variant
from grader.cli.options import student_option
from grader.reports.json_text import readable_json


@click.command("template")
@click.argument("problem_set", metavar="SET", type=click.Path(path_type=Path))
@student_option
def command(problem_set: Path, student: str | None) -> None:
    """Print a blank submission."""
    click.echo(readable_json(template(variant(problem_set, student))))
