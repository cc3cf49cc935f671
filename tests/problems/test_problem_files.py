import re
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import grader
from tests.making import asking, faults, problem


def key(text):
    return problem(text).questions["q"].answer


@pytest.mark.parametrize("id", ["no", "on", "010", "1:30", "1.10", "=", "null", "~"])
def test_ids_stay_as_typed(id):
    assert list(problem(f"tree: [1]\nquestions:\n  {id}: {{ask: value}}").questions) == [id]


@pytest.mark.parametrize("name", ["no", "on", "010", "1.10", "Zoë"])
def test_names_stay_as_typed(name):
    assert key(asking(f"[1, {{name: {name}, leaf: 2}}]", "ask: move")) == name


@pytest.mark.parametrize(
    ("leaf", "value"),
    [("1e-3", 0.001), ("-.5", -0.5), (".inf", "inf"), ("-.inf", "-inf"), ("010", 10), ("2/3", "2/3"), ("−3", -3)],
)
def test_leaves_are_the_decimal_numbers_that_were_meant(leaf, value):
    assert key(asking(f"[{leaf}]", "ask: value")) == value


def test_probabilities_and_points_are_exact():
    text = asking("{chance: [10, 20, 30], p: [0.7, 0.2, 0.1]}", "ask: value, points: 0.1")
    assert (key(text), problem(text).questions["q"].points) == (14, Fraction(1, 10))


def test_unnamed_nodes_take_free_letters_breadth_first():
    tree = problem(asking("[[[1], {name: B, max: [2]}], [C, D]]", "ask: value, node: B", "parameters: {C: real}")).tree
    assert [node.name for node in tree.inner] == ["A", "E", "F", "G", "B"]
    assert [leaf.name for leaf in tree.leaves] == ["L1", "L2", "C", "D"]
    assert tree.require("l3").name == "C"


def test_after_z_comes_aa():
    assert problem(asking(str([[1]] * 27), "ask: value")).tree.inner[-2].name == "AA"


def test_levels_give_bare_lists_their_kind():
    assert key(asking("[[[1, 5], [3, 7]], [[0], [1]]]", "ask: value", "levels: [max, chance, min]")) == 2


def test_anchors_and_merges_work():
    text = """
        tree: [&twin [3, 5], *twin, [4]]
        questions:
          first: &shared {ask: count, of: visited_leaves, points: 2}
          q: {<<: *shared, of: visited_nodes}
    """
    assert (key(text), problem(text).questions["q"].points) == (9, 2)


def test_a_question_inherits_the_options_that_its_algorithm_takes():
    shared = "algorithm: {name: alphabeta, order: right, update: after}"
    assert key(asking("[[1, 2], [3, 4]]", "ask: pruned, algorithm: ideal", shared)) == ["L1"]
    assert key(asking("[[1, 2], [3, 4]]", "ask: pruned, algorithm: {order: left}", shared)) == []


BOMB = "\n".join(["a0: &a0 [1, 1, 1, 1, 1, 1, 1, 1]", *(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 8}]" for n in range(12))])
X = "parameters: {X: real}"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("tree: [1]\ntree: [2]\nquestions: {q: {ask: value}}", '2:1: "tree" is given twice'),
        (asking("[{name: B, leaf: 1}, {name: B, leaf: 2}]", "ask: value"), "1:29: two nodes are named B"),
        (
            asking("[1]", "ask: value, pionts: 2"),
            '2:29: question q: "pionts" is not known here (did you mean "points"?)',
        ),
        (asking("[1]", "ask: value, text: Which, if any"), "put that text in quotes"),
        (asking("[1]", "ask: vaule"), '(did you mean "value"?)'),
        (asking("[1]", "ask: count"), '"of" is missing'),
        (asking("[1]", "ask: count, of: visited_node"), '(did you mean "visited_nodes"?)'),
        (
            asking("[1]", "ask: value", "algorithm: {name: alphabeta, updat: after}"),
            '1:30: "updat" is not known here (did you mean "update"?)',
        ),
        (asking("[1]", "ask: value", "algorithm: {name: mcts, select: {ucb: 1}}"), '(did you mean "ucb1"?)'),
        (asking("[1]", "ask: value, void: maybe"), 'void must be true or false, not "maybe"'),
        (asking("[1]", "ask: value, points: -1"), "must be a number of at least 0"),
        (asking("{mxa: [1]}", "ask: value"), '(did you mean "max"?)'),
        (asking("{max: [1], min: [2]}", "ask: value"), "a node has one kind"),
        (asking("[1]", "ask: value, options: [1, max(8,X)]"), "put all of it in quotes"),
        (asking("[(1, 9)]", "ask: value"), "put all of it in quotes"),
        (asking("[3, 12 -8]", "ask: value"), '1:11: "12 -8" is not one number; is a comma missing?'),
        (asking("[3, 12 8]", "ask: value"), "a comma between separate numbers"),
        (asking("[[1, 2]", "ask: value"), "Check that the bracket on line 1 is closed"),
        ("tree:\n\t- 1", "not tabs"),
        ("```yaml\ntree: [1]\n```", "belong to Markdown"),
        (asking("[1, []]", "ask: value"), "needs at least one child"),
        (asking("[nan]", "ask: value"), '"nan" is not a leaf'),
        (asking("{chance: [[1], 2]}", "ask: value"), "below a chance node a list needs its kind"),
        (asking("{P: [[1, 2]]}", "ask: value", "players: [P, Q]"), "a tuple is written {leaf: [1, 9]}"),
        (asking("{P: [{leaf: [1, 2, 3]}]}", "ask: value", "players: [P, Q]"), "a tuple needs 2 values"),
        (asking("{chance: [1, 2], p: [0.5, 0.4]}", "ask: value"), "sum to 0.9, not 1"),
        (asking("{chance: [1, 2], p: [1]}", "ask: value"), "p must list 2 probabilities"),
        (asking("{chance: [1, 2], p: [X, 1-X]}", "ask: value", X), "below 0"),
        (asking("[{name: L2, leaf: 1}, 2]", "ask: value"), "L2 is the name of leaf 2"),
        (asking("[{name: None, leaf: 1}]", "ask: value"), "cannot be a name"),
        (asking("[V, V]", "ask: prunable", "algorithm: ideal"), "V is used twice"),
        (asking("[1, Y]", "ask: value", X), "depends on an unknown leaf (Y)"),
        (asking("[1]", "ask: value, node: H"), '2:29: question q: there is no node "H"'),
        (asking("[1]", "ask: pruned"), "minimax prunes nothing"),
        (asking("[1]", "ask: trace, algorithm: ideal"), 'it needs "algorithm: alphabeta"'),
        (asking("[1]", "ask: mcts, iterations: 1"), 'it needs "algorithm: mcts"'),
        (asking("{median: [1]}", "ask: pruned", "algorithm: alphabeta"), "1:1: alphabeta works on max and min"),
        (asking("[[1]]", "ask: value", "algorithm: {depth: 1}"), "node B, which has no estimate"),
        (asking("[1, 11]", "ask: pruned", "algorithm: {name: ideal, bounds: [0, 10]}"), "outside the bounds"),
        (asking("[X/X]", "ask: value", X), 'use "ask: custom"'),
        (asking("[X]", "ask: value, given: X > 1 and X < 0", X), "no values satisfy this"),
        (asking("[X]", "ask: value", "parameters: {X: rael}"), "the domain of X cannot be read"),
        (asking("{chance: [inf, -inf]}", "ask: value"), "it has no value"),
        ("questions: {q: {ask: value}}", 'needs a "tree" or a "game"'),
        ("tree: [1]", '"questions" is missing'),
        ("", "the file is empty"),
        ("tree: [1]\n---\ntree: [2]", "a file holds one problem"),
        ("tree: &a [*a]", "names no anchor"),
        (BOMB, "with its anchors expanded, the file is past the limit"),
        ("tree: " + "[" * 100_000, "nested past the limit"),
        (asking("[" * 150 + "1" + "]" * 150, "ask: value"), "past the limit of 600,000 nodes or 100 levels"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_fault_is_named_at_its_line(text, message):
    found = faults(text)
    assert any(message in fault for fault in found), found
    assert all(re.match(r"p\.yaml:\d+:\d+: ", fault) for fault in found)


def test_every_fault_is_reported_at_once():
    text = """
        titel: x
        tree: [[1, 2], [3, 4]]
        questions:
          a: {ask: value, node: Z}
          b: {ask: pruned}
          c: {ask: value, point: 1}
          d: {ask: value}
    """
    assert [fault.split(":")[1] for fault in faults(text)] == ["1", "4", "5", "6"]


def test_an_unknown_that_does_not_matter_is_no_fault():
    text = asking("[[3, 12], [2, _, _]]", "ask: pruned", "algorithm: alphabeta")
    assert (key(text), key(text.replace("pruned", "value"))) == (["L4", "L5"], 3)


def test_the_fingerprint_follows_the_tree_and_its_names_only():
    def fingerprint(tree, *lines):
        return problem(asking(tree, "ask: value", *lines)).fingerprint

    same = {fingerprint("[[1, 0.5], 3]"), fingerprint("{name: A, max: [{min: [1.0, 1/2]}, 3]}", "title: Other")}
    others = [
        "[[1, 0.5], 4]",
        "[[0.5, 1], 3]",
        "[{name: Q, min: [1, 0.5]}, 3]",
        "[{max: [1, 0.5]}, 3]",
        "[[1], 0.5, 3]",
    ]
    assert len(same) == 1
    assert len(same | {fingerprint(tree) for tree in others}) == 6


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_the_same(tmp_path, encoding):
    file = tmp_path / "P.YML"
    file.write_bytes(
        "title: Müller’s tree\r\ntree:\xa0[–1, –2]\r\nquestions:\r\n  q: {ask: value}\r\n".encode(encoding)
    )
    loaded = grader.load(tmp_path).problems["P"]
    assert (loaded.title, loaded.questions["q"].answer) == ("Müller’s tree", -1)


WORDS = ["1", "X", "_", "[", "]", "{", "}", ",", ", ", ": ", "max", "chance", "p", "name", "leaf", "estimate", "P", "'"]


@given(st.lists(st.sampled_from(WORDS), max_size=14).map("".join), st.sampled_from(["", "players: [P, Q]", X]))
def test_any_tree_loads_or_is_refused_at_a_line(tree, line):
    assert all(re.match(r"p\.yaml:\d+:\d+: \S", fault) for fault in faults(asking(f"[{tree}]", "ask: value", line)))


@pytest.mark.parametrize(
    "text",
    [
        "questions: {q: {ask: custom, text: What is 1 + 3?, answer: 4}}",
        asking("[_, _]", "ask: final_move", "algorithm: {name: mcts, start: {A: 3/10, L1: 1/5, L2: 2/4}}"),
    ],
)
def test_the_fingerprint_covers_numbers_that_stand_outside_a_tree_but_never_the_key(text):
    assert problem(text).fingerprint != problem(text.replace("3", "2")).fingerprint
    assert problem(text).fingerprint == problem(text.replace("answer: 4", "answer: 5")).fingerprint
