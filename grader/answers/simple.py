"""Yes or no, and free text."""

from typing import Any

from grader import limits
from grader.answers.shape import RIGHT, Comparison, Json, Remark, Shape, Slip, as_text, word_of, wrong
from grader.errors import Unanswerable, Unreadable
from grader.prose import quoted

YES_NO = dict.fromkeys(("yes", "true", "y", "t"), True) | dict.fromkeys(("no", "false", "n", "f"), False)


class YesNo(Shape):
    wanted = "true or false"

    def read(self, raw: Json) -> bool:
        if isinstance(raw, bool):
            return raw
        if word_of(raw) not in YES_NO:
            raise Unreadable(f"{quoted(raw)} is neither yes nor no")
        return YES_NO[word_of(raw)]

    def compare(self, key: Any, answer: bool) -> Comparison:
        return RIGHT if key == answer else wrong(Slip(answer, key))

    def remark(self, slip: Slip) -> Remark:
        return Remark("That is not right.", f"The answer is {as_text(slip.wanted)}.")

    def write(self, key: bool) -> bool:
        return key

    def schema(self) -> dict[str, Any]:
        return {"type": ["boolean", "string", "null"]}


class FreeText(Shape):
    wanted = "your answer as text"

    def read(self, raw: Json) -> str:
        text = "\n".join(map(as_text, raw)) if isinstance(raw, list) and raw else as_text(raw)
        if len(text) > limits.TEXT_CHARACTERS:
            raise Unreadable(f"it is too large: the limit is {limits.TEXT_CHARACTERS:,} characters")
        return text

    def compare(self, key: Any, answer: Any) -> Comparison:
        raise Unanswerable("a person marks it")

    def remark(self, slip: Slip) -> Remark:
        return Remark("", "")

    def write(self, key: None) -> None:
        return None

    def show(self, key: None) -> str:
        return "marked by a person"
