"""schedule.csv: written for a spreadsheet, and read back from one."""

import csv
import io
import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from pathlib import Path

from ...engine.dealers import is_deal_id
from ...engine.errors import InputError, quoted
from ...engine.formats.text import Line, read_lines
from ...engine.notation import parse_layout
from ...solver.grading.tiers import TIERS
from ..store.files import write_text
from .dates import read_dates

MAX_DAYS = 36_600
SECRET, PUBLIC = "secret", "public"

_COLUMNS = ("date", "id", "layout", "tier", "par", "order")
_MAX_LINES = 4 * MAX_DAYS
_LOOKS_LIKE_DATA = re.compile(
    r"[\W\d]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\d\W]", re.I
)


@dataclass(frozen=True)
class Day:
    date: date
    id: str
    layout: str
    tier: str
    par: int
    order: str  # SECRET if a key chose the deal, else PUBLIC
    notes: tuple[tuple[str, str], ...] = field(default=(), compare=False)  # a user's own columns


def same_cards(layout: str) -> str:
    """Equal for two layouts that differ only in the order of their columns."""
    return "/".join(sorted(layout.split("/")))


def days_left(days: Sequence[Day], today: date) -> int:
    """The scheduled dates from today on, today included."""
    return sum(day.date >= today for day in days)


def _as_text(deal_id: str) -> str:
    """An apostrophe keeps a spreadsheet from taking an id for a formula, a number or a date."""
    return f"'{deal_id}" if _LOOKS_LIKE_DATA.match(deal_id) and not is_deal_id(deal_id) else deal_id


def write_schedule(path: Path, days: Sequence[Day]) -> None:
    extra = list(dict.fromkeys(name for day in days for name, _ in day.notes))
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    # A spreadsheet may split at semicolons too, and so bare a formula in the middle of an id.
    quoting_writer = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_ALL)
    writer.writerow([*_COLUMNS, *extra])
    for day in days:
        row = [day.date, _as_text(day.id), day.layout, day.tier, day.par, day.order]
        row += [dict(day.notes).get(name, "") for name in extra]
        (quoting_writer if ";" in day.id else writer).writerow(row)
    mark = "" if text.getvalue().isascii() else "\ufeff"  # or Excel misreads the letters
    write_text(path, mark + text.getvalue())


def read_schedule(path: Path) -> list[Day]:
    """The days in order of date; none if there is no file. Refuses a gap and any repeat."""
    if not path.exists():
        return []
    try:
        lines = list(itertools.islice(read_lines(path), _MAX_LINES + 1))
        if len(lines) > _MAX_LINES:
            raise InputError(f"over the limit of {MAX_DAYS:,} days")
        records = _records(lines)
        dates = read_dates([Line(number, cells["date"]) for number, cells in records])
        days = [
            (number, _day(when, cells, number))
            for when, (number, cells) in zip(dates, records, strict=True)
        ]
        days.sort(key=lambda pair: pair[1].date)
        _check_sequence(days)
    except (InputError, csv.Error) as error:
        raise InputError(f"{path}: {error}") from None
    return [day for _, day in days]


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
        if any(cells) and cells != written and not cells[0].startswith(("#", "```")):
            padded = itertools.zip_longest(header, cells[: len(header)], fillvalue="")
            records.append((number + reader.line_num, dict(padded)))
    return records


def _day(when: date, cells: dict[str, str], number: int) -> Day:
    tier, order = cells["tier"].lower(), cells["order"].lower()
    par = re.fullmatch(r"([0-9]{1,6})([.,]0+)?", cells["par"])
    try:
        soundness = {
            "id": cells["id"],
            "tier": tier in TIERS,
            "par": par,
            "order": order in (SECRET, PUBLIC),
        }
        for name, is_sound in soundness.items():
            if not is_sound:
                raise InputError(f"{quoted(cells[name])} cannot be a day's {name}")
        layout = parse_layout(cells["layout"]).layout
    except InputError as error:
        raise InputError(f"line {number}: {error}") from None
    assert par
    notes = tuple((name, cell) for name, cell in cells.items() if name and name not in _COLUMNS)
    return Day(when, cells["id"].removeprefix("'"), layout, tier, int(par[1]), order, notes)


def _check_sequence(days: list[tuple[int, Day]]) -> None:
    first_at: dict[str, int] = {}
    for number, day in days:
        marks = {f"date {day.date}": "", f"deal {day.id}": "", same_cards(day.layout): "layout"}
        for mark, name in marks.items():
            if first_at.setdefault(mark, number) != number:
                raise InputError(
                    f"line {number}: {name or mark} is repeated (first at line {first_at[mark]})"
                )
    for (_, before), (number, day) in itertools.pairwise(days):
        if (day.date - before.date).days > 1:
            raise InputError(f"line {number}: {before.date + timedelta(1)} is missing before it")
