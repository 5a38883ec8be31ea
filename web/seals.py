"""A file that keeps its address ends with a checksum. By that we know that nobody has edited it."""

import hashlib
from pathlib import Path

_BINARY = (".wasm", ".png")


def as_written(path: Path, content: bytes) -> bytes:
    """Git may have changed its line endings."""
    return content if path.suffix in _BINARY else content.replace(b"\r\n", b"\n")


def _seal(path: Path, content: bytes) -> bytes:
    mark = f"Written by bakers-dozen export: {hashlib.sha256(content).hexdigest()[:16]}"
    return (f"<!-- {mark} -->\n" if path.suffix == ".html" else f"/* {mark} */\n").encode()


def sealed(path: Path, content: bytes) -> bytes:
    return content + _seal(path, content)


def is_sealed(path: Path, content: bytes) -> bool:
    content, length = as_written(path, content), len(_seal(path, b""))
    return content[-length:] == _seal(path, content[:-length])
