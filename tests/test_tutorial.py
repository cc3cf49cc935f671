"""The tutorial, followed to the letter."""

import re
import shlex
from pathlib import Path

from click.testing import CliRunner

from grader.cli import main

PAGE = Path(__file__).parents[1] / "docs/tutorial.md"
BLOCK = re.compile(r"(?:(Save this as|Replace|This is)\s`([^`]+)`[\w ]*:\n\n)?```(\w+)\n(.*?)```", re.DOTALL)


def test_its_commands_run_and_give_the_upload_that_it_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shown = []
    for verb, name, language, text in BLOCK.findall(PAGE.read_text("utf-8")):
        if language == "sh":
            for line in text.splitlines():
                outcome = CliRunner().invoke(main, shlex.split(line)[1:])
                assert outcome.exit_code == 0, outcome.output
                assert "warning:" not in outcome.output
        elif verb == "This is":
            assert Path(name).read_text("utf-8-sig") == text
            shown.append(name)
        else:
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_text(text, "utf-8")
    assert shown == ["marks/upload/export.csv"]
