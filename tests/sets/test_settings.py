import pytest
from pydantic import ValidationError

from grader.sets.settings import Rules


@pytest.mark.parametrize(("typed", "meant"), [("2", (2, 2)), (["1", "3"], (1, 3))])
def test_group_size_is_a_number_or_a_range(typed, meant):
    assert Rules.model_validate({"group_size": typed}).group_size == meant


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"group_size": "two"}, "such as 2"),
        ({"group_size": ["3", "1"]}, r"\[1, 3\]"),
        ({"file_name": "[a-"}, "not a regular expression"),
        ({"archives": ["rar"]}, "must be zip"),
        ({"pdf": {"size": "B7"}}, "must be A3"),
    ],
)
def test_a_faulty_rule_says_what_is_wanted(rules, message):
    with pytest.raises(ValidationError, match=message):
        Rules.model_validate(rules)
