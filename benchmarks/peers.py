"""Times the peers, in their own environment, and prints JSON: seconds, and their searches' times over the bare one's.

python -m benchmarks.peers TREE.json
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import nbformat
import pyspiel
from aima3.games import alphabeta_search
from open_spiel.python.algorithms import minimax

from benchmarks.bare import against_bare
from benchmarks.timing import fastest

OTTER_TEST = """OK_FORMAT = True
test = {"name": "q", "points": 1, "suites": [{"type": "doctest", "cases": [{"code": ">>> answer\\n3"}]}]}
"""


class ListGame:
    """Nested lists, as aima-python's Game."""

    def to_move(self, state):
        return "MAX"

    def actions(self, state):
        return range(len(state))

    def result(self, state, action):
        return state[action]

    def terminal_test(self, state):
        return type(state) is int

    def utility(self, state, player):
        return state


class ListState:
    """Nested lists, as OpenSpiel's State."""

    def __init__(self, node, player=0):
        self.node, self.player = node, player

    def is_terminal(self):
        return type(self.node) is int

    def player_return(self, player):
        return self.node

    def current_player(self):
        return self.player

    def legal_actions(self):
        return range(len(self.node))

    def clone(self):
        return ListState(self.node, self.player)

    def apply_action(self, action):
        self.node, self.player = self.node[action], 1 - self.player


def otter_seconds():
    """`otter run` on a notebook with one answer, and `otter check` on it."""
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    with tempfile.TemporaryDirectory() as folder:

        def otter(*arguments):
            subprocess.run(["otter", *arguments], cwd=folder, env=environment, check=True, capture_output=True)

        Path(folder, "tests").mkdir()
        Path(folder, "tests/q.py").write_text(OTTER_TEST)
        nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("answer = 3")]), f"{folder}/a.ipynb")
        otter("generate")
        seconds = fastest(lambda: otter("run", "a.ipynb"))
        assert json.loads(Path(folder, "results.json").read_text())["tests"][-1]["score"] == 1
        return {"otter run": seconds, "otter check": fastest(lambda: otter("check", "a.ipynb"))}


def main():
    tree, inf = json.loads(Path(sys.argv[1]).read_text()), float("inf")
    start = pyspiel.load_game("tic_tac_toe").new_initial_state()
    to_bare = {
        "aima": against_bare(lambda: alphabeta_search(tree, ListGame()), tree)[1],
        "open_spiel": against_bare(lambda: minimax._alpha_beta(ListState(tree), 99, -inf, inf, None, 0), tree)[1],
    }
    seconds = {"open_spiel tic-tac-toe": fastest(lambda: minimax.expectiminimax(start, 9, None, 0), 1)}
    print(json.dumps([seconds | otter_seconds(), to_bare]))


if __name__ == "__main__":
    main()
