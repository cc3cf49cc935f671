"""What every kind of question has, and what it must tell."""

from abc import abstractmethod
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, ClassVar, Literal, TypeVar

from pydantic import Field

from grader.answers.shape import Remark, Shape, Slip
from grader.errors import Misstated
from grader.exact.cases import Cases
from grader.models import Amount, Model, Share, Text
from grader.questions.scene import Scene
from grader.search.run import Algorithm

A = TypeVar("A", bound=Algorithm)
Beliefs = Mapping[str, Cases]  # the values that a student gave to nodes


class Mistake(Model):
    answer: Any
    message: Text = Field(description="Shown from the hints level up, so it should not give the key away.")
    credit: Share | None = None


class Question(Model):
    ask: str
    points: Amount = Fraction(1)
    text: Text | None = Field(default=None, description="Markdown. Without it, wording is generated.")
    algorithm: Any = None
    given: Text | None = Field(default=None, description="A condition that narrows the parameters.")
    expect: Any = Field(default=None, description="A published answer, which validate holds against the solver.")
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

    def beliefs(self, scene: Scene, answer: Any) -> Beliefs:
        return {}

    def followed(self, scene: Scene, answer: Any, beliefs: Beliefs) -> Any:
        """The key that results when each step starts from the student's earlier ones; None if it has no such steps."""
        return None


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
