"""Build the files that students and platforms hand over."""

import io
import json
import tarfile
import zipfile
from pathlib import Path


def sheet(students, **answers):
    return json.dumps({"students": students, "answers": {"replies": answers}}, ensure_ascii=False).encode()


def zipped(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return stream.getvalue()


def tarred(files):
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w:gz") as archive:
        for name, data in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(data)
            archive.addfile(info, io.BytesIO(data))
    return stream.getvalue()


def pdf(*pages):
    """Sizes in points: A4 is 595 by 842, Letter 612 by 792."""
    from pypdf import PdfWriter

    writer, stream = PdfWriter(), io.BytesIO()
    for width, height in pages or [(595, 842)]:
        writer.add_blank_page(width, height)
    writer.write(stream)
    return stream.getvalue()


def workbook(rows, formats=None):
    from openpyxl import Workbook

    book, stream = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for cell, number_format in (formats or {}).items():
        book.active[cell].number_format = number_format
    book.save(stream)
    return stream.getvalue()


def write(root: Path, files) -> Path:
    for name, data in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return root
