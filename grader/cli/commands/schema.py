from pathlib import Path

import click

from grader.api.publishing import SchemaKind, schema
from grader.reports.json_text import readable_json


@click.command("schema")
@click.argument("kind", type=click.Choice(["problem", "set", "submission"]))
@click.argument("problem_set", metavar="[SET]", required=False, type=click.Path(path_type=Path))
def command(kind: SchemaKind, problem_set: Path | None) -> None:
    """Print the JSON Schema of a problem file, of set.yaml, or of the submissions for SET."""
    click.echo(readable_json(schema(kind, problem_set)))
