from pathlib import Path
from typing import Any

import click

from grader.api.problems import schema
from grader.report.json_text import readable_json


@click.command("schema")
@click.argument("kind", type=click.Choice(["problem", "set", "submission"]))
@click.argument("problem_set", metavar="[SET]", required=False, type=click.Path(path_type=Path))
def command(kind: Any, problem_set: Path | None) -> None:
    """Print the JSON Schema of a problem file, of set.yaml, or of the submissions for SET."""
    click.echo(readable_json(schema(kind, problem_set)))
