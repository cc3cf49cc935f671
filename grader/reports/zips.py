"""Zip files whose bytes depend only on what they hold."""

import io
from collections.abc import Iterable


def zip_bytes(files: Iterable[tuple[str, bytes]]) -> bytes:
    """Files that start with `#!` are executable."""
    from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

    stream = io.BytesIO()
    with ZipFile(stream, "w") as archive:
        for name, data in files:
            info = ZipInfo(name)
            info.create_system = 3  # Unix, on every machine
            info.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(info, data, ZIP_DEFLATED)
    return stream.getvalue()
