import re
from fractions import Fraction

import pytest

from benchmarks.diagnosis import simulate
from tests.making import asking, faults, mark, marks

ALPHABETA = "algorithm: alphabeta"
TIE = "[[3, 12], [3, 4], [14, 5]]"  # L3 = 3 equals alpha, so L4 is cut on equality alone


def test_simulated_students_are_told_their_misconception():
    wrong, named, shares, tally, _ = simulate(20, seed=7)
    assert tally["sound students marked down"] == 0
    assert len(wrong) >= 20
    assert named.total() >= 0.9 * wrong.total()
    assert tally["random, diagnosed"] < 0.05 * tally["random"]
    assert shares["blank"] == 0
    assert shares["constant"] == shares["constant, without follow-through"]
    assert shares["random"] < shares["random, without follow-through"] + 0.01


def test_a_misconception_is_named_with_the_node_where_it_first_matters():
    result = mark(asking(TIE, "ask: count, of: visited_leaves", ALPHABETA), 6)
    assert "equality" in result.misconceptions
    assert "This is what you get if you do not cut on equality" in result.feedback
    assert "that first matters at C." in result.feedback


def test_a_tuple_in_reverse_is_named():
    question = asking("{P: [{leaf: [5, 9]}, {leaf: [1, 2]}]}", "ask: value", "players: [P, Q]")
    assert "you write the values in reverse: P's comes first" in mark(question, [9, 5]).feedback


def test_an_empty_answer_gets_no_diagnosis():
    assert mark(asking(TIE, "ask: pruned", ALPHABETA), []).misconceptions == ()


def test_a_tas_own_mistake_has_its_message_and_credit():
    question = asking(
        "[X, 3]",
        "ask: value, mistakes: [{answer: X, message: Think of small X., credit: 0.25}]",
        "parameters: {X: real}",
    )
    result = mark(question, "2X/2", "hints")
    assert (result.score, result.feedback.startswith("Think of small X.")) == (Fraction(1, 4), True)
    assert "Think" not in mark(question, "X", "marks").feedback
    assert "no mistake" in faults(asking("[3]", "ask: value, mistakes: [{answer: 3, message: x}]"))[0]


class TestEvidence:
    def test_a_missed_cut_shows_the_window(self):
        feedback = mark(asking("[[5, 6], [2, 4]]", "ask: pruned", ALPHABETA), []).feedback
        assert "At C, L3 gives 2, which is below alpha = 5, so the search skips L4." in feedback

    def test_a_leaf_wrongly_pruned_gets_two_completions_that_hold(self):
        feedback = mark(asking("[[5, 6], [7, 4, 9]]", "ask: pruned", ALPHABETA), ["L4", "L5"]).feedback
        assert "At C, alpha = 5 and beta = 7" in feedback
        pattern = (
            r"Suppose that it found L5 = (\S+)\. The root would be (\S+) if L4 were (\S+), but (\S+) if it were (\S+)\."
        )
        later, root, leaf, other_root, other_leaf = map(Fraction, re.search(pattern, feedback).groups())
        assert max(5, min(7, leaf, later)) == root != other_root == max(5, min(7, other_leaf, later))

    def test_a_missed_prunable_leaf_gets_values_that_skip_it(self):
        feedback = mark(asking("[V1, [V2, V3]]", "ask: prunable", ALPHABETA), []).feedback
        first, second = map(
            Fraction, re.search(r"V3 is pruned if, for example, V1 = (\S+), V2 = (\S+)\.", feedback).groups()
        )
        assert second <= first

    def test_a_leaf_wrongly_called_prunable_gets_two_completions(self):
        feedback = mark(asking("[V1, [V2, V3]]", "ask: prunable", ALPHABETA), ["V2", "V3"]).feedback
        assert re.search(r"V1 = .* if V2 were .*, but .* if it were", feedback)


class TestOneSlipCostsOnce:
    # B = 8 and C = 5 by way of D = 8, E = 9, F = 5 and G = 12; so A = 8, choosing B.
    TREE = """
        tree: [[[4, 8], [9, 3]], [[2, 5], [7, 12]]]
        questions:
          move: {ask: move}
          values: {ask: values, points: 7}
          root: {ask: value}
          trace: {ask: trace, algorithm: alphabeta, fields: value}
    """
    SLIPPED = dict(A=5, B=4, C=5, D=4, E=9, F=5, G=12)

    def test_steps_that_follow_earn_their_credit_and_feedback_names_the_first_slip_first(self):
        result = marks(self.TREE, {"values": self.SLIPPED})["values"]
        assert (result.score, result.slip) == (6, "D")
        assert re.findall(r"for (\w);", result.feedback) == ["D", "B", "A"]
        assert re.findall(r"for (\w);", marks(self.TREE, {"values": self.SLIPPED}, "hints")["values"].feedback) == []

    def test_a_move_that_follows_from_the_students_values_earns_credit_but_not_full_marks(self):
        result = marks(self.TREE, {"values": self.SLIPPED, "move": "C", "root": 5})
        assert [(result[id].status, result[id].score) for id in ("move", "root")] == [("partial", Fraction(3, 4))] * 2
        assert marks(self.TREE, {"values": self.SLIPPED, "move": "B"})["move"].score == 1
        assert marks(self.TREE, {"move": "C"})["move"].score == 0

    @pytest.mark.parametrize(("credit", "values", "move"), [("0", 4, 0), ("0.5", 5, Fraction(1, 2))])
    def test_the_ta_sets_the_credit(self, credit, values, move):
        result = marks(f"{self.TREE}    follow_through: {credit}", {"values": self.SLIPPED, "move": "C"})
        assert (result["values"].score, result["move"].score) == (values, move)

    @pytest.mark.parametrize(
        "values", [dict.fromkeys("ABCDEFG", 99), {"A": 99, "C": 99}, dict(A=2, B=1, C=2, D=1, E=1, F=2, G=2)]
    )
    def test_made_up_values_earn_nothing_by_being_consistent(self, values):
        result = marks(self.TREE, {"values": values, "move": "C", "root": values["A"]})
        assert [result[id].score for id in ("values", "move", "root")] == [0, 0, 0]

    def test_in_a_trace_a_slip_may_change_the_cuts(self):
        """With D = 4, B returns 4, so F = 5 no longer cuts at C, and G is visited."""
        trace = {name: {"value": value} for name, value in (self.SLIPPED | {"G": 7}).items()}
        result = marks(self.TREE, {"trace": trace})["trace"]
        assert (result.score, result.slip) == (Fraction(6, 7), "D")

    def test_in_mcts_a_wrong_result_costs_once(self):
        question = asking("[[1, 2], [3, 4]]", "ask: mcts, iterations: 3", "algorithm: mcts")

        def step(result, **nodes):
            return {"result": result, "nodes": {n: {"utility": u, "visits": v} for n, (u, v) in nodes.items()}}

        answer = [
            step(9, A=(9, 1), B=(9, 1)),
            step(3, A=(6, 2), B=(9, 1), C=(3, 1)),
            step(1, A=("4.33", 3), B=(5, 2), C=(3, 1), L1=(1, 1)),
        ]
        result = mark(question, answer)
        assert result.score == Fraction(22, 23)  # the key's 21 entries and the two for L1, less the first result
        assert "the result of iteration 1" in result.feedback


class TestLevels:
    PROBLEM = """
        parameters: {X: real}
        algorithm: alphabeta
        tree: [[731, 977], [613, 857, X]]
        questions:
          value: {ask: value, node: B}
          formula: {ask: value, node: C}
          values: {ask: values, nodes: [A, B]}
          pruned: {ask: pruned}
          visited: {ask: visited}
          range: {ask: range, when: {value: "< 613", node: C}}
          trace: {ask: trace}
          line: {ask: line}
          blank: {ask: value}
    """
    WRONG = dict(
        value=1,
        formula="X",
        values={"A": 1, "B": 2},
        pruned=[],
        visited=["L1"],
        range="X < 0",
        trace={"A": {"value": 1}},
        line=["C"],
    )
    RIGHT = dict(value=731, pruned=["L4", "L5"], range="X < 613", line=["B", "L1"])

    def test_format_says_the_same_of_right_and_wrong(self):
        right, wrong = (marks(self.PROBLEM, answers, "format") for answers in (self.RIGHT, self.WRONG))
        for id in self.RIGHT:
            assert vars(right[id]) | {"answer": None} == vars(wrong[id]) | {"answer": None}
            assert (right[id].status, right[id].score) == ("readable", None)
        assert marks(self.PROBLEM, {"value": "no idea"}, "format")["value"].status == "invalid"

    def test_marks_gives_no_reasons(self):
        for result in marks(self.PROBLEM, self.WRONG, "marks").values():
            assert result.feedback in ("Not right.", "Partly right.", "No answer.")
            assert (result.misconceptions, result.slip) == ((), None)

    def test_hints_hold_no_part_of_the_key_but_full_does(self):
        hints, full = (str(list(marks(self.PROBLEM, self.WRONG, level).values())) for level in ("hints", "full"))
        for part in ("731", "613", "L4", "L2"):
            assert part not in hints
            assert part in full

    def test_the_score_is_the_same_at_every_level_that_shows_one(self):
        scores = [
            [m.score for m in marks(self.PROBLEM, self.WRONG, level).values()] for level in ("marks", "hints", "full")
        ]
        assert scores[0] == scores[1] == scores[2]


def test_examples_in_feedback_do_not_depend_on_what_was_marked_before():
    question = asking(
        "{median: [[V1, V2], [V3, V4], [V5, V6]]}", "ask: prunable", "algorithm: ideal", "levels: [max, min]"
    )
    told = {
        mark(f"{question}\ntitle: Copy {number}", answer).feedback for number in range(4) for answer in ([], ["V1"])
    }
    assert len(told) == 2
