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
@click.option("--html", is_flag=True, help="Print them as one page, with math and pictures.")
@student_option
def command(problem_set: Path, student: str | None, as_json: bool, markdown: bool, html: bool) -> None:
    """Print the key, with worked steps."""
    if as_json + markdown + html > 1:
        raise click.UsageError("choose one of --json, --markdown and --html")
    loaded = variant(problem_set, student)
    text = readable_json(solve(loaded)) if as_json else solution(loaded, markdown, html=html).rstrip()
    click.echo(text.encode(errors="replace") if html else text)  # a page says that it is UTF-8, whatever the terminal's
