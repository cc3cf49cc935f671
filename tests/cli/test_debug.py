import json

import pytest
from click.testing import CliRunner

from grader.answers.quantity import Quantity
from grader.cli import main


@pytest.fixture
def files(tmp_path):
    (tmp_path / "p.yaml").write_text("tree: [1, 2]\nquestions: {q: {ask: value}}")
    (tmp_path / "ada.json").write_text(json.dumps({"students": ["Ada Example"], "answers": {"p": {"q": 2}}}))
    return [str(tmp_path / "p.yaml"), str(tmp_path / "ada.json")]


def test_a_fault_while_marking_goes_to_a_person_and_debug_shows_it(files, monkeypatch):
    monkeypatch.setattr(Quantity, "compare", lambda *_: 1 / 0)
    quiet, *loud = (
        CliRunner().invoke(main, arguments)
        for arguments in (["check", *files], ["--debug", "check", *files], ["check", *files, "--debug"])
    )
    assert "the program failed" in quiet.stdout and "Traceback" not in quiet.output
    assert all("ZeroDivisionError" in each.stderr and each.stdout == quiet.stdout for each in loud)


def test_a_refusal_has_its_traceback_only_with_debug(files, tmp_path):
    (tmp_path / "p.yaml").write_text("tree: [1, 2]\nquestions: {q: {ask: nothing}}")
    quiet, loud = (CliRunner().invoke(main, ["solve", files[0], *more]) for more in ([], ["--debug"]))
    assert (quiet.exit_code, loud.exit_code) == (2, 2)
    assert "Traceback" not in quiet.stderr and "Traceback" in loud.stderr
