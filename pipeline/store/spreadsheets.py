"""Writing CSV in which a user's ids stay text."""

import csv
import io
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ...engine.dealers import is_deal_id

_LOOKS_LIKE_DATA = re.compile(
    r"[\W\d]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\d\W]", re.I
)


def _as_text(deal_id: str) -> str:
    """An apostrophe keeps a spreadsheet from taking an id for a formula, a number or a date."""
    return f"'{deal_id}" if _LOOKS_LIKE_DATA.match(deal_id) and not is_deal_id(deal_id) else deal_id


def csv_text(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> Iterator[str]:
    """Line by line."""
    place = header.index("id") if "id" in header else None
    for row in map(list, itertools.chain([header], rows)):
        line = io.StringIO()
        quoting: Any = csv.QUOTE_MINIMAL
        if place is not None and isinstance(row[place], str):
            row[place] = _as_text(row[place])
            # A spreadsheet may split at semicolons too, and so bare a formula inside an id.
            quoting = csv.QUOTE_ALL if ";" in row[place] else quoting
        csv.writer(line, lineterminator="\n", quoting=quoting).writerow(row)
        yield line.getvalue()
