"""A limit on the rate of requests from each address."""

import time
from collections import Counter
from collections.abc import Callable

from grader import limits


class Throttle:
    """Counts start afresh in each window, so no address is remembered beyond the next."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._window = 0.0
        self._counts: Counter[str] = Counter()

    def admits(self, address: str) -> bool:
        if (window := self._clock() // limits.RATE_WINDOW_SECONDS) != self._window:
            self._window, self._counts = window, Counter()
        self._counts[address] += 1
        return self._counts[address] <= limits.REQUESTS_PER_WINDOW
