import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from grader.errors import Unreadable
from grader.text import decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ['{"students": ["Zoë Example"], "answers": {"a": "–3"}}', "title: Müller’s tree\n"])
def test_text_survives_the_usual_encodings(encoding, text):
    assert decode(text.encode(encoding)) == text


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
@example("X≤3")
@example("한글\n")
def test_valid_utf_8_is_always_utf_8(text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize("data", ["{}".encode("utf-16-le"), "{}".encode("utf-16-be"), "{}".encode("utf-16")[:-1]])
def test_utf_16_without_its_mark_or_cut_off_is_refused(data):
    with pytest.raises(Unreadable, match="save it as plain text"):
        decode(data)
