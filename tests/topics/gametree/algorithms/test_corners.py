"""Rules, searches and games in the corners that random trees seldom reach. The keys are worked by hand."""

from fractions import Fraction

import pytest

from tests.making import asking, faults, mark, problem

PLAYERS = "players: [P, Q]"
X = "parameters: {X: real}"


def key(text):
    return problem(text).questions["q"].answer


def pruned(tree, options, *lines):
    return " ".join(key(asking(tree, f"ask: pruned, algorithm: {{name: ideal, {options}}}", *lines)))


def playing(game, question, *lines):
    return "\n".join([*lines, f"game: {game}", f"questions: {{q: {{{question}}}}}"])


@pytest.mark.parametrize(
    ("rule", "tree", "leaves"),
    [
        # The first leaf is 6, and the others lie in [0, 10].
        ("(min + max)/2", "{r: [2, 9]}", "L3"),
        ("(min + max)/2", "{r: [3, 9]}", ""),
        ("(min + max)/2", "{r: [3, 2, 9]}", "L4"),
        ("(min + max)/2", "{r: [0, 10, 5]}", "L3 L4"),
        ("(min + max)/2", "{r: [4, 10, 5]}", ""),
        ("median", "{r: [1, 2, 9, 9]}", "L4 L5"),
        ("median", "{r: [1, 4, 9, 9]}", ""),
        ("min + 4", "{r: [3, 9]}", ""),
        ("min + 4", "{r: [2, 9]}", "L3"),
        ("2*min", "{r: [4, 9]}", ""),
        ("sum/2", "{r: [2, 9]}", "L3"),
        ("sum", "{r: [2, 9]}", ""),
        ("2*min - max", "{r: [6, 9]}", "L3"),
        ("2*max - min", "{r: [1, 9]}", ""),
        ("7", "{r: [1, 9]}", "L2 L3"),
        ("min(mean, 6)", "{r: [9, 9]}", "L2 L3"),
    ],
)
def test_ideal_pruning_under_a_rule(rule, tree, leaves):
    assert pruned(f"[6, {tree}]", "bounds: [0, 10]", f"rules: {{r: '{rule}'}}") == leaves


@pytest.mark.parametrize(
    ("tree", "options", "leaves"),
    [
        ("[6, {chance: [2, 9]}]", "bounds: [0, 10]", "L3"),
        ("[6, {chance: [2, 9]}]", "bounds: [0, 10], prune_on_equality: false", ""),
        ("{min: [4, {chance: [8, 1]}]}", "bounds: [0, 10]", "L3"),
        ("{min: [4, {chance: [7, 1]}]}", "bounds: [0, 10]", ""),
        ("{chance: [1, 2, 3], p: [1/2, 0, 1/2]}", "", "L2"),
        ("{chance: [inf, 2]}", "", "L2"),
        ("[6, {chance: [2, {min: [10, 20]}]}]", "", "L4"),
        ("[6, {chance: [{min: [2, 20]}, 2]}]", "", ""),
        ("[7, {chance: [{min: [1, 3]}, 0]}]", "bounds: [0, 10]", "L3 L4"),
        ("{min: [4, {r: [{max: [7, 0]}, 7]}]}", "bounds: [0, 10]", ""),
        ("[5, {r: [{min: [1, 6]}, 7]}]", "bounds: [0, 10]", ""),
        ("{r: [2, 8, {min: [5, {max: [3, 4]}]}]}", "", "L5"),
        ("{r: [inf, 1]}", "", "L2"),
        ("{r: [-inf, 1]}", "", "L2"),
        ("{r: [2, 8, {min: [9, 8, 7]}]}", "", ""),
        ("{r: [2, 8, {min: [5, 4, 7]}]}", "bounds: [2, 9]", "L4 L5"),
        ("{r: [2, 8, {max: [5, 4, 7]}]}", "bounds: [0, 8]", "L4 L5"),
    ],
)
def test_ideal_pruning_of_means(tree, options, leaves):
    assert pruned(tree, options, "rules: {r: (min + max)/2}") == leaves


def test_a_parameter_in_a_rule_decides_what_is_pruned():
    lines = "parameters: {c: real}", "rules: {capped: 'min(max, c)'}", "algorithm: ideal"
    assert key(asking("{capped: [4, 1]}", "ask: range, when: {pruned: L2}", *lines)) == "c <= 4"


def test_a_node_is_visited_if_any_leaf_below_it_is():
    question = "ask: certain, given: V < 3, when: {visited: B}"
    assert key(asking("[3, [V, W]]", question, "algorithm: alphabeta"))


def test_a_leaf_is_read_if_it_can_matter_as_the_greatest_though_not_as_the_least():
    lines = "rules: {r: (min + max)/2}", "algorithm: {name: ideal, bounds: [0, 10]}"
    assert key(asking("{r: [0, V, W]}", "ask: certain, given: V < 10, when: {visited: W}", *lines))
    assert key(asking("[4, {r: [U, V, W]}]", "ask: certain, given: U = 1 and V < 7, when: {visited: W}", *lines))


def test_bounds_narrow_a_parameter():
    assert key(asking("[X, 3]", "ask: certain, when: {value: '<= 9'}", X, "algorithm: {name: ideal, bounds: [0, 9]}"))


class TestIdealOnTuples:
    TREE = "{P: [{leaf: [6, 3]}, {Q: [{leaf: [%d, %d]}, {leaf: [3, 7]}]}]}"

    @pytest.mark.parametrize(
        ("first", "options", "ties", "leaves"),
        [
            ((2, 4), "", "ties: left", "L3"),
            ((2, 4), "", "ties: right", ""),
            ((2, 3), "", "", ""),
            ((2, 4), ", prune_on_equality: false", "", ""),
            ((2, 5), ", prune_on_equality: false", "", "L3"),
        ],
    )
    def test_a_tie_at_the_bound(self, first, options, ties, leaves):
        """Q leaves its first tuple only for one that gives it as much, and so gives P at most the rest of 10."""
        assert pruned(self.TREE % first, f"bounds: P + Q <= 10{options}", PLAYERS, ties) == leaves

    @pytest.mark.parametrize(
        ("rule", "player", "leaves"),
        [
            ("{P: min, Q: max}", "P", "L3"),
            ("{P: min, Q: max}", "Q", ""),
            ("{P: min(P), Q: max(P)}", "P", "L3"),
            ("{P: min(Q), Q: max}", "P", ""),
            ("{P: min(Q) + 0*max, Q: max}", "P", ""),
            ("{maximize: -P}", "P", "L3"),
        ],
    )
    def test_only_one_players_value_matters(self, rule, player, leaves):
        tree = "{max: [{leaf: [6, 4]}, {r: [{leaf: [2, 7]}, {leaf: [3, 7]}]}]}"
        assert pruned(tree, f"player: {player}", PLAYERS, f"rules: {{r: {rule}}}") == leaves

    @pytest.mark.parametrize(("first", "leaves"), [("[2, 3]", "L3"), ("[2, 7]", "")])
    def test_max_and_min_prune_only_what_no_component_needs(self, first, leaves):
        assert pruned(f"{{max: [{{leaf: [6, 4]}}, {{min: [{{leaf: {first}}}, 9]}}]}}", "", PLAYERS) == leaves

    def test_plain_numbers_stand_for_unread_plain_numbers(self):
        rules = "rules: {r: {maximize: -Q}}"
        assert pruned("{P: [6, {r: [2, 9]}]}", "", PLAYERS, rules) == "L3"
        assert pruned("{P: [6, {r: [2, {leaf: [9, 8]}]}]}", "", PLAYERS, rules) == ""


@pytest.mark.parametrize(
    ("tree", "goal", "best", "worse"),
    [
        ("[6, [7, 2, 8]]", "most", "L1 L3 L2 L4", "L1 L2 L3 L4"),
        ("[6, [7, 2, 8]]", "least", "L1 L2 L4 L3", "L1 L2 L3 L4"),
        ("[{chance: [9, 2]}, 6]", "most", "L3 L2 L1", "L3 L1 L2"),
        ("{median: [5, 5, {min: [1, 2]}]}", "most", "L1 L2 L3 L4", "L3 L4 L1 L2"),
        ("{median: [5, 5, {min: [1, 2]}]}", "least", "L3 L4 L1 L2", "L1 L2 L3 L4"),
    ],
)
def test_the_best_order(tree, goal, best, worse):
    question = asking(tree, f"ask: order, goal: {goal}_pruned", "algorithm: {name: ideal, bounds: [0, 10]}")
    assert [mark(question, answer).status for answer in (best, worse)] == ["correct", "wrong"]


class TestMcts:
    @pytest.mark.parametrize(("constant", "score"), [("sqrt(2)", "1.18"), ("1/sqrt(2)", "0.59"), ("√4", "1.67")])
    def test_the_constant_may_be_a_root(self, constant, score):
        """The bonus is the constant times sqrt(ln 2), which is 0.8326."""
        question = asking(
            "[0, 0]", "ask: ucb1, iterations: 2", f"algorithm: {{name: mcts, select: {{ucb1: {constant}}}}}"
        )
        assert mark(question, {"L1": score, "L2": score}).status == "correct"

    def test_each_node_counts_wins_for_the_player_who_moved_into_it(self):
        """The results are 10 from B, 0 from C, 10 from L1 and 2 from L2. MAX moved into B and C only."""
        algorithm = "algorithm: {name: mcts, wins_for: mover, outcomes: [0, 10]}"
        counts = key(asking("[[10, 2], [0]]", "ask: counts, iterations: 4, fields: total", algorithm))
        assert {name: row["total"] for name, row in counts.items()} == dict(A=1.8, B=2.2, C=0, L1=0, L2=0.8)

    def test_a_player_who_moves_twice_wins_at_both_nodes(self):
        algorithm = "algorithm: {name: mcts, wins_for: mover, expand: all}"
        counts = key(asking("{max: [{max: [1]}]}", "ask: counts, iterations: 3, fields: total", algorithm))
        assert {name: row["total"] for name, row in counts.items()} == dict(A=0, B=2, L1=1)

    def test_min_selects_the_lowest_mean(self):
        assert key(asking("{min: [5, 2, 3]}", "ask: selection, iteration: 4", "algorithm: mcts")) == ["L2"]

    def test_with_wins_for_the_mover_min_too_selects_the_highest(self):
        start = "{A: {wins: 2, visits: 4}, L1: 1/2, L2: 2/2}"
        text = asking("{min: [_, _]}", "ask: selection", f"algorithm: {{name: mcts, wins_for: mover, start: {start}}}")
        assert key(text) == ["L2"]

    def test_stated_outcomes_replace_a_games_own(self):
        algorithm = "algorithm: {name: mcts, wins_for: mover, outcomes: [-3, 2]}"
        counts = key(playing("{name: nim, heaps: 1}", "ask: counts, fields: total", algorithm))
        assert counts == {"root": {"total": 0.2}, "m1": {"total": 0.8}}

    def test_greedy_selection_may_turn_on_a_parameter(self):
        question = asking("[X, 1]", "ask: selection, iteration: 3", X, "algorithm: mcts")
        assert key(question) == {"X < 1": ["L2"], "X >= 1": ["X"]}


@pytest.mark.parametrize(
    ("tree", "algorithm", "reason"),
    [
        ("{chance: [1, 2]}", "mcts", "max and min nodes"),
        (f"{{max: [1, 2]}}\n{PLAYERS}", "mcts", "over numbers"),
        (f"{{max: [1, 2]}}\n{PLAYERS}", "alphabeta", "tuples"),
        ("[[1]]", "{name: mcts, outcomes: [1, 1]}", "a loss and a win"),
        ("[[1]]", "{name: mcts, outcomes: [0, inf]}", "a loss and a win"),
        ("[[1]]", "{name: mcts, outcomes: [-inf, 0]}", "a loss and a win"),
        ("[[1]]", "{name: mcts, start: {A: 1/1, L1: 1/1}}", "its parent B"),
        *[("[1]", f"{{name: mcts, start: {{A: {tally}}}}}", "wins/visits") for tally in ("3", "1/-2", "inf/2")],
        ("[1]", "{name: ideal, bounds: [1, 1]}", "low below high"),
        ("[1]", "{name: ideal, bounds: x < 2}", "[low, high]"),
        ("[1]", "{name: ideal, player: P}", "no player"),
        (f"{{r: [1]}}\n{PLAYERS}\nrules: {{r: P + 1}}", "minimax", "which of P's values"),
        (f"{{max: [1, 2]}}\n{PLAYERS}", "minimax", "does not choose"),
    ],
)
def test_what_a_search_cannot_work_with_is_refused(tree, algorithm, reason):
    assert reason in " ".join(faults(asking(tree, "ask: move", f"algorithm: {algorithm}")))


class TestGames:
    LATE = "{name: tic-tac-toe, board: [xox, xoo, ox.]}"

    @pytest.mark.parametrize(
        ("board", "status"),
        [
            *[(board, "correct") for board in ("xox/xoo/ox.", "XOX|X00|OX_", ["x o x", "x o o", "o x ."])],
            (["xox", "xoo", "ox "], "correct"),
            ([list("xox"), list("xoo"), ["o", "x", None]], "correct"),
            ([*"xoxxooox", ""], "correct"),
            ([*"xoxxooox", " "], "correct"),
            (["xox", "oox", ".xo"], "wrong"),
            *[(board, "invalid") for board in ("xoxxooox", "xoxxooox?", ["xoxx", "oo", "ox."])],
        ],
    )
    def test_a_board_may_be_written_in_many_ways(self, board, status):
        answer = {"board": board, "children": [{"board": "xoxxoooxx", "utility": 0}]}
        assert mark(playing(self.LATE, "ask: game_tree"), answer).status == status

    def test_who_moves_may_be_stated(self):
        game = "{name: tic-tac-toe, board: [xx., oo., ...], to_move: o, max: x, depth: 1}"
        assert key(playing(game, "ask: value, node: m6")) == -1

    def test_smaller_moves_come_first(self):
        assert key(playing("{name: nim, heaps: 9, take: [8, 7]}", "ask: visited")) == ["m7", "m8"]

    def test_a_game_that_ends_at_the_depth_limit_has_its_utility(self):
        assert key(playing("{name: nim, heaps: 2, depth: 1, estimate: 0}", "ask: value")) == 1

    def test_the_games_own_depth_holds_under_a_deeper_search(self):
        game = "{name: nim, heaps: 4, take: 1, depth: 1, estimate: 7}"
        assert key(playing(game, "ask: value", "algorithm: {name: minimax, depth: 4}")) == 7

    def test_a_search_of_depth_zero_sees_one_leaf(self):
        game, algorithm = "{name: nim, heaps: 4, estimate: 7}", "algorithm: {name: alphabeta, depth: 0}"
        questions = "ask: value", "ask: count, of: visited_nodes", "ask: count, of: visited_leaves"
        assert [key(playing(game, question, algorithm)) for question in questions] == [7, 1, 1]

    def test_what_a_state_is_worth_depends_on_the_way_to_it(self):
        """MIN moves at c. Reached through a, its move back to a is a repeat; through b, a goes on to win."""
        states = (
            "s: {moves: [a, b]}, a: {moves: [c, won], player: max}, b: {moves: [c], player: max}, "
            "c: {moves: [a], player: min}, won: {utility: 5}"
        )
        game = f"{{name: states, start: s, repeated: 0, states: {{{states}}}}}"
        assert key(playing(game, "ask: values, nodes: [a.c, b.c]")) == {"a.c": 0, "b.c": 5}

    def test_a_slip_follows_only_where_it_was_made_though_positions_repeat(self):
        """m1.2 and m2.1 both leave MAX one stone. The student's slip is below the first."""
        question = playing("{name: nim, heaps: 4, take: [1, 2]}", "ask: values, nodes: [m1.2.1, m1.2, m2.1, m2.2]")
        answers = ({"m1.2.1": 0, "m1.2": 0, "m2.1": twin, "m2.2": -1} for twin in (1, 0))
        assert [mark(question, answer).score for answer in answers] == [Fraction(3, 4), Fraction(1, 4)]

    def test_a_state_is_found_whatever_its_case(self):
        question = playing("{name: states, start: s, states: {s: {moves: [t]}, t: {utility: 1}}}", "ask: game_tree")
        assert mark(question, {"state": "S", "children": [{"state": "T", "utility": 1}]}).status == "correct"

    @pytest.mark.parametrize(
        ("states", "reason"),
        [
            ("t: {utility: 1}", 'no state "s"'),
            ("s: {moves: [u]}", 'no state "u"'),
            ("s: {moves: [t]}, t: {}", "either moves or a utility"),
            ("s: {moves: [t], utility: 0}, t: {utility: 1}", "either moves or a utility"),
            ("s: {moves: {L2: t}}, t: {utility: 1}", "cannot name a move"),
            ("s: {moves: [t, t]}, t: {utility: 1}", "lead to one state"),
        ],
    )
    def test_states_that_make_no_game_are_refused(self, states, reason):
        assert reason in " ".join(faults(playing(f"{{name: states, start: s, states: {{{states}}}}}", "ask: value")))

    def test_a_board_that_cannot_arise_is_refused(self):
        (fault,) = faults(playing("{name: tic-tac-toe, board: [xx., ..., ...]}", "ask: value"))
        assert "cannot be o's turn" in fault
