"""Pictures of graphs."""

import json
import subprocess
import sys
from itertools import combinations
from xml.etree import ElementTree

from grader.figures.strokes import Text, text_width
from grader.figures.svg import as_svg
from tests.making import problem
from tests.oracles import graphs
from tests.topics.gametree.asking import seeded
from tests.web.student import SEARCH


def drawn(graph):
    return problem(
        json.dumps({"graph": graph, "questions": {"q": {"ask": "path", "algorithm": "bfs"}}})
    ).drawing.overview()


@seeded(0.4)
def test_no_labels_overlap_and_all_lie_within_the_picture(rng):
    graph = graphs.random_graph(rng, size=rng.randint(2, 25), most_cost=rng.choice([9, 500]))
    graph["edges"][0][2] = 7
    figure = drawn(graph)
    texts = [each for each in figure.diagram.strokes if isinstance(each, Text)]
    assert len(texts) == 2 * len(graph["heuristics"]["h"]) + len(graph["edges"]) + 2
    for first, second in combinations(texts, 2):
        across, down = (abs(a - b) for a, b in zip(first.at, second.at, strict=True))
        widths = text_width(first.text, first.size) + text_width(second.text, second.size)
        assert 2 * across >= widths or 2 * down >= first.size + second.size
    assert all(0 < x < figure.diagram.width and 0 < y < figure.height for x, y in (each.at for each in texts))
    ElementTree.fromstring(as_svg([figure], "A graph"))


def test_positions_take_the_place_of_the_layout():
    positions = {"S": [0, 0], "A": [0, 1], "G": [3, 0]}
    graph = {"start": "S", "goals": "G", "directed": True, "edges": [["S", "A"], ["A", "G"]], "positions": positions}
    s, a, g = (drawn(graph).diagram.boxes[state].shape.centre for state in "SAG")
    assert s[0] == a[0] < g[0] and a[1] < s[1] == g[1] and g[0] - s[0] == 3 * (s[1] - a[1])


def test_a_graph_looks_the_same_on_every_run():
    command = [sys.executable, "-m", "grader", "draw", SEARCH, "ferries"]
    assert len({subprocess.check_output(command, env={"PYTHONHASHSEED": seed}) for seed in "12"}) == 1
