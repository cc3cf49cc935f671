import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.errors import Unreadable
from grader.submissions.answer_file import read_sheet

TEXT = '{\n  "students": ["Zoë Example"],\n  "answers": {"p": {"a": 2.50, "b": ["L5", "L6"]}}\n}\n'


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        f"\ufeff{TEXT}".encode("utf-16-be"),
        TEXT.encode("cp1252"),
        f"```json\n{TEXT}```\n".encode(),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace('"L6"]', '"L6",],').encode(),
        TEXT.replace('"', "'").encode(),
        ("// my answers\n" + TEXT.replace('"b"', '/* hard */ "b"')).encode(),
        TEXT.replace("  ", "\u00a0\u00a0").encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(data):
    sheet = read_sheet(data)
    assert sheet.students == ("Zoë Example",)
    assert sheet.answers == {"p": {"a": "2.50", "b": ["L5", "L6"]}}
    assert sheet.notes == ()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("[]", 'no "answers"'),
        ('{"Answers": {}}', 'it has "Answers"'),
        ('{"answers": []}', "curly brackets"),
        ("[" * 100_000, "nested too deeply"),
        ("{\\rtf1\\ansi {}", "line 1, column 1: this is rich text"),
        (TEXT.replace('"a"', "“a”"), "line 3, column 21: replace the curly quotes"),
        (TEXT.replace("2.50", "4+0.5*X"), "line 3, column 27: .*double quotes"),
        ("// note\n" + TEXT.replace("2.50", "1/2"), "line 4, column 2[78]: .*double quotes"),
        (TEXT.replace("2.50,", "2.50"), "line 3, .*comma"),
        ('{"students": [0429], "answers": {}}', 'line 1, .*"0429"'),
        (TEXT[:60], "line 3, .*cut off"),
        ('{"answers": {}}' + " " * 3_000_000, "at most 2 MiB"),
    ],
    ids=lambda value: value[:20],
)
def test_an_unreadable_file_names_the_place_and_the_cure(text, message):
    with pytest.raises(Unreadable, match=message):
        read_sheet(text.encode())


def test_numbers_stay_as_typed():
    answers = read_sheet(b'{"answers": {"p": {"a": NaN, "b": 1e999, "c": 2.30, "d": ' + b"9" * 5000 + b"}}}").answers
    assert answers == {"p": {"a": "NaN", "b": "1e999", "c": "2.30", "d": "9" * 5000}}


@pytest.mark.parametrize("inner", ['"a": 1, "a": 2', '"a": {"B": 1, "B": 2}', '"a": 1, "a": 2,'])
def test_two_answers_under_one_id_are_a_doubt(inner):
    [note] = read_sheet(f'{{"answers": {{"p": {{{inner}}}}}}}'.encode()).notes
    assert note.kind == "doubt" and "twice" in note.text


def test_a_repeat_that_is_blank_or_equal_loses_nothing():
    sheet = read_sheet(b'{"answers": {"p": {"a": 1, "a": null, "b": "", "b": 2, "c": 3, "c": 3}}}')
    assert (sheet.answers, sheet.notes) == ({"p": {"a": "1", "b": "2", "c": "3"}}, ())


@given(st.integers(0, len(TEXT) - 3))
def test_a_file_that_was_cut_off_is_never_read(length):
    with pytest.raises(Unreadable):
        read_sheet(TEXT[:length].encode())


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
)


@given(st.fixed_dictionaries(dict.fromkeys(["students", "answers", "fingerprints", "variant", "other"], JSON)))
def test_any_json_is_a_sheet_or_unreadable(document):
    with suppress(Unreadable):
        sheet = read_sheet(json.dumps(document).encode())
        assert all(isinstance(name, str) and name.isprintable() for name in sheet.students)
        assert all(isinstance(answers, dict) for answers in sheet.answers.values())


@given(st.integers(0, len(TEXT)), st.text("{}[]\",:'/*\\\n0x“", max_size=3))
def test_any_slip_of_the_hand_is_a_sheet_or_unreadable(at, slip):
    with suppress(Unreadable):
        assert read_sheet((TEXT[:at] + slip + TEXT[at + 1 :]).encode()).digest
