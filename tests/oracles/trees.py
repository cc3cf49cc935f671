"""Trees for the oracles, and their values by the plainest recursion. Nothing in this folder imports the product."""

from dataclasses import dataclass, replace
from fractions import Fraction

INF = float("inf")
PLAYERS = ("x", "y")
# What each choosing kind maximises in a tuple tree.
TASTES = {"x": lambda v: v[0], "y": lambda v: v[1], "rival": lambda v: v[1] - v[0]}
RULES = {
    "coin": "(min + max)/2",
    "wary": "0.75*min + 0.25*median",
    "rival": {"maximize": "y - x"},
    "ghost": {"x": "min", "y": "max(mean(x), min(y))"},
}


@dataclass(frozen=True)
class Linear:
    """constant + factor * name."""

    name: str
    factor: int = 1
    constant: int = 0

    def at(self, point):
        return self.constant + self.factor * point[self.name]

    def __str__(self):
        return self.name if (self.factor, self.constant) == (1, 0) else f"{self.factor}*{self.name}{self.constant:+}"


@dataclass(frozen=True)
class Tree:
    """A leaf has the kind `leaf`. The value of an inner node is its estimate."""

    kind: str
    children: tuple = ()
    value: object = None
    p: tuple | None = None
    name: str = ""

    @property
    def nodes(self):
        return [self, *(node for child in self.children for node in child.nodes)]

    @property
    def leaves(self):
        return [node for node in self.nodes if not node.children]

    @property
    def inner(self):
        return [node for node in self.nodes if node.children]

    @property
    def weights(self):
        return self.p or (Fraction(1, len(self.children)),) * len(self.children)

    def find(self, name):
        return next(node for node in self.nodes if node.name == name)

    def parent(self, name):
        return next(node for node in self.inner if name in names(node.children))


def names(nodes):
    return [node.name for node in nodes]


def leaf(value):
    return Tree("leaf", value=value)


def named(tree):
    """Leaves become L1, L2, ... and inner nodes N1, N2, ..."""
    counts = {"L": 0, "N": 0}

    def walk(node):
        letter = "N" if node.children else "L"
        counts[letter] += 1
        name = f"{letter}{counts[letter]}"
        return replace(node, name=name, children=tuple(map(walk, node.children)))

    return walk(tree)


def mirrored(tree):
    return replace(tree, children=tuple(map(mirrored, tree.children[::-1])), p=tree.p and tree.p[::-1])


def cut(tree, depth):
    if depth == 0 or not tree.children:
        return Tree("leaf", value=tree.value, name=tree.name)
    return replace(tree, children=tuple(cut(child, depth - 1) for child in tree.children))


def filled(tree, point):
    def fill(item):
        if isinstance(item, tuple):
            return tuple(map(fill, item))
        return item.at(point) if isinstance(item, Linear) else item

    children = tuple(filled(child, point) for child in tree.children)
    return replace(tree, children=children, value=fill(tree.value), p=fill(tree.p))


def median(numbers):
    ranked = sorted(numbers)
    low, high = ranked[(len(ranked) - 1) // 2], ranked[len(ranked) // 2]
    return (low + high) / Fraction(2)


def combined(node, numbers):
    match node.kind:
        case "max":
            return max(numbers)
        case "min":
            return min(numbers)
        case "median":
            return median(numbers)
        case "coin":
            return (min(numbers) + max(numbers)) / Fraction(2)
        case "wary":
            return (3 * min(numbers) + median(numbers)) / Fraction(4)
    return sum(p * number for p, number in zip(node.weights, numbers, strict=True) if p)


def value(node, last=False):
    """`last` gives ties to the last child."""
    if not node.children:
        return node.value
    values = [value(child, last) for child in node.children]
    if node.kind in TASTES:
        return max(values[::-1] if last else values, key=TASTES[node.kind])
    if not isinstance(values[0], tuple):
        return combined(node, values)
    xs, ys = zip(*values, strict=True)
    if node.kind == "ghost":
        return min(xs), max(Fraction(sum(xs), len(xs)), min(ys))
    return combined(node, xs), combined(node, ys)


def chooses(node):
    return node.kind in TASTES or (node.kind in ("max", "min") and not isinstance(value(node), tuple))


def best_moves(node, last=False):
    """Every best child, the one that ties go to first."""
    taste = TASTES.get(node.kind, lambda v: v)
    best = [child for child in node.children if taste(value(child, last)) == taste(value(node, last))]
    return best[::-1] if last else best


def line(node, last=False):
    if not chooses(node):
        return []
    child = best_moves(node, last)[0]
    return [child.name, *line(child, last)]
