"""Reading a column of dates back, however a spreadsheet has respelled them."""

import re
from collections.abc import Sequence
from datetime import date, datetime, timedelta

from ...engine.errors import InputError, quoted
from ...engine.formats.text import Line

_ORDERS = ("%Y %m %d", "%Y%m%d", "%d %m %Y", "%m %d %Y", "%d %m %y", "%m %d %y", "%y %m %d")
_NAMED_MONTHS = [
    order.replace("%m", month) for order in _ORDERS[2:6] + _ORDERS[:1] for month in ("%b", "%B")
]
_SERIAL = "serial"
_SERIAL_DAY_ZERO = date(1899, 12, 30)
_MIDNIGHT = re.compile(r"[ T](0?0:00(:00(\.0+)?)?(Z|\+00:00)?|12:00(:00)? ?AM)$", re.IGNORECASE)
_NOISE = re.compile(
    r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(st|nd|rd|th)\b|[-/.,年月日']", re.I
)


def _readings(text: str) -> dict[str, date]:
    """Every date that a text can mean, by spelling."""
    if re.fullmatch(r"\d{5}(\.0+)?", text, re.ASCII):
        return {_SERIAL: _SERIAL_DAY_ZERO + timedelta(int(text[:5]))}
    bare = " ".join(_NOISE.sub(" ", _MIDNIGHT.sub("", text)).lower().split()).replace(
        "sept ", "sep "
    )
    found = {}
    for spelling in (*_ORDERS, *_NAMED_MONTHS):
        try:
            found[spelling.replace("%B", "%b")] = datetime.strptime(bare, spelling).date()
        except ValueError:
            continue
    return found


def possible_dates(text: str) -> set[date]:
    """All that one cell can mean, where no other row can settle it."""
    try:
        return {datetime.fromisoformat(text).date()}
    except ValueError:
        return set(_readings(text).values())


def read_dates(cells: Sequence[Line]) -> list[date]:
    """A schedule has no gap, which often leaves only one way to read 01/02/2027 and its rows."""
    try:
        return [date.fromisoformat(cell.text) for cell in cells]
    except ValueError:
        pass
    readings = [_readings(cell.text) for cell in cells]
    for cell, found in zip(cells, readings, strict=True):
        if not found:
            raise InputError(
                f"line {cell.number}: {quoted(cell.text)} is not a date: write YYYY-MM-DD"
            )

    # A cell that can mean only one date keeps it. The others must share one spelling.
    doubtful = [found for found in readings if len(set(found.values())) > 1]
    spellings = [
        each for each in _ORDERS + tuple(_NAMED_MONTHS) if all(each in f for f in doubtful)
    ]
    columns = {
        tuple(found.get(spelling) or next(iter(found.values())) for found in readings)
        for spelling in spellings
    }
    gapless = {column for column in columns if (max(column) - min(column)).days < len(set(column))}
    if len(gapless or columns) == 1:
        return list((gapless or columns).pop())
    cell = cells[readings.index(doubtful[0])]
    first, second, *_ = sorted(set(doubtful[0].values()), reverse=True)
    raise InputError(
        f"line {cell.number}: the date {quoted(cell.text)} is ambiguous: it may be {second} or "
        f"{first}. Write the dates as YYYY-MM-DD"
    )
