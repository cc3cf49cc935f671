"""Times every kind of question, with 0, 1, 3 and 6 parameters, through each command and the page.

python -m benchmarks.sweep [--seed N] [ASK...]
"""

import argparse
import compileall
import random
import statistics
import tempfile
import time
from pathlib import Path

from tabulate import tabulate

import grader
from benchmarks.fresh_problems import cells, problem, write, wrong_answer
from benchmarks.timing import floor, process
from benchmarks.waves import served, wave

INTERFACES = ("validate", "grade", "handout", "page")


def write_cell(folder, seed, topic, ask, count):
    """A problem file, and a submission with a wrong answer to it."""
    folder.mkdir(parents=True)
    drawn = f"{seed} {topic} {ask} {count}"

    def sibling_key():
        sibling = problem(random.Random(drawn), topic, ask, count, numbers=random.Random(seed))
        return grader.solve(write(folder / "sibling.yaml", sibling))["answers"]["sibling"]["q"]

    answers = {"p": {"q": wrong_answer(ask, count, sibling_key)}}
    return (
        write(folder / "p.yaml", problem(random.Random(drawn), topic, ask, count)),
        write(folder / "ada.json", {"students": ["Ada Example"], "answers": answers}),
    )


def seconds_of(file, submission):
    """For each of the INTERFACES, from a cold start."""
    out = file.parent
    for arguments in (
        ["validate", file],
        ["grade", file, submission, "--out", out / "marks"],
        ["handout", file, "--out", out / "sheet"],
    ):
        yield process("-m", "grader", *arguments, repeats=1)[0]
    start = time.perf_counter()
    with served(file, "hints") as port:
        assert wave(port, [submission.read_text()], 0)[1] == 0
        yield time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("asks", nargs="*", metavar="ASK", help="default: every kind")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="default: fresh inputs")
    arguments = parser.parse_args()
    compileall.compile_dir(Path(grader.__file__).parent, quiet=1)  # as pip does for a wheel
    one_floor, rows, refused = floor(), [], []
    with tempfile.TemporaryDirectory() as folder:
        chosen = [(topic, ask, count) for topic, ask, count in cells() if ask in arguments.asks or not arguments.asks]
        for number, cell in enumerate(chosen):
            file, submission = write_cell(Path(folder, str(number)), arguments.seed, *cell)
            try:
                grader.load(file)
            except grader.GraderError as error:
                refused.append(f"Refused: {cell}: {str(error).partition(': ')[2]}")
                continue
            rows.append([*cell, *(seconds / one_floor for seconds in seconds_of(file, submission))])
    times = [floors for row in rows for floors in row[3:]]
    print(f"Seed {arguments.seed}. In floors of {one_floor:.3f} s, the slowest first.\n")
    rows.sort(key=lambda row: -max(row[3:]))
    print(tabulate(rows, ["topic", "ask", "parameters", *INTERFACES], floatfmt=".1f"))
    print(f"\nOf {len(times)} cells the worst is {max(times):.1f} and the median {statistics.median(times):.1f}.")
    print(*refused, sep="\n")


if __name__ == "__main__":
    main()
