"""Bytes to text, however an editor saved them."""

from charset_normalizer import from_bytes

from grader.errors import Unreadable


def decode(data: bytes) -> str:
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"], threshold=1.0).best()
    if match is None:
        raise Unreadable("this is not a text file; save it as plain text (UTF-8)")
    return str(match)
