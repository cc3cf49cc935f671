"""A question put to a scene, with its key."""

from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from grader.answers.choice import Choice, Options
from grader.answers.form import Form
from grader.answers.quantity import Quantity
from grader.answers.range import Range
from grader.answers.shape import Json, Shape, as_text
from grader.answers.simple import FreeText
from grader.errors import GraderError, Misstated, Unanswerable, Unreadable, within
from grader.exact.numbers import show_score
from grader.exact.printer import show
from grader.games.rules import Choice as TupleChoice
from grader.prose import listing
from grader.questions.question import Question
from grader.questions.scene import Scene

ROUNDING = "If you round, keep at least two decimal places and two significant digits."


class KnownMistake(NamedTuple):
    answer: Any
    message: str
    credit: Fraction | None


class Task:
    """Raises Misstated if the question does not fit, or has no exact answer."""

    def __init__(self, id: str, question: Question, scene: Scene, follow_through: Fraction) -> None:
        self.id = id
        self.question = question
        self.scene = scene
        self.points = question.points
        self.bonus = question.bonus
        self.void = question.void
        self.rubric: str | None = getattr(question, "rubric", None)
        self.follow_through = follow_through if question.follow_through is None else question.follow_through
        try:
            self.shape = self._dressed(question.shape(scene))
            self.key = question.solve(scene)
            if isinstance(self.shape, Choice) and not self.void:
                self.shape.write(self.key)
            self.accepted = [self._accepted(index) for index in range(len(question.accept))]
            self.mistakes = [self._known_mistake(index) for index in range(len(question.mistakes))]
        except Unanswerable as error:
            raise Misstated(
                f'it cannot be answered exactly: {error}. For a key of your own, use "ask: custom"'
            ) from error
        self.manual = isinstance(self.shape, FreeText)

    def _dressed(self, shape: Shape) -> Shape:
        options, form = self.question.options, self.question.form
        if form is not None:
            if options or not isinstance(shape, Quantity | Range):
                raise Misstated("a form fits a value, a count, bounds or a range, and no options", "form")
            return Form(shape, form)
        return Choice(shape, options) if options and not isinstance(shape, Options) else shape

    def _accepted(self, index: int) -> Any:
        with within("accept", index):
            if self.shape.is_blank(self.question.accept[index]):
                raise Misstated("a blank cannot be accepted; to give everyone the points, void the question")
            try:
                return self.shape.read(self.question.accept[index])
            except Unreadable as error:
                raise Misstated(f"this cannot be read: {error}. List answers, each as {self.shape.wanted}") from error

    def _known_mistake(self, index: int) -> KnownMistake:
        mistake = self.question.mistakes[index]
        with within("mistakes", index):
            answer = self.shape.read(mistake.answer)
            if self.shape.compare(self.key, answer).right:
                raise Misstated("this answer is right, so it is no mistake")
            if mistake.credit == 1:
                raise Misstated(
                    'full marks go only to a right answer; give less credit, or list it under "accept"', "credit"
                )
        return KnownMistake(answer, mistake.message, mistake.credit)

    def is_right(self, raw: Json) -> bool:
        with suppress(GraderError):
            return self.shape.matches_whole(self.key, self.shape.read(raw))
        return False

    @cached_property
    def reader(self) -> Shape:
        """The shape that reads a student's answer. `shape` itself reads what the TA wrote."""
        return self.shape.for_students()

    @cached_property
    def disputed(self) -> list[Any]:
        """The TA's `expect`, where it is not the key: then the tree may have a typo."""
        with suppress(GraderError):
            if self.question.expect is not None and not self.void:
                expected = self.shape.read(self.question.expect)
                return [] if self.shape.matches_whole(self.key, expected) else [expected]
        return []

    @cached_property
    def answer(self) -> Json:
        """The key, as a student would hand it in."""
        return self.shape.write(self.key)

    @cached_property
    def shown_key(self) -> str:
        return self.shape.show(self.key)

    @property
    def shown_points(self) -> str:
        return f"{show_score(self.points)} {'bonus ' if self.bonus else ''}point{'s' * (self.points != 1)}"

    @cached_property
    def prompt(self) -> str:
        """Markdown if the TA wrote it; else plain text."""
        return (self.question.text or self.question.prompt(self.scene)).strip()

    @cached_property
    def conventions(self) -> list[str]:
        """Plain sentences. With the problem's own, they state all that can affect the key."""
        question, scene = self.question, self.scene
        sentences = [f"Assume that {question.given}."] if question.given else []
        if question.needs_tree:
            if scene.opponent:
                sentences.append(f"Here each node of the opponent takes {scene.opponent.describe()}.")
            if (depth := scene.algorithm.depth) is not None:
                sentences.append(f"Nodes at depth {depth} (the root is at 0) count as leaves, worth their estimates.")
            if any(isinstance(rule, TupleChoice) for rule in scene.tree.rules):
                sentences.append(f"Of tuples that tie, the {scene.algorithm.tie_side(scene.ties)}most moves up.")
            if not question.is_about_search(scene) and (known := scene.algorithm.domain(scene.searched)) is not True:
                sentences.append(f"Assume that {show(known)}.")
        sentences += question.conventions(scene)
        if question.tolerance is not None:
            sentences.append(f"A number may be off by {show(question.tolerance)}.")
        elif not question.options and question.may_need_rounding(scene):
            sentences.append(ROUNDING)
            if scene.scope.space.variables:
                sentences.append("Keep the factor of a parameter exact.")
        return list(dict.fromkeys(sentences))

    @property
    def instructions(self) -> str:
        """For someone who writes the answer as JSON. What to write already lists any options or blanks."""
        return " ".join([self.prompt, *self.conventions, f"Write {self.shape.wanted}."])

    @property
    def wording(self) -> str:
        options = self.question.options
        choices = [f"Options: {listing(map(as_text, options), 'or', most=len(options))}."] if options else []
        blanks = [f"Fill the blanks of {self.shape.text}."] if isinstance(self.shape, Form) else []
        return " ".join([self.prompt, *self.conventions, *choices, *blanks])

    def steps(self) -> list[str]:
        """A worked solution. A step that begins with two spaces belongs under the one before."""
        return self.question.steps(self.scene, self.key)
