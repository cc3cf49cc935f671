"""What a sheet says, whether it becomes a page or LaTeX. It holds no key and no rubric."""

from typing import NamedTuple

from markdown_it import MarkdownIt

from grader.draw.layout import Plan, plan_of
from grader.draw.outline import is_secret, outline_of
from grader.prose import listing
from grader.questions.problem import Problem
from grader.questions.task import Task
from grader.spec.settings import Settings
from grader.web.inputs import Input, input_for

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


class Section(NamedTuple):
    id: str
    title: str
    text: str  # Markdown
    conventions: str
    plan: Plan | None  # none if the first question shows the tree anyway
    items: list[Item]


def section_of(problem: Problem) -> Section:
    outline = outline_of(problem) if problem.tree else None
    tasks = list(problem.questions.values())
    users: dict[str, list[str]] = {}
    for task in tasks:
        for sentence in task.conventions:
            users.setdefault(sentence, []).append(task.id)
    common = [sentence for sentence, ids in users.items() if len(ids) == len(tasks) > 1]
    items = [
        Item(
            task.id,
            task.shown_points,
            task.prompt,
            bool(task.question.text),
            _conventions(task, users, common),
            input_for(task, None if is_secret(problem) else outline),
        )
        for task in tasks
    ]
    first = items[0].input if items else {}
    is_shown = "plan" in first.get("table", first) or first.get("kind") == "positions"
    plan = plan_of(outline) if outline and not is_shown else None
    return Section(problem.id, problem.title, problem.text or "", " ".join(problem.conventions + common), plan, items)


def _conventions(task: Task, users: dict[str, list[str]], common: list[str]) -> list[Conventions]:
    """Sentences that several questions share are stated in full once, at the first of them."""
    blocks: dict[tuple[str, ...], list[str]] = {}
    for sentence in task.conventions:
        if sentence not in common:
            blocks.setdefault(tuple(users[sentence]), []).append(sentence)
    found: list[Conventions] = []
    for (first, *later), sentences in blocks.items():
        text = " ".join(sentences)
        if not later or len(text) <= SHORT:
            block = Conventions(text)
        else:
            block = Conventions(text, listing(later, most=99)) if first == task.id else Conventions(text, as_in=first)
        if found and found[-1][1:] == block[1:]:
            block = block._replace(text=f"{found.pop().text} {text}")
        found.append(block)
    return found


def hand_in_rules(settings: Settings) -> list[str]:
    rules, due = settings.rules, settings.due
    sentences = [f"Due: {due:%Y-%m-%d %H:%M}."] if due else []
    if rules.group_size:
        least, most = rules.group_size
        sentences.append("Work alone." if most == 1 else f"Work in groups of {least}{f' to {most}' * (least < most)}.")
    if pdf := rules.pdf:
        needs = [pdf.size and f"{pdf.size} pages", pdf.max_mb and f"at most {float(pdf.max_mb):g} MB"]
        sentences += ["Hand in a PDF too."] * pdf.required
        sentences += [f"A PDF must have {listing(filter(None, needs))}."] * any(needs)
    if rules.archives is not None:
        types = listing((f".{each}" for each in rules.archives), "or")
        sentences.append(f"An archive must be {types}." if types else "Hand in no archive.")
    if rules.archives != ():
        sentences += ["Put no folders in an archive."] * rules.flat
        sentences += [f"An archive may hold only {listing(rules.files or ['nothing'])}."] * (rules.files is not None)
    return sentences
