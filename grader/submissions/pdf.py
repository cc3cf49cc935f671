"""The page sizes of a PDF."""

import io

from grader import limits
from grader.errors import Unreadable

Millimetres = tuple[int, int]

_MILLIMETRES_PER_POINT = 25.4 / 72
_TRAILER_BYTES = 1024


def page_sizes(data: bytes) -> tuple[Millimetres, ...]:
    """The short and the long side of each page."""
    import logging

    from pypdf import PdfReader

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    end = data.rfind(b"startxref") + _TRAILER_BYTES  # pypdf would search back for it, a line at a time
    try:
        pages = PdfReader(io.BytesIO(data[:end])).pages
        if len(pages) <= limits.PDF_PAGES:
            return tuple(_sides(page.mediabox.width, page.mediabox.height, page.user_unit) for page in pages)
    except Exception as error:  # pypdf raises nearly anything on a damaged file
        raise Unreadable("it is damaged, locked or not a PDF") from error
    raise Unreadable(f"it has over {limits.PDF_PAGES:,} pages")


def _sides(width: float, height: float, unit: float) -> Millimetres:
    short, long = sorted(round(abs(side) * unit * _MILLIMETRES_PER_POINT) for side in (width, height))
    return short, long
