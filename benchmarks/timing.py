"""The least time of several runs."""

import json
import subprocess
import sys
import time

LAUNCHER = """import resource, subprocess, sys, time
start = time.perf_counter()
assert subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) in (0, 1), sys.argv
print([time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss])"""
FLOOR = "import yaml, pydantic\nclass M(pydantic.BaseModel):\n    x: int"


def fastest(work, repeats=3):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def process(*arguments, repeats=3):
    """Seconds, and peak megabytes. A small launcher starts it, as a child's peak counts its parent's memory."""
    launch = [sys.executable, "-S", "-c", LAUNCHER, sys.executable, *map(str, arguments)]
    runs = [json.loads(subprocess.check_output(launch)) for _ in range(repeats)]
    return min(seconds for seconds, _ in runs), max(kilobytes for _, kilobytes in runs) / 1024


def floor():
    """The seconds that a process takes to import yaml and pydantic and define one model."""
    return process("-c", FLOOR, repeats=9)[0]
