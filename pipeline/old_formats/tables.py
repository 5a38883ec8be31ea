"""The Parquet files of formats 1 and 2."""

from typing import Any

from ..columns import packed
from ..store.tables import Table, parts_of

_REVISION_OF_FORMAT_1 = 1


def upgraded_piece(table: Table, version: str | None) -> dict[str, Any]:
    """A shard, a file of grades or a census, by today's columns. One value stands for all rows."""
    parts = parts_of(table)
    if version == "1":
        parts.setdefault("proof", None)
        parts.setdefault("revision", _REVISION_OF_FORMAT_1)
        if "solution" in parts:
            parts["line"] = packed(parts["solution"])
    if version in ("1", "2"):
        parts.setdefault("difficulty", None)
        parts.setdefault("grader", None)
    return parts
