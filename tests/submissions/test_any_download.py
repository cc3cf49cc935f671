"""Whatever a download holds, the batch goes on and no file is lost."""

import tempfile
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from grader.api.grading import grade
from tests.classroom import Classroom, work
from tests.packing import write, zipped

PLACES = [
    *("", "a/", "a/b/", "ada_1_11_", "ada_LATE_1_12_", "bo_2_13_", "S_ada_attempt_2031-03-09-23-00-00_"),
    *("Ada Example_1_assignsubmission_file/", "Team 2_2_assignsubmission_file_/", "Owls_assignsubmission_file/"),
    *("S/Abgaben/Team 1/Example_Ada_a_1/", "S/Abgaben/Team 2/Example_Ada_a_1/", "S/Abgaben/Sample_Bo_b_2/"),
    *("1-9 - Ada Example - Mar 9, 2031 101 PM - ", "1-9 - Ada Example - 9. März 2031 1301/"),
]
NAMES = ["hw.json", "hw-1.json", "hw.pdf", "hw.txt", "x.xlsx", "hw.tgz", "submission_metadata.yml"]
CONTENTS = [work("Ada Example"), work("Ada Example", "Bo Sample", value=1, why="so"), work(), b"", b"{", b"\xff\0\x81"]
RULES = ["", "rules: {group_size: 2, flat: true, pdf: {size: A4}}", "rules: {archives: [], on_violation: reject}"]


@given(
    st.dictionaries(
        st.tuples(st.sampled_from(PLACES), st.sampled_from(NAMES)).map("".join),
        st.sampled_from(CONTENTS),
        min_size=1,
        max_size=6,
    ),
    st.sampled_from(RULES),
    st.booleans(),
)
def test_every_file_is_in_a_result_and_no_student_has_two_marks(files, rules, packed):
    with tempfile.TemporaryDirectory() as folder:
        room = Classroom(Path(folder))
        room.settings(rules)
        write(room.inbox, {"all.zip": zipped(files)} if packed else files)
        batch = grade(room.set, room.inbox, out=room.out)
        reported = {path.removeprefix("all.zip/") for result in batch.results for path in result.submission.files}
        assert reported == set(files)
        assert len(list((room.out / "feedback").iterdir())) == len(batch.results)
        credited = [person for each in batch.results if each.status == "graded" for person in each.submission.people]
        assert len(credited) == len(set(credited))


def test_links_neither_stop_the_batch_nor_lead_out_of_it(room):
    write(room.inbox, {"ada.json": work("Ada Example")})
    (room.inbox / "broken.json").symlink_to("nowhere")
    (room.inbox / "loop.json").symlink_to("loop.json")
    (room.inbox / "up").symlink_to(room.root)
    assert [result.status for result in room.grade().results] == ["graded", *["unreadable"] * 3]
