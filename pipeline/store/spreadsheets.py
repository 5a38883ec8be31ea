"""Write CSV in which users' ids and names stay text."""

import csv
import io
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

_LOOKS_LIKE_DATA = re.compile(
    r"[\W\d]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\d\W]", re.I
)


def _as_text(cell: str) -> str:
    """Add an apostrophe if a spreadsheet would take the text for a formula, a number or a date."""
    return f"'{cell}" if _LOOKS_LIKE_DATA.match(cell) else cell


def csv_text(
    header: Sequence[str], rows: Iterable[Sequence[Any]], text_columns: Sequence[str] = ("id",)
) -> Iterator[str]:
    """Yield the lines of a table, the header first."""
    places = [header.index(name) for name in text_columns if name in header]
    for row in map(list, itertools.chain([header], rows)):
        quoting: Any = csv.QUOTE_MINIMAL
        for place in places:
            if isinstance(row[place], str):
                row[place] = _as_text(row[place])
                # A spreadsheet may split at these too, and so bare a formula inside a cell.
                if ";" in row[place] or "\t" in row[place]:
                    quoting = csv.QUOTE_ALL
        line = io.StringIO()
        csv.writer(line, lineterminator="\n", quoting=quoting).writerow(row)
        yield line.getvalue()
