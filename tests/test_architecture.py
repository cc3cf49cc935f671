"""Rules of `docs/architecture.md` that the import linter cannot check."""

import ast
from collections import Counter
from pathlib import Path

import grader

SOURCE = sorted(Path(grader.__file__).parent.rglob("*.py"))


def test_no_class_name_means_two_things():
    modules = (ast.parse(path.read_text(encoding="utf-8")) for path in SOURCE)
    names = Counter(node.name for module in modules for node in module.body if isinstance(node, ast.ClassDef))
    assert len(names) > 100
    assert [name for name, count in names.items() if count > 1] == []


def test_the_worked_example_is_the_file_as_it_stands():
    root = Path(__file__).parents[1]
    source = (root / "grader/topics/gametree/algorithms/negamax.py").read_text(encoding="utf-8")
    assert source[source.index("class Negamax") :] in (root / "docs/architecture.md").read_text(encoding="utf-8")
