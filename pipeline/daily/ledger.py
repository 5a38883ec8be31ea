"""Holding schedule.csv to the ledger, and changing the two files all or nothing."""

import itertools
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta

from ...engine.arguments import PathLike
from ...engine.errors import InputError, at
from ...engine.formats.text import tidy
from ..messages import log
from ..store.files import read_json, replacing, write_bytes
from ..store.run import Run
from ..store.tables import row_count
from .calendar import Calendar, read_calendar, write_calendar
from .clock import When
from .days import PINNED, PUBLIC, Day, same_cards
from .schedule_file import Row, read_schedule, schedule_text


def open_run(folder: PathLike) -> Run:
    """A run, or only the two files of its backup."""
    run = Run(folder)
    if not run.calendar.exists():
        return Run.open(folder)
    if run.manifest.exists():
        run.read_manifest()  # it may be of a newer format
    return run


def open_calendar(run: Run, when: When = When(), recovering: bool = False) -> Calendar:  # noqa: B008
    """The calendar, with the user's edits to days that are not public. Any other is refused."""
    calendar, rows = read_calendar(run), read_schedule(run.schedule)
    calendar.act(when)
    if rows and not run.calendar.exists():
        if not recovering and read_json(run.manifest)["format"] > 1:
            raise InputError(
                f"{run.calendar} is missing, and it says which days are public. Restore it, or "
                "make it again from the exported folder with `schedule --recover DIR`"
            )
        calendar.is_format_1 = True
    with at(run.schedule):
        if not run.schedule.exists() and not calendar.published_through and not calendar.unwritten:
            calendar.days = []  # until a day is public, this is the way to start over
        elif calendar.is_format_1:
            calendar.days = _migrated(calendar, rows)
        elif run.schedule.exists():
            calendar.days = _held(calendar, rows)
        check_repeats(calendar, rows)
    _note_source(run, calendar)
    return calendar


def _note_source(run: Run, calendar: Calendar) -> None:
    with suppress(InputError):  # the run is a backup, or awaits repair
        if (manifest := run.read_manifest()).finished:
            calendar.source, calendar.wins = manifest, row_count(run.catalog)


def _migrated(calendar: Calendar, rows: Sequence[Row]) -> list[Day]:
    """Format 1 kept its days only here, so they are taken as they stand."""
    last = calendar.last_date_of_format_1
    if last and (not rows or rows[-1].date < last):
        raise InputError(f"dates up to {last} were given, and some are gone. Restore the file")
    days = []
    for row in rows:
        if row.layout is None or row.tier is None or row.par is None:
            raise InputError(f"line {row.line}: a cell is empty")
        order = row.order or PUBLIC
        days.append(Day(row.date, row.id, row.layout, row.tier, row.par, order, row.notes))
    _check_gaps(days, rows)
    return days


def _plain(deal_id: str) -> str:
    """Format 1 took ids with odd spaces, which a spreadsheet's cell loses."""
    return tidy(deal_id).strip()


def _held(calendar: Calendar, rows: Sequence[Row]) -> list[Day]:
    notes = {row.date: row.notes for row in rows}
    # After a crash between the two files, the rows that were to change are not a user's edits.
    rows = [row for row in rows if calendar.unwritten.get(row.date) != row.id]
    planned = {_plain(day.id): day for day in calendar.days if not calendar.is_published(day.date)}
    days = {
        day.date: day
        for day in calendar.days
        if day.date <= calendar.last_fixed or day.date in calendar.unwritten
    }
    for row in rows:
        before, moved = calendar.on(row.date), planned.get(row.id)
        if calendar.is_published(row.date):
            _hold_to_ledger(row, before)
        elif moved and row.layout in (None, moved.layout) and _may_move(moved, row, calendar):
            days[row.date] = replace(moved, date=row.date)
        else:
            is_left_over = before and row.layout == before.layout
            layout = "" if is_left_over else row.layout or ""
            days[row.date] = Day(row.date, row.id, layout, "", 0, PINNED)
    held = [replace(days[when], notes=notes.get(when, ())) for when in sorted(days)]
    _check_gaps(held, rows)
    if calendar.days and (not held or held[-1].date < calendar.days[-1].date):
        raise InputError(
            f"dates up to {calendar.days[-1].date} were given, and some are gone. Restore the "
            "rows, or delete the file to have it written again"
        )
    return held


def _may_move(day: Day, row: Row, calendar: Calendar) -> bool:
    return day.date == row.date or day.id not in calendar.banned


def _hold_to_ledger(row: Row, day: Day | None) -> None:
    if day is None:
        raise InputError(f"line {row.line}: {row.date} is before the first published day")
    written = {"id": _plain(day.id), "layout": day.layout, "tier": day.tier, "par": day.par}
    for name, value in written.items():
        if getattr(row, name) not in (None, value):
            raise InputError(
                f"line {row.line}: {row.date} is public, so its {name} stays {value}. Put the row "
                "back or delete it. In an emergency, `schedule --pull` changes such a day"
            )


def _check_gaps(days: Sequence[Day], rows: Sequence[Row]) -> None:
    for before, day in itertools.pairwise(days):
        if (day.date - before.date).days > 1:
            line = next((f"line {row.line}: " for row in rows if row.date == day.date), "")
            raise InputError(f"{line}{before.date + timedelta(1)} is missing before {day.date}")


def check_repeats(calendar: Calendar, rows: Sequence[Row] = ()) -> None:
    lines = {row.date: f"line {row.line}: " for row in rows}
    first_on: dict[str, str] = {}
    for deal in calendar.pulled:
        first_on[_plain(deal.id)] = first_on[same_cards(deal.layout)] = deal.date
    for day in calendar.days:
        for mark in filter(None, (_plain(day.id), same_cards(day.layout))):
            # A published day has to stand, even one that an earlier release gave twice.
            if mark in first_on and not calendar.is_published(day.date):
                raise InputError(
                    f"{lines.get(day.date, '')}deal {day.id} on {day.date} is repeated "
                    f"(first on {first_on[mark]})"
                )
            first_on[mark] = day.date.isoformat()


def commit(run: Run, calendar: Calendar) -> None:
    """Store a calendar, and bring schedule.csv into line. Call it with the calendar's lock held.

    The change is made when calendar.json is replaced. That file names the rows still to be
    written, so a crash before they are loses nothing.
    """
    rows = {row.date: row for row in read_schedule(run.schedule)}
    stored = read_calendar(run)
    shown = [
        replace(day, notes=rows[day.date].notes) if day.date in rows else day
        for day in calendar.days
        if day.date in rows or not rows or day.date > calendar.last_fixed
        or day != stored.on(day.date) or day.date in stored.unwritten
    ]  # fmt: skip
    cells = {day.date: (_plain(day.id), day.layout, day.tier, day.par, day.order) for day in shown}
    calendar.unwritten = {
        when: rows[when].id if when in rows else None
        for when in sorted({*cells, *rows})
        if when not in rows or rows[when][2:7] != cells.get(when)
    }
    if not calendar.unwritten:
        write_calendar(run, calendar)
        return
    _say_what_is_undone(run, stored, rows)
    before = run.calendar.read_bytes() if run.calendar.exists() else None
    try:
        with replacing(run.schedule) as stream:
            stream.write(schedule_text(shown).encode())
            stream.flush()
            write_calendar(run, calendar)
    except InputError:
        with suppress(InputError, OSError):
            run.calendar.unlink() if before is None else write_bytes(run.calendar, before)
        raise
    calendar.unwritten = {}
    with suppress(InputError):
        write_calendar(run, calendar)


def _say_what_is_undone(run: Run, stored: Calendar, rows: dict[date, Row]) -> None:
    if stored.published_through and not run.schedule.exists():
        log.warning(
            "%s was missing, and is written again. --replan makes a new plan.", run.schedule
        )
    for day in stored.days:
        row = None if day.date in stored.unwritten else rows.get(day.date)
        if (
            row
            and row.id == day.id
            and (row.tier or day.tier, row.par or day.par) != (day.tier, day.par)
        ):
            log.warning(
                "%s: %s is %s with par %d, whatever its row said.",
                day.date,
                day.id,
                day.tier,
                day.par,
            )
