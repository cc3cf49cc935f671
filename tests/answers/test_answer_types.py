"""Each shape of answer: what it accepts, and what is invalid and so neither wrong nor left to a person."""

from fractions import Fraction

import pytest

from tests.making import asking, mark

ALPHABETA = "algorithm: alphabeta"
TREE = "[[3, 5], [2, 4]]"  # A = 3 through B; alpha-beta prunes L4
NIM = "game: {name: nim, heaps: 2}\nquestions: {q: {ask: %s}}"


def judged(text, correct=(), wrong=(), invalid=()):
    """The answers whose status is another."""
    expected = {"correct": correct, "wrong": wrong, "invalid": invalid}
    found = [(answer, status, mark(text, answer).status) for status, each in expected.items() for answer in each]
    return [row for row in found if row[1] != row[2]]


def test_a_move_is_the_name_of_a_child():
    question = asking(TREE, "ask: move")
    assert not judged(question, ["B.", ["B", None], "b"], ["C", "B, C"], ["A, B", [], "none", 3, "-B"])


def test_a_move_in_a_game_may_go_by_its_label():
    assert not judged(NIM % "move", [2, "2", "m2", ["m2"]], [1], [3])


def test_a_node_may_be_called_and():
    question = asking("[3, [2, {name: and, leaf: 4}, 5]]", "ask: pruned", ALPHABETA)
    assert not judged(question, ["and L4"])


def test_leaves_below_the_depth_limit_count_against_a_set():
    tree = "[5, [1, {max: [7, 8], estimate: 7}]]"
    assert mark(asking(tree, "ask: pruned", "algorithm: {name: alphabeta, depth: 2}"), "C L3").score == Fraction(1, 2)


def test_listing_the_only_other_leaf_costs_everything():
    assert mark(asking("[[3], [2, 4]]", "ask: pruned, among: [L2, L3]", ALPHABETA), "L2 L3").score == 0


def test_a_key_that_holds_every_choice_still_has_shares():
    assert mark(asking("[3, [2, 4, 5]]", "ask: pruned, among: [L3, L4]", ALPHABETA), "L3").score == Fraction(1, 2)


def test_a_tuple_by_player_names_each_player_once():
    question = asking("{P: [{leaf: [5, 9]}]}", "ask: value", "players: [P, Q]")
    assert not judged(question, invalid=[{"P": 5, "R": 9}, {"P": 5, "p": 6, "Q": 9}, "{5, 9}", "(5, 9]"])


def test_a_blank_part_of_a_tuple_costs_that_part():
    question = asking("{P: [{leaf: [X, 7/3]}]}", "ask: value", "players: [P, Q]", "parameters: {X: real}")
    assert [mark(question, answer).score for answer in (["X", None], {"Q": 2.33})] == [Fraction(1, 2)] * 2


def test_a_line_may_be_given_as_edges():
    question = asking("[[[3]], 1]", "ask: line")
    assert not judged(question, ["A-B, B-C, C-L1", "A-B, C-L1", [["A", "B"], ["B", "C"], ["C", "L1"]]])


def test_yes_or_no_is_nothing_else():
    assert not judged(asking("[V, 1]", "ask: possible, when: {move: V}"), ["Yes!", "y"], ["F"], ["maybe", 1, ["yes"]])


def test_bounds_are_closed_at_both_ends():
    question = asking("{chance: [4, 6]}", "ask: bounds, after: L1", "algorithm: {name: ideal, bounds: [0, 10]}")
    right, wrong = ["[2, 7]", "2, 7", [2, 7]], ["(2, 7]", "[2, 7)", "[2, 8]", "[1, 7]", "[7, 2]"]
    assert not judged(question, right, wrong, ["(2, 7)", "27", 2, [2, 7, 0], "{2, 7}"])


def test_construct_takes_one_finite_value_for_each_name():
    question = asking("[[V, 6], [W, U]]", "ask: construct, when: {pruned: U}", ALPHABETA)
    right = ["V = 5, W = 5", "v=5 and w=1; U=0", {"L1": 5, "W": 5, "U": None}]
    invalid = ["5", 5, [5, 5], {"V": 5, "Z": 1}, {"V": 5, "L1": 6, "W": 1}, {"V": "inf", "W": 1}, "V = 5, W"]
    assert not judged(question, right, ["V = 5, W = 6", "none"], invalid)


def test_constructed_values_must_lie_in_their_domain():
    lines = "parameters: {X: 'integer, 0 <= X <= 9', Y: real}", "distinct: true"
    question = asking("[[X, 5], [Y]]", "ask: construct, when: {move: B}, given: Y = 2", *lines)
    wrong = [{"X": 3.5}, {"X": 10}, {"X": 5}, {"X": 3, "Y": 1}, {"X": 1}, {"Y": 2}]
    assert not judged(question, [{"X": 3}, {"X": 9, "Y": 2}], wrong)


def test_an_order_lists_each_leaf_once_and_keeps_siblings_together():
    question = asking(TREE, "ask: order", ALPHABETA)
    invalid = ["L1 L2 L3", "L1 L2 L3 L4 L4", "L1 L3 L2 L4", "B C"]
    assert not judged(question, ["L2 L1 L3 L4"], ["L3 L4 L1 L2", "L1 L2 L4 L3"], invalid)


def test_the_row_of_a_trace_is_a_list_or_has_named_fields():
    question = asking(TREE, "ask: trace, nodes: [C]", ALPHABETA)
    right = [[2, 3, 2], {"Value": 2, "α": 3, "β": 2, "beta_in": 0}]
    invalid = [2, [2, 3], "2/3", {"value": 2, "gamma": 1}]
    assert not judged(question, [{"C": row} for row in right], invalid=[{"C": row} for row in invalid])
    assert mark(question, {"C": {"value": "-", "alpha": 3, "beta": 2}}).score == Fraction(2, 3)


def test_one_right_entry_of_two_is_not_a_table_filled_with_one_value():
    assert mark(asking(TREE, "ask: values, nodes: [B, C]"), {"B": 3}).score == Fraction(1, 2)


def test_visits_count_once_the_result_shows_that_the_leaves_were_read():
    question = asking(TREE, "ask: mcts, iterations: 1", "algorithm: mcts")
    assert mark(question, [{"result": 3, "nodes": {name: [9, 1] for name in "AB"}}]).score == Fraction(3, 5)
    assert mark(question, [{"result": 0, "nodes": {name: [0, 1] for name in "AB"}}]).score == 0


def test_each_row_of_moves_has_its_own_choices():
    question = "game: {name: nim, heaps: 2}\nquestions: {q: {ask: moves}}"
    assert not judged(question, [{"root": 2, "m1": 1}, {"root": "m2", "m1": "m1.1"}])


class TestMcts:
    """The first two rollouts give 3 through B and 2 through C."""

    def test_counts_may_be_written_as_wins_over_visits(self):
        question = asking(TREE, "ask: counts, iterations: 2", "algorithm: mcts")
        rest = {"B": {"wins": 3, "visits": 1}, "C": [2, 1]}
        right = [{"A": "5/2", **rest}, {"A": "10/2/2", "L1": "0/0", **rest}]
        assert not judged(question, right, invalid=[{"A": "5", **rest}, {"A": 2.5, **rest}])
        assert mark(question, {"A": "5/2", "L1": "0/1", **rest}).score == Fraction(6, 7)

    def test_a_node_without_visits_has_no_utility(self):
        question = asking(TREE, "ask: counts, fields: [utility, visits]", "algorithm: mcts")
        assert mark(question, {"A": [3, 1], "B": [3, 1], "C": [0, 0]}).score == Fraction(4, 5)
        assert mark(question, {"A": "3/1", "B": [3, 1]}).status == "invalid"

    def test_each_iteration_has_its_own_place_in_the_list(self):
        question = asking(TREE, "ask: mcts, iterations: 2, fields: visits", "algorithm: mcts")
        first, second = {"result": 3, "nodes": dict(A=[1], B=[1])}, {"result": 2, "nodes": dict(A=[2], B=[1], C=[1])}
        invalid = [first, 3, [3, 2], [first, second, second], [first | {"path": "B"}, second], [["result"]]]
        assert not judged(question, [[first, second, None]], invalid=invalid)
        assert mark(question, [None, second]).score == Fraction(1, 2)  # one of two results, and no visit counts
        assert mark(question, [{"result": 3}, {"result": 2}]).score == Fraction(2, 7)


class TestGameTree:
    WON, LOST = {"heaps": [0], "utility": 1}, {"heaps": [0], "utility": -1}
    ONE = {"heaps": [1], "children": [LOST]}

    def test_a_node_is_a_position_with_a_list_of_children(self):
        right = {"heaps": 2, "children": [self.WON, None, self.ONE]}
        invalid = [
            2,
            ["heaps"],
            {"children": [self.WON]},
            {"heaps": 2, "children": 2},
            {"heaps": [2, 0]},
            {"heaps": "a"},
        ]
        assert not judged(NIM % "game_tree", [right], invalid=invalid)

    @pytest.mark.parametrize("other", [{"heaps": [1]}, {"heaps": [1], "children": [LOST, LOST]}])
    def test_of_two_drawings_of_one_position_the_better_counts(self, other):
        size = 1 + len(other.get("children", []))
        answer = {"heaps": 2, "children": [self.WON, other, self.ONE]}
        assert mark(NIM % "game_tree", answer).score == Fraction(4, 4 + size)

    def test_a_foreseen_tree_gets_its_credit(self):
        question = NIM % "game_tree, mistakes: [{answer: {heaps: [2], utility: 0}, message: No., credit: 0.1}]"
        answers = {"heaps": ["2"], "utility": 0}, {"heaps": [2], "utility": 1}
        assert [mark(question, answer).score for answer in answers] == [Fraction(1, 10), Fraction(1, 4)]


def test_free_text_has_a_limit():
    question = "questions: {q: {ask: text}}"
    assert [mark(question, text).status for text in (["a", 1], 7, "a" * 100_001)] == ["manual", "manual", "invalid"]


def test_the_format_level_shows_no_score_even_for_void_or_text():
    void, text = asking(TREE, "ask: value, void: true"), "questions: {q: {ask: text}}"
    found = [mark(void, 9, "format"), mark(text, "words", "format")]
    assert [(each.status, each.score) for each in found] == [("readable", None), ("manual", None)]
