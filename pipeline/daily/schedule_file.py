"""schedule.csv: written for a spreadsheet, and read back from one."""

import csv
import itertools
import re
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

from ...engine.errors import InputError, at, quoted
from ...engine.formats.text import Line, read_lines
from ...engine.notation import parse_layout
from ...solver.grading.tiers import TIERS
from ..store.spreadsheets import csv_text
from .dates import read_dates
from .days import MAX_DAYS, ORDERS, Day

_COLUMNS = ("date", "id", "layout", "tier", "par", "order")
_MAX_LINES = 4 * MAX_DAYS


class Row(NamedTuple):
    """A line of the file. A cell that was left blank is None."""

    line: int
    date: date
    id: str
    layout: str | None
    tier: str | None
    par: int | None
    order: str | None
    notes: tuple[tuple[str, str], ...]


def schedule_text(days: Sequence[Day]) -> str:
    extra = list(dict.fromkeys(name for day in days for name, _ in day.notes))
    rows = (
        [day.date, day.id, day.layout, day.tier, day.par, day.order]
        + [dict(day.notes).get(name, "") for name in extra]
        for day in days
    )
    text = "".join(csv_text([*_COLUMNS, *extra], rows))
    return text if text.isascii() else f"\ufeff{text}"  # or Excel misreads the letters


def read_schedule(path: Path) -> list[Row]:
    """The rows in order of date; none if there is no file."""
    if not path.exists():
        return []
    try:
        lines = list(itertools.islice(read_lines(path), _MAX_LINES + 1))
        if len(lines) > _MAX_LINES:
            raise InputError(f"over the limit of {MAX_DAYS:,} days")
        records = _records(lines)
        dates = read_dates([Line(number, cells["date"]) for number, cells in records])
        rows: dict[date, Row] = {}
        for when, (number, cells) in zip(dates, records, strict=True):
            with at(f"line {number}"):
                if when in rows:
                    raise InputError(f"date {when} is repeated (first at line {rows[when].line})")
                rows[when] = _row(when, cells, number)
    except (InputError, csv.Error) as error:
        raise InputError(f"{path}: {error}") from None
    return [rows[when] for when in sorted(rows)]


def _records(lines: list[Line]) -> list[tuple[int, dict[str, str]]]:
    for (number, text), delimiter in itertools.product(lines, ",;\t|"):
        written = [name.strip() for name in next(csv.reader([text], delimiter=delimiter), [])]
        header = [name.lower() if name.lower() in _COLUMNS else name for name in written]
        if {"date", "id"} <= set(header):
            if missing := [name for name in _COLUMNS if name not in header]:
                raise InputError(f"line {number}: the column {missing[0]} is missing")
            break
    else:
        raise InputError(f"no line names the columns: {', '.join(_COLUMNS)}")
    body = (line.text + "\n" for line in lines[number:])
    reader = csv.reader(body, delimiter=delimiter, skipinitialspace=True)
    records = []
    for row in reader:
        cells = [cell.strip() for cell in row]
        if not any(cells) or cells == written:
            continue
        named = dict(itertools.zip_longest(header, cells[: len(header)], fillvalue=""))
        # A user's own first column may say "#1 promo", and its row is still a day.
        is_a_day = header[0] not in ("date", "layout") and named["date"] and named["id"]
        if is_a_day or not cells[0].startswith(("#", "```")):
            records.append((number + reader.line_num, named))
    return records


def _row(when: date, cells: dict[str, str], number: int) -> Row:
    tier, order = cells["tier"].lower(), cells["order"].lower()
    par = re.fullmatch(r"([0-9]{1,6})([.,]0+)?", cells["par"])
    soundness = {
        "id": cells["id"],
        "tier": tier in ("", *TIERS),
        "par": par or not cells["par"],
        "order": order in ("", *ORDERS),
    }
    for name, is_sound in soundness.items():
        if not is_sound:
            raise InputError(f"{quoted(cells[name])} cannot be a day's {name}")
    return Row(
        number,
        when,
        cells["id"].removeprefix("'"),
        parse_layout(cells["layout"]).layout if cells["layout"] else None,
        tier or None,
        int(par[1]) if par else None,
        order or None,
        tuple((name, cell) for name, cell in cells.items() if name and name not in _COLUMNS),
    )
