"""A sheet's answers marked together, so that one can follow from the values given in another."""

from collections.abc import Iterable, Mapping

from grader.grading.follow_through import Earlier
from grader.grading.mark import Mark
from grader.grading.question_grader import Marked, QuestionGrader
from grader.grading.table_credit import Reading
from grader.grading.whole_sheet import Answered, diagnosed_together
from grader.json_types import Json
from grader.problems.question import SomeQuestion
from grader.symbolic.cases import Cases

Graders = Mapping[str, QuestionGrader]


def mark_problems(problems: Iterable[tuple[Graders, Mapping[str, Json]]]) -> list[Mark]:
    """One mark for each question of each problem, in order."""
    sheet: list[Answered] = []
    for graders, answers in problems:
        marked = {id: grader.marked(answers.get(id)) for id, grader in graders.items()}
        if any(grader.gives_values and marked[id].leads_elsewhere for id, grader in graders.items()):
            _follow_through(graders, marked)
        sheet += zip(graders.values(), marked.values(), strict=True)
    return diagnosed_together(sheet)


def mark_problem(graders: Graders, answers: Mapping[str, Json]) -> list[Mark]:
    return mark_problems([(graders, answers)])


def _follow_through(graders: Mapping[str, QuestionGrader], marked: dict[str, Marked]) -> None:
    """In the order of the work, so that it does not matter in which order the questions are asked."""
    followers = [grader for grader in graders.values() if grader.question.kind.follows_values]
    sources: list[tuple[SomeQuestion, Marked]] = []
    for grader in sorted(followers, key=lambda grader: grader.place_in_work):
        id = grader.question.id
        if marked[id].is_wrong and any(source.leads_elsewhere for _, source in sources):
            marked[id] = grader.followed(marked[id], _earlier(grader.question, sources))
        if grader.gives_values:
            sources.append((grader.question, marked[id]))


def _earlier(question: SomeQuestion, sources: list[tuple[SomeQuestion, Marked]]) -> Earlier:
    beliefs: dict[str, Cases] = {}
    reading, has_slipped = Reading(), False
    context = question.kind.belief_context(question.setup)
    for source, marked in sources:
        if (verdict := marked.verdict) and source.kind.belief_context(source.setup) == context:
            if verdict.answer is not None and (stated := source.kind.beliefs(source.setup, verdict.answer)):
                beliefs |= stated
                reading = reading.joined(verdict.reading)
            has_slipped = has_slipped or bool(verdict.slips) or verdict.is_accepted
    return Earlier(beliefs, reading, has_slipped)
