"""When a step that follows from the student's own slip earns credit, and when it does not."""

from fractions import Fraction

import pytest

from tests.making import asking, mark, marks

# D = 8, E = 9, F = 5 and G = 12; so B = 8, C = 5, and A = 8, choosing B.
DEEP = "[[[4, 8], [9, 3]], [[2, 5], [7, 12]]]"
ONE_SLIP = dict(A=5, B=4, C=5, D=4, E=9, F=5, G=12)  # at D, after which A chooses C
FOLLOWED = Fraction(3, 4)


def scores(tree, *lines, **asked):
    """Each keyword is a question's id, with its options and the answer."""
    questions = ", ".join(f"{id}: {{{question}}}" for id, (question, _) in asked.items())
    text = "\n".join([*lines, f"tree: {tree}", f"questions: {{{questions}}}"])
    return [each.score for each in marks(text, {id: answer for id, (_, answer) in asked.items()}).values()]


def after_one_slip(question, answer):
    return scores(DEEP, values=("ask: values", ONE_SLIP), q=(question, answer))[1]


@pytest.mark.parametrize(
    ("changes", "right", "move"),
    [
        ({"G": 7}, 5, FOLLOWED),
        ({"G": None}, 5, FOLLOWED),
        ({"G": 7, "E": 6}, 2, 0),
        ({"G": 11, "E": 6}, 2, 0),
        ({"G": 11, "E": None}, 2, 0),
    ],
)
def test_follow_through_needs_more_right_readings_than_numbers_from_nowhere(changes, right, move):
    """D = 4 and G = 7 are the wrong leaves, which shows that they were read. 11 and 6 are no leaves of G and E."""
    found = scores(DEEP, values=("ask: values, points: 7", ONE_SLIP | changes), move=("ask: move", "C"))
    assert found == [right, move]


def test_one_slip_is_allowed_however_few_the_steps():
    assert scores(DEEP, q=("ask: values, nodes: [A, B]", {"B": 4, "A": 5})) == [Fraction(1, 2)]


def test_zeros_lead_nowhere_and_nor_does_one_wrong_value_alone():
    assert scores("[[3, 12], -5]", q=("ask: values", {"B": 6, "A": 6})) == [Fraction(1, 2)]
    assert scores("[[3, 12], -5]", q=("ask: values", {"B": 0, "A": 0})) == [0]
    assert scores(DEEP, b=("ask: value, node: B", 4), move=("ask: move", "C")) == [0, 0]


def test_values_from_several_questions_are_taken_together():
    b, c, move = ("ask: value, node: B", 4), ("ask: value, node: C", 5), ("ask: move", "C")
    assert scores(DEEP, b=b, c=c, e=("ask: value, node: E", None), move=move) == [0, 1, 0, FOLLOWED]
    assert scores(DEEP, b=b, c=("ask: value, node: C", 6), move=move) == [0, 0, 0]


@pytest.mark.parametrize(
    ("question", "answer", "score"),
    [
        ("ask: value", 6, 0),
        ("ask: line", ["C", "F", "L6"], FOLLOWED),
        ("ask: line", ["C", "F", "L5"], 0),
        ("ask: moves, nodes: [A]", {"A": "C"}, FOLLOWED),
        ("ask: moves, nodes: [A, B, C]", {"A": "C", "B": "D", "C": "G"}, Fraction(2, 3)),
        ("ask: moves, nodes: [A, B, C, E, F]", dict(A="C", B="D", C="F", E="L3", F="L6"), Fraction(4, 5)),
    ],
)
def test_only_what_follows_gains_and_nothing_loses(question, answer, score):
    assert after_one_slip(question, answer) == score


@pytest.mark.parametrize(
    ("option", "score"),
    [
        ("credit: all", 0),
        ("options: [5, 8]", 0),
        ("follow_through: 0", 0),
        ("mistakes: [{answer: 5, message: No., credit: 0.1}]", Fraction(1, 10)),
        ("mistakes: [{answer: 6, message: No., credit: 0.1}]", FOLLOWED),
    ],
)
def test_a_questions_own_rule_comes_first(option, score):
    assert after_one_slip(f"ask: value, {option}", 5) == score


def test_none_of_the_above_states_no_value():
    b = ("ask: value, node: B, options: [8, None of the above]", "None of the above")
    assert scores(DEEP, b=b, values=("ask: values", ONE_SLIP), move=("ask: move", "C"))[::2] == [0, FOLLOWED]


def test_values_follow_beside_an_unknown_that_does_not_matter_to_the_key():
    values = ("ask: values, nodes: [A, B]", {"A": 2, "B": 1})
    assert scores("[[3, 5], 2, [2, V]]", values=values, root=("ask: value", 2)) == [Fraction(1, 2), FOLLOWED]


def test_values_at_another_depth_do_not_carry_over():
    tree = "[{min: [8, 9], estimate: 7}, {min: [5, 6], estimate: 2}]"
    values = ("ask: values", {"A": 5, "B": 4, "C": 5})
    found = scores(tree, values=values, deep=("ask: move", "C"), shallow=("ask: move, algorithm: {depth: 1}", "C"))
    assert found == [Fraction(2, 3), FOLLOWED, 0]


@pytest.mark.parametrize(
    ("answer", "score"), [("max(X, 3)", FOLLOWED), ({"X = 100": 0, "else": "max(X, 3)"}, 0), ("X + 9", 0)]
)
def test_a_formula_must_follow_for_every_value(answer, score):
    values = ("ask: values, nodes: [B, C]", {"B": "max(X, 3)", "C": 2})
    assert scores("[[X, 3], [2, 4]]", "parameters: {X: real}", values=values, q=("ask: value", answer))[1] == score


def test_whole_tuples_follow_and_so_do_one_players_values():
    tree = "{P: [{Q: [{leaf: [6, 2]}, {leaf: [1, 1]}]}, {Q: [{leaf: [4, 5]}]}]}"
    whole = ("ask: values", {"A": [4, 5], "B": [1, 1], "C": [4, 5]})
    own = ("ask: values, player: P", {"A": 4, "B": 1, "C": 4})
    move = ("ask: move", "C")
    assert scores(tree, "players: [P, Q]", values=whole, move=move) == [Fraction(2, 3), FOLLOWED]
    assert scores(tree, "players: [P, Q]", values=own, move=move) == [Fraction(2, 3), FOLLOWED]
    b, c = ("ask: value, node: B, player: P", 1), ("ask: value, node: C, player: P", 4)
    assert scores(tree, "players: [P, Q]", b=b, c=c, move=move) == [0, 1, FOLLOWED]


class TestTrace:
    """B returns 3. C enters with alpha 3, and cuts after its 2, so D is never visited."""

    TREE = "[[3, 5], [2, [1, 4]]]"

    def score(self, fields, **rows):
        return mark(asking(self.TREE, f"ask: trace, fields: [{fields}]", "algorithm: alphabeta"), rows).score

    def test_a_wrong_value_is_handed_on_as_a_bound(self):
        rows = dict(A=[5, 5, "inf"], B=[5, "-inf", 3], C=[2, 5, 2])
        assert self.score("value, alpha, beta", **rows) == Fraction(8, 9)

    @pytest.mark.parametrize("alpha", ["alpha", "alpha_in"])
    def test_a_bound_handed_down_wrongly_costs_once_though_it_hides_a_cut(self, alpha):
        a, d = ([3, 3], [4, 4]) if alpha == "alpha" else ([3, "-inf"], [4, 1])
        rows = dict(A=a, B=[3, "-inf"], C=[2, 1], D=d)
        assert self.score(f"value, {alpha}", **rows) == Fraction(7, 8)


class TestMcts:
    """The rollouts give 1 through B, 3 through C, and then 3 through C and L3."""

    def score(self, fields, *steps, algorithm="mcts"):
        question = f"ask: mcts, iterations: {len(steps)}, fields: [{fields}]"
        answer = [{"result": result, "nodes": nodes} for result, nodes in steps]
        return mark(asking("[[1, 2], [3, 4]]", question, f"algorithm: {algorithm}"), answer).score

    def test_a_wrong_total_is_carried_on(self):
        steps = (1, dict(A=[2, 1], B=[1, 1])), (3, dict(A=[5, 2], B=[1, 1], C=[3, 1]))
        assert self.score("total, visits", *steps) == Fraction(11, 12)

    def test_a_wrong_count_of_visits_is_carried_on(self):
        steps = (1, dict(A=[1, 3], B=[1, 1])), (3, dict(A=[1.5, 4], B=[1, 1], C=[3, 1]))
        assert self.score("utility, visits", *steps) == Fraction(11, 12)

    def test_a_wrong_utility_is_carried_on(self):
        steps = (1, dict(A=[5], B=[1])), (3, dict(A=[4], B=[1], C=[3]))
        assert self.score("utility", *steps) == Fraction(6, 7)

    def test_a_fair_rounding_is_carried_on_exactly(self):
        """After a wrong first result, A is 8/3, and then 3; going on from 2.66 would give 2.995."""
        first = (2, dict(A=[2], B=[2])), (3, dict(A=[2.5], B=[2], C=[3]))
        third, fourth = dict(A=["2.66"], B=[2], C=[3], L3=[3]), dict(A=["3.000"], B=[2], C=["10/3"], L3=[3], L4=[4])
        assert self.score("utility", *first, (3, third), (4, fourth)) == Fraction(17, 18)

    def test_given_results_keep_their_places(self):
        steps = (6, dict(A=[7], B=[6])), (2, dict(A=[9], B=[6], C=[2]))
        assert self.score("total", *steps, algorithm="{name: mcts, results: [6, 2]}") == Fraction(6, 7)

    def test_an_iteration_without_a_table_costs_its_own_entries_only(self):
        third = dict(A=[13], B=[10], C=[3], L1=[1])
        steps = (9, dict(A=[9], B=[9])), (3, {}), (1, third)
        assert self.score("total", *steps) == Fraction(9, 13)

    @pytest.mark.parametrize("visits", [0, 0.5])
    def test_impossible_visits_leave_a_node_outside_the_search_tree(self, visits):
        steps = (1, dict(A=[1, 1], B=[1, visits])), (1, dict(A=[2, 2], B=[1, 1], C=[None, None]))
        assert self.score("total, visits", *steps) == Fraction(11, 12)

    def test_a_node_added_too_soon_is_carried_on(self):
        """The student's C, with utility 3 and one visit, is selected next, and L3 is added below it."""
        first = dict(A=[1, 1], B=[1, 1], C=[3, 1])
        second = dict(A=[2, 2], B=[1, 1], C=[3, 2], L3=[3, 1])
        assert self.score("utility, visits", (1, first), (3, second)) == Fraction(14, 16)

    def test_a_formula_is_carried_on(self):
        question = asking(
            "[X, 1]", "ask: mcts, iterations: 2, fields: utility", "parameters: {X: real}", "algorithm: mcts"
        )
        steps = ("X", dict(A=["2X"], X=["X"])), (1, dict(A=["X + 1/2"], X=["X"], L2=[1]))
        assert mark(question, [{"result": result, "nodes": nodes} for result, nodes in steps]).score == Fraction(6, 7)


@pytest.mark.parametrize("questions", ["a: {ask: value}, b: {ask: values}", "b: {ask: values}, a: {ask: value}"])
def test_the_order_of_the_questions_does_not_matter(questions):
    text = f"tree: [[3, 12], [2, 4], [5, 9]]\nquestions: {{{questions}}}"
    found = marks(text, {"a": 12, "b": {"A": 12, "B": 12, "C": 2, "D": 5}})
    assert (found["a"].score, found["b"].score) == (Fraction(3, 4), Fraction(3, 4))
