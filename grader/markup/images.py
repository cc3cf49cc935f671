"""The images that a set's texts show: files in its folder, or `data:` addresses."""

import io
import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote
from urllib.request import urlopen

from grader import limits
from grader.errors import GraderError
from grader.prose import quoted, suggestion
from grader.text import decode

FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
LONGEST_SIDE = 1_600  # pixels: enough to print, and every feedback page holds a copy
SVG_WIDTH = 520  # of one that states none
_PIXELS = {"px": 1, "pt": 96 / 72, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_OUTSIDE_REFERENCE = re.compile(r"""<(?:\w+:)?(?:image|feImage|use)\b[^>]*\bhref\s*=\s*["'](?!#|data:)|<!ENTITY""")


class BadImage(GraderError):
    """An image that cannot be shown."""


class Image(NamedTuple):
    address: str  # a `data:` one, for pages
    width: int  # in pixels of the page
    file_name: str  # of the copy for LaTeX
    file: bytes


class Images:
    """Each is read once. `find` raises BadImage."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.find = cache(self._find)

    def _find(self, source: str) -> Image:
        data = _embedded(source) if source.lower().startswith("data:") else self._file(source)
        if len(data) > limits.IMAGE_BYTES:
            raise BadImage(f"it is past the limit of {limits.IMAGE_BYTES // limits.MIB} MiB")
        try:
            return _drawing(data) if data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<") else _picture(data)
        except (OSError, ValueError, SyntaxError) as error:
            raise BadImage("it is not a whole PNG, JPEG, GIF, WebP or SVG; export it as one of these") from error

    def _file(self, source: str) -> bytes:
        if re.match(r"(?i)\w\w+:|//", source):
            raise BadImage("the sheet works offline; save the image in the set's folder, and give its name")
        name = unquote(source).replace("\\", "/").replace("\0", "")
        path = (self.folder / name).resolve()
        if not path.is_relative_to(self.folder):
            raise BadImage("it lies outside the set's folder; copy it there")
        if not path.is_file():
            files = [
                each.relative_to(self.folder).as_posix() for glob in ("*", "*/*") for each in self.folder.glob(glob)
            ]
            raise BadImage(f"the set's folder has no file {quoted(name)}{suggestion(name, files)}")
        with path.open("rb") as stream:
            return stream.read(limits.IMAGE_BYTES + 1)


def _embedded(address: str) -> bytes:
    try:
        with urlopen(address) as content:
            data: bytes = content.read()
            return data
    except ValueError as error:
        raise BadImage("its data is cut off or damaged") from error


def _picture(data: bytes) -> Image:
    """Saved anew: upright, no larger than it need be, and without where and when a photo was taken."""
    from PIL import Image as Pillow
    from PIL import ImageOps

    try:
        opened = Pillow.open(io.BytesIO(data), formats=FORMATS)
    except Pillow.DecompressionBombError as error:
        raise _too_many_pixels() from error
    if opened.width * opened.height > limits.IMAGE_PIXELS:
        raise _too_many_pixels()
    format = "jpeg" if opened.format in ("JPEG", "MPO") else "png"
    picture = ImageOps.exif_transpose(opened).convert("RGBA" if opened.has_transparency_data else "RGB")
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    picture.info.clear()
    picture.save(saved := io.BytesIO(), format, quality=90)
    return _image(format, saved.getvalue(), picture.width, format, saved.getvalue())


def _drawing(data: bytes) -> Image:
    from resvg_py import svg_to_bytes

    svg = decode(data)
    if _OUTSIDE_REFERENCE.search(svg):
        raise BadImage("the SVG links to other files; embed them in it, or export it as PNG")
    if "http://www.w3.org/2000/svg" not in svg:
        raise BadImage('a browser shows an SVG only if it begins <svg xmlns="http://www.w3.org/2000/svg"')
    png = svg_to_bytes(svg, width=LONGEST_SIDE, height=LONGEST_SIDE, dpi=96)
    stated = re.search(r"""<svg\b[^>]*?\swidth=["']([0-9.]+)(px|pt|mm|cm|in)?["']""", svg)
    width = float(stated[1]) * _PIXELS[stated[2] or "px"] if stated else SVG_WIDTH
    return _image("svg+xml", data, round(width), "png", bytes(png))


def _image(kind: str, data: bytes, width: int, suffix: str, file: bytes) -> Image:
    name = f"images/{sha256(data).hexdigest()[:12]}.{suffix}"
    return Image(f"data:image/{kind};base64,{b64encode(data).decode()}", width, name, file)


def _too_many_pixels() -> BadImage:
    return BadImage(f"it is past the limit of {limits.IMAGE_PIXELS:,} pixels")
