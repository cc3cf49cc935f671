"""Sheets compiled by the pdflatex on PATH."""

import io
import os
import re
import shutil
import subprocess
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from pypdf import PageObject, PdfReader, PdfWriter

from grader.errors import GraderError
from grader.sets.settings import Settings
from grader.web.paper import document

SHEETS_IN_A_RUN = 25  # starting TeX takes longer than setting a sheet
_INSTALL = (
    "Install TeX Live, MacTeX or MiKTeX; on Debian or Ubuntu, apt install texlive-latex-recommended texlive-pictures "
    "lmodern. Or leave out --pdf, and upload sheet.tex with any images folder to Overleaf"
)
_NEXT_SHEET = r"\clearpage\typeout{SHEET ENDS BEFORE \thepage.}\setcounter{page}{1}"


def require_tex() -> str:
    if (program := shutil.which("pdflatex")) is None:
        raise GraderError(f"a PDF needs pdflatex, which is not on PATH. {_INSTALL}")
    return program


def compiled(settings: Settings, sheets: Sequence[str], images: Mapping[str, bytes]) -> Iterator[Sequence[PageObject]]:
    """The pages of each body of LaTeX."""
    runs = [sheets[start : start + SHEETS_IN_A_RUN] for start in range(0, len(sheets), SHEETS_IN_A_RUN)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for pdf, lengths in pool.map(partial(_run, settings, images), runs):
            reader, start = PdfReader(io.BytesIO(pdf)), 0
            for length in lengths:
                yield reader.pages[start : start + length]
                start += length


def as_pdf(sheets: Iterable[Sequence[PageObject]]) -> bytes:
    """Each sheet begins on a leaf of its own, also when printed on both sides."""
    writer = PdfWriter()
    for pages in sheets:
        if len(writer.pages) % 2:
            writer.add_blank_page()
        for page in pages:
            writer.add_page(page)
    writer.write(stream := io.BytesIO())
    return stream.getvalue()


def _run(settings: Settings, images: Mapping[str, bytes], sheets: Sequence[str]) -> tuple[bytes, list[int]]:
    """One PDF of all the sheets, and how many pages each has."""
    source = document(settings, "".join(f"{sheet}\n\n{_NEXT_SHEET}\n" for sheet in sheets))
    with TemporaryDirectory() as folder:
        Path(folder, "images").mkdir()
        for name, data in {**images, "sheet.tex": source.encode(errors="replace")}.items():
            Path(folder, name).write_bytes(data)
        command = [require_tex(), "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "sheet.tex"]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace", check=False)
        if done.returncode:
            raise GraderError(_failure(done.stdout))
        lengths = [int(page) - 1 for page in re.findall(r"^SHEET ENDS BEFORE ([0-9]+)\.", done.stdout, re.MULTILINE)]
        return Path(folder, "sheet.pdf").read_bytes(), lengths


def _failure(log: str) -> str:
    if missing := re.search(r"File `(.+?)' not found", log):
        return f"the TeX on PATH lacks {missing[1]}. {_INSTALL}"
    lines = re.findall(r"^(?:!|l\.[0-9]+) (.*)", log, re.MULTILINE)[:2]
    return f"pdflatex failed: {' Near: '.join(lines) or log[-300:]}. The other files are written; see sheet.tex"
