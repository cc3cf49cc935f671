"""What a sheet says, whether it becomes a page or LaTeX. It holds no key and no rubric."""

from collections.abc import Iterator
from typing import NamedTuple

from markdown_it import MarkdownIt

from grader.answers.inputs import Input
from grader.figures.figure import Figure
from grader.problems.problem import Problem
from grader.problems.question import SomeQuestion
from grader.prose import listing
from grader.sets.settings import Rules, Settings

MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
SHORT = 90  # characters: a convention this short is easier to read again than to look up


class Conventions(NamedTuple):
    text: str
    also_for: str = ""  # the later questions that share them
    as_in: str = ""  # the earlier question that states them


class Item(NamedTuple):
    id: str
    points: str
    prompt: str
    is_markdown: bool
    conventions: list[Conventions]
    input: Input
    case_example: str  # a condition, where the answer may have cases


class Section(NamedTuple):
    id: str
    title: str
    text: str  # Markdown
    conventions: str
    figure: Figure | None  # none if the first question shows it anyway
    items: list[Item]


def section_of(problem: Problem) -> Section:
    questions = list(problem.questions.values())
    users: dict[str, list[str]] = {}
    for question in questions:
        for sentence in question.conventions:
            users.setdefault(sentence, []).append(question.id)
    common = [sentence for sentence, ids in users.items() if len(ids) == len(questions) > 1]
    items = [
        Item(
            question.id,
            question.shown_points,
            question.prompt,
            bool(question.kind.text),
            _conventions(question, users, common),
            problem.drawing.input(question),
            _case_example(question),
        )
        for question in questions
    ]
    figure = None if items and items[0].input.shows_problem else problem.drawing.overview()
    return Section(problem.id, problem.title, problem.text or "", " ".join(problem.conventions + common), figure, items)


def _case_example(question: SomeQuestion) -> str:
    variables = question.setup.scope.space.variables
    return f"{variables[0]} < 0" if variables and question.answer_type.takes_cases else ""


def _conventions(question: SomeQuestion, users: dict[str, list[str]], common: list[str]) -> list[Conventions]:
    """Sentences that several questions share are stated in full once, at the first of them."""
    blocks: dict[tuple[str, ...], list[str]] = {}
    for sentence in question.conventions:
        if sentence not in common:
            blocks.setdefault(tuple(users[sentence]), []).append(sentence)
    found: list[Conventions] = []
    for (first, *later), sentences in blocks.items():
        text = " ".join(sentences)
        if not later or len(text) <= SHORT:
            block = Conventions(text)
        else:
            block = (
                Conventions(text, listing(later, most=99)) if first == question.id else Conventions(text, as_in=first)
            )
        if found and found[-1][1:] == block[1:]:
            block = block._replace(text=f"{found.pop().text} {text}")
        found.append(block)
    return found


def hand_in_rules(settings: Settings) -> list[str]:
    rules, due = settings.rules, settings.due
    sentences = [f"Due: {due:%Y-%m-%d %H:%M}."] if due else []
    if rules.group_size:
        least, most = rules.group_size
        size = most if least == most else f"{least} to {most}"
        sentences.append("Work alone." if most == 1 else f"Work in groups of {size}.")
    return [*sentences, *_on_pdfs(rules), *_on_archives(rules)]


def _on_pdfs(rules: Rules) -> Iterator[str]:
    if pdf := rules.pdf:
        if pdf.required:
            yield "Hand in a PDF too."
        needs = [pdf.size and f"{pdf.size} pages", pdf.max_mb and f"at most {float(pdf.max_mb):g} MB"]
        if any(needs):
            yield f"A PDF must have {listing(filter(None, needs))}."


def _on_archives(rules: Rules) -> Iterator[str]:
    if rules.archives == ():
        yield "Hand in no archive."
        return
    if rules.archives:
        yield f"An archive must be {listing((f'.{each}' for each in rules.archives), 'or')}."
    if rules.flat:
        yield "Put no folders in an archive."
    if rules.files is not None:
        yield f"An archive may hold only {listing(rules.files or ['nothing'])}."
