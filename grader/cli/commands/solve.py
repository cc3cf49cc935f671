from pathlib import Path

import click

from grader.api.problems import solve, variant
from grader.api.publishing import solution
from grader.cli.options import student_option
from grader.reports.json_text import readable_json


@click.command("solve")
@click.argument("problem_set", metavar="SET", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print a submission that earns full marks.")
@click.option("--markdown", is_flag=True, help="Print the worked solutions as Markdown.")
@student_option
def command(problem_set: Path, student: str | None, as_json: bool, markdown: bool) -> None:
    """Print the key, with worked steps."""
    if as_json and markdown:
        raise click.UsageError("choose either --json or --markdown")
    loaded = variant(problem_set, student)
    click.echo(readable_json(solve(loaded)) if as_json else solution(loaded, markdown).rstrip())
