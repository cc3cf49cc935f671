"""A rubric as a list of items that a person ticks."""

from grader.models import Exact, Model, Text


class RubricItem(Model):
    text: Text
    points: Exact
