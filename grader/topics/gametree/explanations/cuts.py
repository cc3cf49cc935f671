"""A search in words, from its trace: its steps, why a node is cut off, and why a leaf is not. On plain numbers."""

from collections.abc import Iterable, Iterator

from grader.problems.steps import Step, shortened
from grader.prose import listing
from grader.symbolic.logic import Scalar
from grader.symbolic.numbers import is_infinite
from grader.symbolic.printer import show
from grader.topics.gametree.algorithms.trace import Enter, Narrow, Read, Return, Skip, Trace, Visit
from grader.topics.gametree.tree import Node


def search_steps(trace: Trace) -> list[Step]:
    return shortened(_steps(trace))


def _steps(trace: Trace) -> Iterator[Step]:
    for event in trace.events():
        match event:
            case Enter(visit):
                yield _entry(trace, visit)
            case Read(visit, leaf) if not _has_only_leaves(visit):
                yield Step(f"{visit.node.name} reads {_reading(trace, visit, leaf)}.", _names([visit.node, leaf]))
            case Return(visit):
                yield _return(trace, visit)
            case Narrow(node) if not node.is_leaf and not event.is_whole and node.name not in trace.pruned:
                yield Step(f"{node.name} can move the root only with a value in {intervals(event)}.", (node.name,))
            case Skip(node):
                yield why_pruned(trace, node)
    if conclusion := trace.run.algorithm.conclusion(trace):
        yield Step(conclusion)


def _entry(trace: Trace, visit: Visit) -> Step:
    node = visit.node
    text = f"Enter {node.name} ({node.rule.kind.upper()}) with {_bounds(visit.alpha_in, visit.beta_in)}"
    if not _has_only_leaves(visit):
        return Step(f"{text}.", (node.name,))
    readings = listing(_reading(trace, visit, leaf) for leaf in visit.seen)
    return Step(f"{text}; read {readings}.", _names([node, *visit.seen]))


def _return(trace: Trace, visit: Visit) -> Step:
    name = visit.node.name
    text = f"{name} returns {show(visit.value)}, with {_bounds(visit.alpha, visit.beta)}."
    if not visit.skipped:
        return Step(text, (name,), finishes=name)
    cut = _cut(trace, visit)
    return Step(f"{cut.text} {text}", cut.nodes, finishes=name)


def _cut(trace: Trace, visit: Visit) -> Step:
    node, result = visit.node, trace.result(visit, visit.last)
    if trace.run.algorithm.maximizes(node):
        test = f"{'equals' if result == visit.beta_in else 'is above'} beta = {show(visit.beta_in)}"
    else:
        test = f"{'equals' if result == visit.alpha_in else 'is below'} alpha = {show(visit.alpha_in)}"
    skipped = listing(_names(visit.skipped))
    text = f"At {node.name}, {visit.last.name} gives {show(result)}, which {test}, so the search skips {skipped}."
    return Step(text, _names([node, visit.last, *visit.skipped]))


def why_pruned(trace: Trace, node: Node) -> Step:
    """Of a node that the search never looks at."""
    tree = trace.run.tree
    top = next(step for step in tree.path_to(node.name) if step.name in trace.pruned)
    parent = tree.parents[top.name]
    if parent.name in trace.visits:
        return _cut(trace, trace.visits[parent.name])
    fitting = " that fits what is known in advance" if trace.run.algorithm.knows_more else ""
    reason = f"value of {top.name}{fitting} can change the root, whatever comes later, so it is skipped."
    earlier = [known for child in parent.children[: parent.children.index(top)] for known in _known(trace, child)]
    if not earlier:
        return Step(f"No {reason}", (top.name,))
    values = listing(f"{node.name} = {show(trace.run.value(node))}" for node in earlier)
    return Step(f"Once {parent.name} has {values}, no {reason}", _names([parent, *earlier, top]))


def _known(trace: Trace, node: Node) -> list[Node]:
    """The highest nodes, from this one down, whose leaves were all read. The search knows the value of no other."""
    if not any(below.name in trace.pruned for below in node.walk()):
        return [node]
    return [known for child in node.children for known in _known(trace, child)]


def why_read(trace: Trace, leaf: Node) -> str:
    """What is known as the leaf's turn comes, where the trace has that."""
    if leaf is trace.run.tree.root:
        return ""
    if window := trace.windows.get(leaf.name):
        if window.is_whole:
            return f"Nothing read before {leaf.name} rules out any value of it."
        return f"When its turn comes, {leaf.name} can move the root with a value in {intervals(window)}."
    if not (visit := trace.visits.get(trace.run.tree.parents[leaf.name].name)):
        return ""
    alpha, beta = visit.alpha_in, visit.beta_in
    earlier = [trace.result(visit, child) for child in visit.seen[: visit.seen.index(leaf)]]
    if trace.run.algorithm.maximizes(visit.node):
        alpha = max([alpha, *earlier])
    else:
        beta = min([beta, *earlier])
    return f"At {visit.node.name}, {_bounds(alpha, beta)} when {leaf.name}'s turn comes, so there is no cut yet."


def why_visit(trace: Trace, node: Node) -> str:
    """What a node that is visited gets from above and from below."""
    visit = trace.visits[node.name]
    got = listing(show(trace.result(visit, child)) for child in visit.seen)
    text = f"{node.name} is entered with {_bounds(visit.alpha_in, visit.beta_in)}, and gets {got} from below."
    return f"{text} {_cut(trace, visit).text}" if visit.skipped else text


def intervals(window: Narrow) -> str:
    opener, closer = "[]" if window.is_closed else "()"
    return " or ".join(
        f"{'(' if is_infinite(low) else opener}{show(low)}, {show(high)}{')' if is_infinite(high) else closer}"
        for low, high in window.intervals
    )


def _reading(trace: Trace, visit: Visit, leaf: Node) -> str:
    text = f"{leaf.name} = {show(trace.run.value(leaf))}"
    is_negated = trace.run.algorithm.is_negated(visit.node)
    return f"{text} ({show(trace.result(visit, leaf))} for MIN)" if is_negated else text


def _has_only_leaves(visit: Visit) -> bool:
    return all(child.is_leaf for child in visit.seen)


def _bounds(alpha: Scalar, beta: Scalar) -> str:
    return f"alpha = {show(alpha)} and beta = {show(beta)}"


def _names(nodes: Iterable[Node]) -> tuple[str, ...]:
    return tuple(node.name for node in nodes)
