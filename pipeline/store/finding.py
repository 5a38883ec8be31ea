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
    plain = stored.str.replace_all("[\ufeff\u200b]", "").str.replace_all("[\xa0\u202f]", " ")
    exact: dict[str, tuple[Any, ...]] = {}
    loose: dict[str, tuple[Any, ...]] = {}
    for batch in read_batches(path, columns):
        rows = pl.DataFrame(batch)
        for found, key in ((exact, stored), (loose, plain.str.strip_chars())):
            matches = rows.filter(key.is_in(wanted))
            for name, row in zip(matches.select(key).to_series(), matches.rows(), strict=True):
                found.setdefault(name, row)
    return loose | exact
