"""Answers as students write them, and those that must go to a person."""

import json
from fractions import Fraction

import pytest

import grader
from tests.making import asking, faults, mark

T = "[[3, 12], [2, 4]]"
AIMA = "[[3, 12, 8], [2, 4, 6], [14, 5, 2]]"
X, ALPHABETA = "parameters: {X: real}", "algorithm: alphabeta"
HALF = asking("{chance: [0, 1]}", "ask: value")
THIRD = asking("{chance: [0, 0, 1]}", "ask: value")
FLOOR = asking("[3, X]", "ask: value", X)  # max(3, X)
CAP = asking("{min: [X, 2.5]}", "ask: value", X)
CUT = asking("[[2.5, 12], [X, 4]]", "ask: range, when: {pruned: L4}", X, ALPHABETA)  # X <= 2.5
PRUNED = asking(AIMA, "ask: pruned", ALPHABETA)  # L5, L6
VISITED = asking(AIMA, "ask: visited", ALPHABETA)
MOVE = asking("[[3, 12], [X, 4]]", "ask: move", X)
NIM = "game: {name: nim, heaps: %s, take: [1, 2]}\nquestions: {q: {ask: move}}"


def custom(key):
    return f"questions: {{q: {{ask: custom, answer: '{key}'}}}}"


def cases(status, *rows):
    return [
        pytest.param(text, answer, status, id=f"{status}: {answer}") for text, *answers in rows for answer in answers
    ]


@pytest.mark.parametrize(
    ("question", "answer", "status"),
    [
        *cases(
            "correct",
            (
                HALF,
                r"\frac{1}{2}",
                r"$\dfrac 1 2$",
                r"\(\tfrac{3-2}{2}\)",
                r"\boxed{0{,}5}",
                r"$v = 0.5$",
                "50%",
                "50 %",
            ),
            (HALF, r"50\%", "０．５", "１／２", "“0.5”", "0,500", r"2^{-1}", r"\frac14 \cdot 2", "(0+1)/2", "1 · 1/2"),
            (asking("{chance: [1, 1, 0]}", "ask: value"), "67%", "66.7%", "66,7%", "0,6667"),
            (FLOOR, r"\max(3,X)", r"$\max\left(3, X\right)$", r"\max\{3, X\}", r"\operatorname{max}(X,3)"),
            (FLOOR, "3 if X<3 else X", "3 if X ≤ 3, X otherwise", "3 for X<3; X for X>=3", "X < 3: 3; else: X"),
            (FLOOR, "if X<3 then 3 else X", "if X < 3: 3, if X >= 3: X", "3 if X<0 else (3 if X<3 else X)"),
            (FLOOR, "3 when X in (-inf, 3), else X", "X<3: 3\nX>=3: X", {r"X \leq 3": 3, r"\text{otherwise}": "X"}),
            (FLOOR, "\\begin{cases} 3 & \\text{if } X < 3 \\\\\n X & \\text{otherwise} \\end{cases}"),
            (CAP, "min(X; 2,5)", "X if X < 2,5 else 2,5", {"X<2,5": "X", "else": "2,5"}, "0,5*2*min(X, 5/2)"),
            (CUT, r"$X \leq 2.5$", r"X \le \frac{5}{2}", "X <= 2,5", "2,5 >= X", "]-inf; 2,5]", "(-inf, 2,5]", "X≤2.5"),
            (CUT, r"X \in (-\infty, 2.5]", r"X < 2.5 \lor X = 2.5", "X < 1,5 or 1,5 <= X <= 2,5"),
            (
                PRUNED,
                "“L5”, “L6”",
                "L5 and L6 are pruned",
                r"$L_5, L_{6}$",
                r"\{L5, L6\}",
                "L5-L6",
                "L5 to L6",
                "L5..L6",
            ),
            (
                asking("[[1, 2], [3, 4]]", "ask: pruned", ALPHABETA),
                "none pruned",
                "No leaves are pruned.",
                r"\emptyset",
            ),
            (asking(T, "ask: pruned", ALPHABETA), "“L4”", "‘L4’"),
            (asking("[[3, 12], [X, 4]]", "ask: pruned", X, ALPHABETA), "L4 if X <= 3 else none"),
            (VISITED, "L1-L4, L7-L9", "L1–L4; L7 ... L9", "L1-L2-L3-L4-L7-L8-L9", "L1 -> L2 -> L3 -> L4 -> L7, L8, L9"),
            (MOVE, {"X<3": "B", "X>3": "C", "X=3": "B or C"}, "B if X < 3, C if X > 3, B/C if X = 3"),
            (asking("[[3], [3], [1]]", "ask: move"), "B or C", ["C", "B"], "either B or C"),
            (NIM % 3, "m1"),
            (NIM % 5, "m2", 3),  # m2 leaves 3, and no move takes 3
            ("game: {name: nim, heaps: [1, 2]}\nquestions: {q: {ask: move}}", "1, 1", [1, 1], "b1"),
            ("game: {name: tic-tac-toe, board: [xx., oo., ...]}\nquestions: {q: {ask: move}}", "xxx/oo./...", 3),
            (custom("b^(d/2)"), r"$b^{d/2}$", r"b^{\frac{d}{2}}"),
            (custom("3"), "max(min(3,12),min(2,4))"),
            (asking("[3, X]", "ask: value", X), "max(3, min(X, X + 1))"),
            (asking(T, "ask: value, form: 'max(_, _)'"), [3, 2], "max(3, 2)"),
            (asking(T, "ask: value, options: ['max(3, 2)', 4]"), "max(3, 2)", 3),
            (asking("[X, Y]", "ask: range, when: {value: '> 0'}", "parameters: {X: real, Y: real}"), "max(X, Y) > 0"),
            ("questions: {q: {ask: custom, options: ['?', '!'], answer: '?'}}", "?"),
            (HALF, "1/2 = 0.5", "v = (0 + 1)/2 = 1/2", "min(1/2, 3) = 0.5", "V(A) = 0.5", "0.5,"),
            (THIRD, "1/3 ≈ 0.33", "0.333..."),
            (PRUNED, "L5-6", "L5 & L6"),
            (VISITED, "L1-L4 -> L7-L9", "L1-4, L7-9"),
            (asking("[[3], [3], [1]]", "ask: move"), "move B", "B or C (tie)"),
            (asking("{P: [{leaf: [5, 9]}]}", "ask: value", "players: [P, Q]"), "P=5, Q=9", "(Q = 9, P = 5)"),
            (asking(T, "ask: trace, fields: value", ALPHABETA), {"A": 3, "B": "3", "C": "v = 2"}),
            (asking(T, "ask: trace, nodes: C", ALPHABETA), {"C": ["beta=2", "alpha=3", "v=2"]}, {"C": "α=3, β=2, v=2"}),
        ),
        *cases(
            "wrong",
            (HALF, "5%", "5,0"),
            (asking("[[3], [3], [1]]", "ask: move"), "B or D", "B, C, D"),
            (asking("[[3], [3], [1]]", "ask: move", "ties: left"), "B or C"),
        ),
        *cases(
            "invalid",
            (asking(T, "ask: value"), "max(min(3,12),min(2,4))", "max(3, 2)", "1 + min(2, 4)", r"\max(3,2)", "3,000"),
            (asking(T, "ask: value, form: '_ + _'"), ["max(3, 2)", 0]),
            (asking("[3, X]", "ask: value, given: X = 5", X), "max(3, X)"),
            (FLOOR, "max(min(3, 12), X)", "3 if X<3 else", "≥3"),
            (CUT, "min(X,4) > min(3,12)", "max(X, 2.5) = 2.5", "|X - 2.5| = 2.5 - X", "X = 2,5", "0<X<2,3<X<5"),
            (asking("[[3], [X, 4]]", "ask: range, when: {move: C}, form: '_ > _'", X), ["min(X, 4)", 3]),
            (CAP, "min(X, 2,5)"),
            (HALF, "1/2 = 0.6", "1/2 = min(0.5, 3)"),
            (FLOOR, "X if X > 3 and 3 < 12 else 3"),
            (CUT, "X <= 2.5 or 4 <= 2.5"),
            (custom("b^(d/2)"), "o(b^(d/2))"),
            (asking("[10]", "ask: value"), "2·5", r"4\frac{2}{3}", r"\unknown{10}"),
            (custom("b^(d/2)"), "O(b^(d/2))", r"\Theta(b^{d/2})", r"\mathcal{O}(b^{d/2})", "log(b)"),
            (asking("[1, 2, 3, 4]", "ask: visited"), "L1-L4"),
            (NIM % 3, 1, "2"),  # 1 is a move, and also what the other move leaves
            (asking("[X, 1]", "ask: construct, when: {move: X}", X), {"X": "max(2, 1)"}),
        ),
        *cases(
            "manual",
            (asking("[50]", "ask: value"), "50%"),
            (asking("[50]", "ask: values"), {"A": "50 %"}),
            (HALF, "1/2 (0.5)"),
            (THIRD, "1/3 (0.33)", "0.(3)"),
            (asking("[[2.5, 12], [X, 4]]", "ask: value", X), "max(2,5,min(X,4))", "max(min(X,4),2,5)"),
            (asking("[2]", "ask: value"), "14/5/2"),
            (custom("1000"), "1{,}000"),
            (custom("50"), "50 s"),
        ),
        *cases(
            "unanswered",
            (HALF, "?", " ? ", "？"),
            (asking(T, "ask: values"), {"A": "-", "B": "?", "C": None}, "?"),
            (asking(T, "ask: move, options: [B, C]"), "?"),
            ("questions: {q: {ask: text}}", "?"),
        ),
    ],
)
def test_an_answer_is_read_as_it_was_meant(question, answer, status):
    assert mark(question, answer).status == status


@pytest.mark.parametrize(
    ("problem", "typed"),
    [(HALF, r"\frac{1}{2}"), (HALF, r"1 \times 0.5"), (CUT, r"$X \leq 2.5$"), (CUT, r"X < 2.6 \land \neg X > 2.5")],
)
def test_latex_survives_json_that_is_written_by_hand(tmp_path, problem, typed):
    (tmp_path / "p.yaml").write_text(problem)
    assert grader.check(tmp_path, ('{"answers": {"p": {"q": "' + typed + '"}}}').encode()).score == 1


def test_an_unfinished_answer_is_told_so_at_the_format_level():
    assert "not finished" in mark(asking(T, "ask: value"), "max(3, 2)", "format").feedback


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("2,333", "2.333 or 2333"),
        ("0.330", "You give 0.330"),
        (r"\nicefrac{1}{3}", "nicefrac"),
        (" " * 10**6 + "3", "large"),
    ],
    ids=["thousands", "echo", "command", "spaces"],
)
def test_the_feedback_names_the_cause(answer, words):
    assert words in mark(THIRD, answer).feedback


def test_a_ta_may_leave_work_undone(tmp_path):
    text = asking(T, "ask: value, expect: 'max(3, 2)', mistakes: [{answer: 'max(12, 4)', message: No.}]")
    (tmp_path / "p.yaml").write_text(text)
    assert grader.validate(tmp_path).errors == []
    assert mark(text, 12).feedback.startswith("No.")


def test_a_list_of_nodes_without_the_root_loses_one_step():
    found = mark(asking(T, "ask: visited, unit: nodes", ALPHABETA), "B, L1, L2, C, L3")
    assert (found.score, "leaves out the root" in found.feedback) == (Fraction(5, 6), True)


class TestABoundForAValue:
    """B = 8 from D = 8 and E, which cuts at 9. C cuts at 2."""

    QUESTION = asking("[[[4, 8], [9, 3]], [2, 7]]", "ask: trace, fields: value", ALPHABETA)
    KEY = dict(A=8, B=8, C=2, D=8, E=9)

    def score(self, **changes):
        return mark(self.QUESTION, {name: {"value": value} for name, value in (self.KEY | changes).items()}).score

    def test_it_is_right_where_the_node_cuts(self):
        assert self.score(C="≤2", E="≥9") == self.score(C="<= 2", E=r"$\geq 9$") == 1

    @pytest.mark.parametrize("changes", [{"C": "≥2"}, {"E": "≤9"}, {"E": "≥8"}, {"D": "≥8"}, {"B": "≤8"}])
    def test_it_is_wrong_elsewhere(self, changes):
        assert self.score(**changes) == Fraction(4, 5)

    def test_it_works_with_a_parameter(self):
        question = asking("[3, [X, 4]]", "ask: trace, fields: value, nodes: B", X, ALPHABETA)
        assert mark(question, {"B": {"value": {"X <= 3": "≤X", "else": "min(X, 4)"}}}).status == "correct"
        assert mark(question, {"B": {"value": "≤min(X, 4)"}}).status == "wrong"


@pytest.mark.parametrize(
    ("question", "answer", "share"),
    [
        (asking(T, "ask: values"), {"A": 3, "B": "4 2/3", "C": 2}, "2/3"),
        (asking(T, "ask: values"), {"A": 3, "Z": 3, "C": 2}, "2/3"),
        (asking(T, "ask: values"), {"A": "max(3, 2)", "B": "min(3, 12)", "C": "min(2, 4)"}, "0"),
        (asking(T, "ask: trace", ALPHABETA), dict(A=[3, 3, "inf"], B=[3, "-inf", 3], C=["two", 3, 2]), "8/9"),
        (asking(T, "ask: trace", ALPHABETA), dict(A=[3, 3, "inf"], B=[3, "-inf", 3], C="cut"), "2/3"),
        (asking("{P: [{leaf: [5, 9]}]}", "ask: value", "players: [P, Q]"), [5, "nine"], "1/2"),
        (asking("{P: [{leaf: [5, 9]}]}", "ask: value", "players: [P, Q]"), "(5, 4 2/3)", "1/2"),
        (asking("[3, X]", "ask: value, form: {X < _: _, else: _}", X), [3, 3, "it"], "2/5"),
        (asking("[1, 2]", "ask: mcts, iterations: 1", "algorithm: mcts"), [{"result": 1, "nodes": "all 1"}], "1/5"),
    ],
)
def test_the_parts_that_can_be_read_are_marked(question, answer, share):
    found = mark(question, answer)
    assert (found.status, found.score) == ("invalid", Fraction(share))
    assert (mark(question, answer, "format").status, mark(question, answer, "format").score) == ("invalid", None)


class TestAccept:
    QUESTION = asking(AIMA, "ask: pruned, accept: [[L5, L6, L9], none]", ALPHABETA)

    @pytest.mark.parametrize("answer", ["l9, L5-L6", [], ["L5", "L6"]])
    def test_an_accepted_answer_is_matched_by_meaning(self, answer):
        assert mark(self.QUESTION, answer).score == 1

    def test_other_answers_are_marked_against_the_key(self):
        assert mark(self.QUESTION, ["L5"]).score == Fraction(1, 2)

    @pytest.mark.parametrize(("listed", "fault"), [("[Z]", "no node"), ("['']", "a blank")])
    def test_what_cannot_be_matched_is_a_fault(self, listed, fault):
        assert fault in faults(asking(T, f"ask: move, accept: {listed}"))[0]

    def test_a_drawn_problem_takes_none(self, tmp_path):
        (tmp_path / "p.yaml").write_text(asking("[1..9, 1..9]", "ask: value, accept: [3]"))
        assert "nothing can be accepted" in grader.validate(tmp_path).errors[0].message


def test_an_answer_that_the_ta_expects_against_the_solver_goes_to_a_person():
    question = asking(T, "ask: value, expect: 4")
    assert [mark(question, answer).status for answer in (3, 4, 5)] == ["correct", "manual", "wrong"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_short_answer_with_a_sign_is_right_in_every_unicode_file(tmp_path, encoding):
    (tmp_path / "p.yaml").write_bytes(CUT.replace("real", "X≥0").encode(encoding))
    work = json.dumps({"answers": {"p": {"q": "X≤2.5"}}}, ensure_ascii=False)
    assert grader.check(tmp_path, work.encode(encoding)).score == 1
