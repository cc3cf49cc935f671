"""All that students are given for graded work."""

import os
from pathlib import Path

from grader.api.problems import SetLike, as_set, schema, template
from grader.report.json_text import readable_json
from grader.web.paper import sheet_latex
from grader.web.sheet import sheet_html


def handout(problem_set: SetLike, out: str | os.PathLike[str]) -> list[Path]:
    """Write the answer sheet, its LaTeX twin, the template and its schema. None holds an answer or a rubric."""
    loaded = as_set(problem_set)
    texts = {
        "sheet.html": sheet_html(loaded),
        "sheet.tex": sheet_latex(loaded),
        "template.json": readable_json(template(loaded)) + "\n",
        "submission.schema.json": readable_json(schema("submission", loaded)) + "\n",
    }
    Path(out).mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        Path(out, name).write_bytes(text.encode(errors="replace"))
    return [Path(out, name) for name in texts]
