"""Progress on a terminal."""

import sys
from collections import Counter

import click

PROGRESS_EVERY = 50


class Counting:
    """Progress on one line of a terminal, and nothing anywhere else."""

    def __init__(self) -> None:
        self.done: Counter[str] = Counter()
        self.shown = sys.stderr.isatty()

    def __call__(self, stage: str, steps: int) -> None:
        self.done[stage] += 1
        if self.done[stage] % PROGRESS_EVERY == 0:
            self.show(f"{stage} {self.done[stage]:,}" + (f" of {steps:,}" if steps else ""))

    def show(self, text: str) -> None:
        if self.shown:
            click.echo(f"\r{text:40}\r", nl=False, err=True)

    def __enter__(self) -> "Counting":
        return self

    def __exit__(self, *_: object) -> None:
        self.show("")
