"""How a long job says how far it has got."""

from collections.abc import Callable

Progress = Callable[[str, int], None]  # called for each step, with the stage and its number of steps (0: unknown)


def quietly(stage: str, steps: int) -> None:
    """No progress is shown."""
