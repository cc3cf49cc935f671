import pytest

from grader.text import decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ['{"students": ["Zoë Example"], "answers": {"a": "–3"}}', "title: Müller’s tree\n"])
def test_text_survives_the_usual_encodings(encoding, text):
    assert decode(text.encode(encoding)) == text
