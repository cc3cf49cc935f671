import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

import grader
from grader.api.drawing import picture
from grader.cli import main
from grader.grading.submission_grader import SubmissionGrader
from grader.problems.drawing import Work
from grader.topics.gametree.drawing.outline import outline_of
from grader.topics.gametree.drawing.solved import solved_markings
from grader.topics.gametree.drawing.steps import markings_by_step
from grader.topics.gametree.drawing.students_answer import work_markings
from tests.making import asking, mark, problem
from tests.programs import compiled

ROOT = Path(__file__).parents[4]
BASEL, CS188 = ROOT / "problems/basel", ROOT / "problems/cs188"
PARTLY_RIGHT = ROOT / "submissions_example/basel/partly_right.json"
TREE = "[[3, 12, 8], [2, 4, 6], [14, 5, 2]]"


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def drawn_answer(solved, given):
    work = Work(given.answer, given.slip, given.wrong_entries)
    return work_markings(solved.questions[given.question], work, outline_of(solved.tree, solved=True))[0]


@pytest.fixture
def written(tmp_path):
    def write(text):
        (tmp_path / "p.yaml").write_text(text, encoding="utf-8")
        return tmp_path / "p.yaml"

    return write


def test_the_bare_picture_has_the_problem_and_no_values(written):
    tree = "{max: [{chance: [4, 8], p: [1/3, 2/3], estimate: 7}, {name: reply, median: [1, 2, 30]}]}"
    shown = texts(picture(written(asking(tree, "ask: value"))))
    names = ["A", "B", "reply", "L1", "L2", "L3", "L4", "L5"]
    assert sorted(shown) == sorted(
        [*names, "4", "8", "1", "2", "30", "1/3", "2/3", "est. 7", "MAX", "chance", "median"]
    )


def test_a_tree_that_is_the_answer_is_drawn_only_in_the_solution():
    assert [text for text in texts(picture(BASEL, "tic_tac_toe")) if re.fullmatch(r"m\d+|.*\d\d.*", text)] == []
    assert "m4692" in texts(picture(BASEL, "tic_tac_toe", solution=True))


def test_a_huge_tree_shows_its_top_and_not_its_size(written):
    shown = texts(picture(written("game: {name: tic-tac-toe}\nquestions: {q: {ask: count, of: visited_nodes}}")))
    assert "m9" in shown and "m12" not in shown
    assert shown[-1] == "The tree is too large to show whole: this is its top 2 levels."


def test_the_solution_has_the_textbook_search():
    solved = problem(asking(TREE, "ask: pruned", "algorithm: alphabeta"))
    [markings] = solved_markings(solved.questions["q"], outline_of(solved.tree))
    assert markings.cuts == {"L5", "L6"}
    assert markings.chosen == {"B", "L1"}
    assert markings.notes["C"] == ("v = 2", "α = 3", "β = 2")


def test_mcts_has_a_picture_for_each_iteration():
    every = texts(picture(BASEL, "tree_t", solution=True, question="12.4"))
    third = texts(picture(BASEL, "tree_t", solution=True, question="12.4", iteration=3))
    assert sum(text.startswith("Iteration") for text in every) == 4
    assert "u = 17/3" in third and "u = 11" not in third


def test_a_solution_is_drawn_at_the_values_asked_for():
    result = run("draw", CS188 / "alice_bob.yaml", "--solution", "--question", "d", "--at", "X=10")
    assert "(7, 10)" in texts(result.stdout)


def test_steps_unveil_a_node_as_it_returns():
    solved = problem(asking(TREE, "ask: pruned", "algorithm: alphabeta"))
    question = solved.questions["q"]
    steps = question.steps()
    pictures = markings_by_step(question, steps, outline_of(solved.tree))
    frames = [(step.text, markings) for step, markings in zip(steps, pictures, strict=True)]
    for name in "ABCD":
        assert f"{name} returns" in next(text for text, markings in frames if name in markings.notes)
    assert "skips L5 and L6" in next(text for text, markings in frames if markings.cuts)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([BASEL], "name one of the set's problems: tic_tac_toe or tree_t"),
        ([BASEL, "tree_t", "--question", "12.4"], "ask for the solution too"),
        ([BASEL, "tree_t", "--solution", "--question", "12.9"], '"12.9" is not a question about the tree'),
        ([BASEL, "tree_t", "--solution", "--question", "12.4", "--iteration", 5], "there is no iteration 5"),
        ([CS188, "alice_bob", "--solution", "--at", "Y=1"], "only X can"),
        ([CS188, "median_minimax", "--solution", "--at", "V1=1", "--at", "V2=1"], "breaks a condition"),
        ([BASEL, "tree_t", "--out", "tree.png"], "must end in .svg or .tex"),
    ],
)
def test_a_wrong_call_says_what_to_mend(arguments, message):
    result = run("draw", *arguments)
    assert result.exit_code == 2 and message in result.stderr


def test_names_stay_text_in_svg_and_latex(written, tmp_path):
    path = written(
        'title: a<b & "c"\nplayers: [P_1, Q]\n' + asking("{name: α_1, P_1: [{name: 木, leaf: 3}, 4]}", "ask: value")
    )
    assert {"α_1", "木", "P_1"} <= set(texts(picture(path)))
    assert ElementTree.fromstring(picture(path)).get("aria-label") == 'a<b & "c"'
    assert run("draw", path, "--solution", "--out", tmp_path / "tree.tex").exit_code == 0
    assert "Overfull" not in compiled(tmp_path / "tree.tex")


@pytest.mark.parametrize(
    ("question", "answer", "field", "drawn"),
    [
        ("ask: pruned", "C-L6, D", "cuts", {"L6", "D"}),
        ("ask: move", "d", "chosen", {"D"}),
        ("ask: moves", {"A": "C", "B": "L1"}, "chosen", {"C", "L1"}),
        ("ask: line", ["A", "D", "L9"], "chosen", {"D", "L9"}),
        ("ask: visited", ["L2", "L1"], "notes", {"L2": ("#1",), "L1": ("#2",)}),
        (
            "ask: values",
            {"b": "12", "C": None},
            "notes",
            {"B": ("12 → 3",), "C": ("? → 2",), "D": ("? → 2",), "A": ("? → 3",)},
        ),
        ("ask: trace, nodes: B", {"B": {"value": 3, "α": 7}}, "notes", {"B": ("v = 3", "α = 7 → -inf", "β = ? → 3")}),
        ("ask: value, node: C", 6, "notes", {"C": ("6 → 2",)}),
    ],
)
def test_feedback_draws_the_students_own_answer(question, answer, field, drawn):
    text = asking(TREE, question, "algorithm: alphabeta")
    given = mark(text, answer)
    markings = drawn_answer(problem(text), given)
    assert getattr(markings, field) == drawn
    assert markings.slip == given.slip


def test_feedback_draws_the_iteration_of_the_first_slip():
    basel, answers = grader.load(BASEL), grader.solve(BASEL)["answers"]
    answers["tree_t"]["12.4"][1]["nodes"]["C"]["utility"] = 77
    given = SubmissionGrader(basel, "full").mark_answers(answers)[-1]
    markings = drawn_answer(basel.problems["tree_t"], given)
    assert (markings.slip, markings.notes["C"], "D" in markings.notes) == ("C", ("u = 77 → 6", "n = 1"), False)


def test_a_feedback_file_marks_each_slip_with_more_than_colour(tmp_path):
    [result] = grader.grade(BASEL, PARTLY_RIGHT, out=tmp_path).results
    [page] = (tmp_path / "feedback").glob("*.html")
    pictures = re.findall("<svg.*?</svg>", page.read_text(encoding="utf-8"))
    slips = [each for each in result.questions if each.slip]
    assert len(slips) > 3
    assert sum("!" in texts(svg) and "stroke-dasharray" in svg for svg in pictures) == len(slips)


def test_the_terminal_shows_slips_but_no_secret_tree():
    printed = run("check", BASEL, PARTLY_RIGHT).stdout
    assert "|- L3 = 9  <- first slip in 12.3a_cuts" in printed
    assert "E max: L1 = 4, L2 = 8\n" in printed
    assert not re.search(r"\bm\d", printed)


def test_solve_shows_the_trees_values_unless_a_key_has_others(written):
    assert "B min: L1 = 3, L2 = 12, L3 = 8  -> 3\n" in run("solve", written(asking(TREE, "ask: value"))).stdout
    printed = run("solve", BASEL).stdout
    assert "|  |- E max: L1 = 4, L2 = 8\n" in printed
    assert "|- m2 [ooo/.x./xx.] = 1\n" in printed
