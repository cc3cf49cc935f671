"""Multiple choice."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

from grader.answers.node_names import says_nothing
from grader.answers.nodes import set_share
from grader.answers.shape import RIGHT, Comparison, Json, Remark, Shape, Slip, as_text, is_left_blank, word_of, wrong
from grader.errors import Misstated, Unanswerable, Unreadable, within
from grader.prose import listing, quoted

_NONE_OF_THESE = re.compile("none of (the above|these|them)")
# Of text without its spaces.
_NONE_APPLIES = re.compile("(none|neither)(of(theabove|these|them|theoptions|thetwo).*|applies|apply)?$")


def _spelling(option: Json) -> str:
    return word_of(as_text(option)).replace(" ", "")


class Options(Shape):
    """Answers are positions in `options`. `alike` tells whether an answer means the same as an option."""

    def __init__(self, options: Sequence[Json], alike: Callable[[Json, Json], bool]) -> None:
        self.options = list(options)
        self._alike = alike
        self.wanted = f"one of the options: {listing(map(quoted, map(as_text, options)), 'or')}"

    def read(self, raw: Json) -> Any:
        for same in (_are_equal, _are_spelt_alike, self._alike):
            if len(found := [index for index, option in enumerate(self.options) if same(option, raw)]) == 1:
                return found[0]
        raise Unreadable(f"{quoted(as_text(raw))} is not one of the options")

    def is_blank(self, raw: Json) -> bool:
        return is_left_blank(raw) and not any(
            each in self.options for each in (raw if isinstance(raw, list) else [raw])
        )

    def compare(self, key: Any, answer: Any) -> Comparison:
        return RIGHT if key == answer else wrong(Slip(answer, key))

    def remark(self, slip: Slip) -> Remark:
        hint = f"{quoted(self.show(slip.given))} is not the right option."
        return Remark(hint, f"{hint} It is {quoted(self.show(slip.wanted))}.")

    def write(self, key: Any) -> Json:
        return self.options[key]


def _are_equal(option: Json, raw: Json) -> bool:
    return bool(option == raw)


def _are_spelt_alike(option: Json, raw: Json) -> bool:
    return _spelling(option) == _spelling(raw)


class SeveralOptions(Options):
    """All options that apply. To choose only an option such as "None of the above" is to choose none."""

    def __init__(self, options: Sequence[Json], alike: Callable[[Json, Json], bool]) -> None:
        super().__init__(options, alike)
        self.wanted = self.wanted.replace("one of the options", "a list of all options that apply, or [] for none", 1)
        self.none = next((at for at, option in enumerate(options) if _NONE_APPLIES.match(_spelling(option))), None)

    def read(self, raw: Json) -> frozenset[int]:
        chosen = self._chosen(raw)
        return frozenset() if chosen == {self.none} else chosen

    def _chosen(self, raw: Json) -> frozenset[int]:
        with suppress(Unreadable):
            return frozenset() if raw == [] else frozenset([super().read(raw)])
        items = raw if isinstance(raw, list) else re.split("[,;]", as_text(raw))
        if len(items) == 1 and (says_nothing(items[0]) or _NONE_APPLIES.match(_spelling(items[0]))):
            return frozenset()
        if len(items) > 2 * len(self.options):
            raise Unreadable("it lists more than there are options")
        return frozenset(map(super().read, items))

    def compare(self, key: frozenset[int], answer: frozenset[int]) -> Comparison:
        return RIGHT if key == answer else Comparison(set_share(key, answer, len(self.options)), (Slip(answer, key),))

    def remark(self, slip: Slip) -> Remark:
        extra, missed = (
            listing(map(quoted, self._listed(part))) for part in (slip.given - slip.wanted, slip.wanted - slip.given)
        )
        too_many = f"You chose {extra}, which should be left out. " if extra else ""
        hint = too_many + ("At least one that applies is missing." if missed else "")
        return Remark(hint.strip(), (too_many + (f"You missed {missed}." if missed else "")).strip())

    def write(self, key: frozenset[int]) -> Json:
        return self._listed(key if key or self.none is None else frozenset([self.none]))

    def _listed(self, chosen: frozenset[int]) -> list[Json]:
        return [self.options[index] for index in sorted(chosen)]


class Choice(Shape):
    """Options laid over another shape, whose keys and answers it keeps. None stands for "none of these"."""

    def __init__(self, inner: Shape, options: Sequence[Json]) -> None:
        self.inner = inner
        self.options = list(options)
        self.meanings = []
        for index, option in enumerate(options):
            with within("options", index):
                self.meanings.append(None if _NONE_OF_THESE.match(word_of(as_text(option))) else inner.read(option))
        self._picker = Options(options, self._mean_the_same)
        self.wanted = self._picker.wanted

    @property
    def plain(self) -> Shape:
        return self.inner

    def _mean_the_same(self, option: Json, raw: Json) -> bool:
        meaning = self.meanings[self.options.index(option)]
        try:
            return meaning is not None and self.inner.are_alike(meaning, self.inner.read(raw))
        except (Unreadable, Unanswerable):
            return False

    def read(self, raw: Json) -> Any:
        return self.meanings[self._picker.read(raw)]

    def is_blank(self, raw: Json) -> bool:
        return self._picker.is_blank(raw)

    def compare(self, key: Any, answer: Any) -> Comparison:
        if answer is None:
            right = self._right_options(key)
            return wrong(Slip(None, self.options[right[0]])) if self.meanings[right[0]] is not None else RIGHT
        return (comparison := self.inner.compare(key, answer))._replace(share=Fraction(comparison.right), shares={})

    def are_alike(self, first: Any, second: Any) -> bool:
        return bool(first == second)

    def remark(self, slip: Slip) -> Remark:
        if slip.given is None and slip.point is None:
            return Remark("One of the other options is right.", f"The right option is {quoted(as_text(slip.wanted))}.")
        return self.inner.remark(slip)

    def write(self, key: Any) -> Json:
        right = self._right_options(key)
        if len(right) != 1:
            found = f"{listing(quoted(as_text(self.options[index])) for index in right)} are" if right else "none is"
            raise Misstated(
                f"exactly one option must be right, but {found}; the key is {self.inner.show(key)}", "options"
            )
        return self.options[right[0]]

    def _right_options(self, key: Any) -> list[int]:
        stated = [
            i
            for i, meaning in enumerate(self.meanings)
            if meaning is not None and self.inner.compare(key, meaning).right
        ]
        return stated or [index for index, meaning in enumerate(self.meanings) if meaning is None]
