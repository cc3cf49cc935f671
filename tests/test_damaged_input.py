"""Every reader takes damaged input with a result or a clear error. `--hypothesis-profile long` tries far more."""

import json
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

import grader
from grader.errors import GraderError
from tests.classroom import Classroom, work
from tests.making import asking, mark

PIECES = [
    *"{}[]()$\\^_,;:\"'=<>-+*/.!#&%|~ \n\t\x00é∞≤",
    *(r"\frac", r"\left(", r"\begin{cases}", r"\end{cases}", r"\text{", r"\sqrt[", r"\\", "$$", "![", "](", "../"),
    *("0", "1e999", "-1", "inf", "null", "1..3", "X", "S", "G", "9" * 70, "items", "means", "accept", "ignore"),
]


@st.composite
def damaged(draw, *texts):
    text = draw(st.sampled_from(texts))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(st.sampled_from(["", *PIECES])) + text[start + draw(st.integers(0, 4)) :]
    return text


@given(
    damaged(
        r"$\max\left(3, \min(X, \frac{8}{2})\right)$",
        r"\begin{cases} 3 & \text{if } X \leq 3 \\ X & 3 < X \le 4 \\ 4 & \text{otherwise} \end{cases}",
        r"\sqrt[2]{9} \cdot 100\% + \left| X \right|^{2}",
    )
)
def test_latex_in_an_answer(answer):
    found = mark(asking("[[3, 12], [X, 4]]", "ask: value", "parameters: {X: real}"), answer)
    assert "the program failed" not in found.feedback


def published(folder, text):
    """Whatever validates must also make a sheet, unless a range calls for one for each student."""
    (file := folder / "p.yaml").write_text(text, encoding="utf-8")
    if not grader.validate(file).errors and not grader.load(file).random_problems:
        grader.handout(file, folder / "sheet")
        assert (folder / "sheet/sheet.html").exists()


@given(
    damaged(
        r"Let $\alpha_{1}^2 \leq \frac{a}{\sqrt{b}}$ cost \$5, and $$\sum_{i=1}^{n} \left( x_i \right)$$",
        "| a | $b$ |\n|---|---|\n| `c` | ![a figure](none.png) |\n\n- **one** [link](https://example.org)",
        r"$$\begin{cases} 1 & \text{if } x \\ 0 & y \end{cases}$$",
    )
)
def test_math_and_images_in_a_text(tmp_path_factory, text):
    problem = {"text": text, "tree": [1, 2], "questions": {"q": {"ask": "value"}}}
    published(tmp_path_factory.mktemp("text"), json.dumps(problem))


@given(
    damaged(
        """graph:
  start: S
  goals: [G]
  directed: true
  edges: [[S, A, 2], [A, G, 1], [S, G, 4]]
  heuristics: {h: {S: 3, A: 1}}
  positions: {S: [0, 0], A: [1, 1], G: [2, 0]}
questions:
  a: {ask: frontier, algorithm: astar}
  b: {ask: path, algorithm: {name: ids, limit: 3}}
  c: {ask: consistent}
"""
    )
)
def test_a_graph(tmp_path_factory, text):
    published(tmp_path_factory.mktemp("graph"), text)


@given(
    damaged(
        "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,Last modified (grade)\n"
        'Participant 7,Ann Example,ann@example.org,Submitted for grading,,"6.00",Yes,-\n',
        "Student,ID,SIS User ID,SIS Login ID,Section,Sheet 12 (5)\nPoints Possible,,,,,6\n"
        '"Example, Ann",7,0429,ann,One,EX\n',
    )
)
def test_a_gradebook_or_worksheet(tmp_path_factory, table):
    room = Classroom(tmp_path_factory.mktemp("room"))
    with suppress(GraderError):
        assert len(room.grade({"ann.json": work("Ann Example")}, gradebook=table).results) == 1


@given(
    damaged(
        "submission,problem,question,score,comment,credit_to\n"
        'ann,replies,why,1.5,"Good, but short",\nann,replies,value,means 3,,\nann,,,accept late,,Bob\n'
    )
)
def test_marks_by_hand_are_never_lost(tmp_path_factory, table):
    room = Classroom(tmp_path_factory.mktemp("room"))
    room.out.mkdir()
    (room.out / "marks.csv").write_bytes(table.encode())
    with suppress(GraderError):
        room.grade({"ann.json": work("ann", why="So.")})
    assert table.encode() in [path.read_bytes() for path in room.out.rglob("marks*.csv")]


def test_a_file_of_too_many_values_is_refused_and_the_batch_goes_on(room):
    batch = room.grade({"ann.json": work("ann"), "bob.json": work("bob", cut=[[]] * 200_000)})
    ann, bob = batch.results
    assert (ann.score, bob.status) == (4, "unreadable")
    assert "300,000 commas and opening brackets" in " ".join(bob.notes)
