"""Looking rows up in a table, in one pass and in little memory."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from .tables import read_batches

_SURROGATE = re.compile(r"[\ud800-\udfff]")  # from bytes of a command line that are not text


def find_rows(
    path: Path, columns: Sequence[str], keys: Iterable[str]
) -> dict[str, tuple[Any, ...]]:
    """The rows whose first column holds one of these keys.

    A stored id may have odd spaces, which a cell of schedule.csv loses. It is found without them.
    """
    import polars as pl  # it is slow to load, and workers never look anything up

    wanted = [key for key in keys if not _SURROGATE.search(key)]
    stored = pl.col(columns[0])
    tidied = stored.str.replace_all("[\ufeff\u200b]", "").str.replace_all("[\xa0\u202f]", " ")
    plain = tidied.str.strip_chars()
    found: dict[str, tuple[Any, ...]] = {}
    for batch in read_batches(path, columns):
        rows = pl.DataFrame(batch).select(plain.alias("plain key"), pl.all())
        for plain_key, *row in rows.filter(pl.col("plain key").is_in(wanted)).iter_rows():
            found.setdefault(plain_key, tuple(row))
        found |= {row[0]: row for row in rows.filter(stored.is_in(wanted)).select(columns).rows()}
    return found
