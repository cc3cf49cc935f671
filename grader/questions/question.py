"""What every kind of question has, and what it must tell."""

from abc import abstractmethod
from collections.abc import Collection
from fractions import Fraction
from typing import Annotated, Any, ClassVar, Literal, TypeVar

from pydantic import BeforeValidator, Field

from grader.answers.shape import Json, Path, Remark, Shape, Slip
from grader.errors import Misstated
from grader.exact.cases import Cases
from grader.models import Amount, Model, Share, Text, as_list
from grader.questions.carrying import Beliefs, Carry
from grader.questions.scene import Scene
from grader.search.run import Algorithm

A = TypeVar("A", bound=Algorithm)


class Mistake(Model):
    answer: Any
    message: Text = Field(description="Shown from the hints level up, so it should not give the key away.")
    credit: Share | None = None


class Question(Model):
    ask: str
    points: Amount = Fraction(1)
    text: Text | None = Field(default=None, description="Markdown. Without it, wording is generated.")
    bonus: bool = Field(default=False, description="Its points count in the score, and not in the maximum.")
    algorithm: Any = None
    opponent: Text | None = Field(default=None, description="The kind or rule that the opponent's nodes take.")
    given: Text | None = Field(default=None, description="A condition that narrows the parameters.")
    expect: Any = Field(default=None, description="A published answer, which validate holds against the solver.")
    accept: Annotated[tuple[Any, ...], BeforeValidator(as_list)] = Field(
        default=(), description="Further answers that earn full marks, matched by meaning."
    )
    options: list[Any] | None = Field(
        default=None, min_length=2, max_length=100, description="Makes it multiple choice."
    )
    form: Any = Field(default=None, description="An answer with a _ for each blank.")
    tolerance: Amount | None = None
    credit: Literal["parts", "all"] = Field(
        default="parts", description="With all, only a wholly right answer earns marks."
    )
    follow_through: Share | None = Field(
        default=None, description="The credit for a step that follows from an earlier slip."
    )
    mistakes: tuple[Mistake, ...] = ()
    void: bool = Field(default=False, description="Gives everyone the points.")

    needs_tree: ClassVar[bool] = True
    is_diagnosed: ClassVar[bool] = True  # False where matching a misconception would say nothing
    asks_for_tree: ClassVar[bool] = False
    gives_values: ClassVar[bool] = False
    follows_values: ClassVar[bool] = False
    readings_stand_alone: ClassVar[bool] = False  # no reading in its table is ever a copy of another entry

    @abstractmethod
    def shape(self, scene: Scene) -> Shape:
        """Raises Misstated where the question does not fit the scene."""

    @abstractmethod
    def solve(self, scene: Scene) -> Any:
        """The key. Raises Unanswerable."""

    @abstractmethod
    def prompt(self, scene: Scene) -> str: ...

    def is_about_search(self, scene: Scene) -> bool:
        """Whether it turns on which nodes the algorithm looks at, rather than on values alone."""
        return False

    def conventions(self, scene: Scene) -> list[str]:
        """All that can affect the key beyond the problem itself. These are shown even under a TA's own text."""
        return scene.algorithm.conventions() if self.is_about_search(scene) else []

    def steps(self, scene: Scene, key: Any) -> list[str]:
        """A worked solution."""
        return []

    def remark(self, scene: Scene, shape: Shape, slip: Slip) -> Remark:
        return shape.remark(slip)

    def evidence(self, scene: Scene, slip: Slip) -> str:
        """Why the key is right at a slip, confirmed with plain numbers. It may give the key away."""
        return ""

    def valued(self, scene: Scene) -> Collection[str]:
        """The nodes whose values it asks for."""
        return ()

    def beliefs(self, scene: Scene, answer: Any) -> Beliefs:
        return {}

    def followed(self, scene: Scene, answer: Any, beliefs: Beliefs, carry: Carry) -> Any:
        """The key that results when each step starts from the student's earlier ones; None if it has no such steps."""
        return None

    def is_reading(self, scene: Scene, path: Path) -> bool:
        """Whether an entry of its table comes straight from the leaves, rather than from other entries."""
        return True

    def picks_a_leaf(self, scene: Scene, path: Path, entry: Cases) -> bool:
        """Whether an entry, right or not, is one of the leaves that it was to be picked from."""
        return False

    def is_given(self, scene: Scene, path: Path, entry: Cases) -> bool:
        """Whether an entry of its table can be had from the question alone."""
        return False

    def may_need_rounding(self, scene: Scene) -> bool:
        """By the kind of question and of tree, never by the key."""
        return False

    def try_reading(self, scene: Scene, shape: Shape, raw: Json) -> None:
        """Raises Unreadable for an answer in the wrong form, by a test that tells nothing of any key."""
        shape.read(raw)


def require_pruning(scene: Scene) -> None:
    if not scene.algorithm.prunes:
        raise Misstated(f'{scene.algorithm.name} prunes nothing; add "algorithm: alphabeta" or "algorithm: ideal"')


def require_depth_first(scene: Scene) -> None:
    if scene.algorithm.name == "mcts":
        raise Misstated("mcts visits nodes again and again; ask mcts or counts, or name another algorithm")


def algorithm_of(scene: Scene, kind: type[A]) -> A:
    if not isinstance(scene.algorithm, kind):
        name = kind.__name__.lower()
        raise Misstated(f'it needs "algorithm: {name}", but the algorithm is {scene.algorithm.name}')
    return scene.algorithm


def tie_rule(scene: Scene) -> str:
    return f"A tie goes to the {scene.algorithm.tie_side(scene.ties)}most child."


def move_tie_rule(scene: Scene) -> str:
    return tie_rule(scene) if scene.ties else "Where moves tie, any best one is right."
