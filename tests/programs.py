"""Programs that some tests need. CI installs them, so there a missing one is a failure."""

import os
import shutil
import subprocess

import pytest


def program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        lacking(f"{names[0]} is not on PATH")
    return path


def lacking(reason):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


def compiled(tex):
    """The log of pdflatex, which must succeed and find every character."""
    command = [program("pdflatex"), "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", tex.name]
    done = subprocess.run(command, cwd=tex.parent, capture_output=True, text=True, errors="replace", check=False)
    assert done.returncode == 0, done.stdout[-2000:]
    log = tex.with_suffix(".log").read_text(errors="replace")
    assert "Missing character" not in log
    return log
