"""Open the ledger and the plan, and change the two files all or nothing."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from pathlib import Path

from ....engine.errors import InputError
from ....engine.messages import log
from ....reports.schedule_panel import ScheduleStatus, with_schedule_panel
from ...store.files import if_sound, read_json, replacing, write_bytes
from ...store.ownership import content_of
from ...store.parquet import row_count
from . import clock
from .clock import NOW, When
from .days import NOTHING_PUBLIC, Day, Public, days_left
from .ledger import Ledger
from .ledger_file import read_ledger, recovery_advice, sound_or_new_ledger, write_ledger
from .old_formats import days_kept_in_the_plan
from .plan import BadPlan, Row, plain_cell, plan_bytes, read_plan, sound_rows
from .reconcile import UnknownToLedger, reconcile, require_no_gap
from .recovery import recovered, refuse_another_feed
from .run import ScheduledRun


def open_ledger(run: ScheduledRun, when: When = NOW, public: Public = NOTHING_PUBLIC) -> Ledger:
    """Return the ledger, reconciled with the plan and with what a folder has made public."""
    ledger = read_ledger(run)
    ledger.act(when)
    _settle_rules(run, ledger, public)
    try:
        ledger = _reconciled(run, ledger, public)
    except BadPlan as error:
        raise InputError(f"{error}. {_advice_on_the_plan(run)}") from None
    ledger.forget_early_lateness()
    _note_source(run, ledger)
    return ledger


def _settle_rules(run: ScheduledRun, ledger: Ledger, public: Public) -> None:
    """Give a new ledger the rules of its run, or else of its folder. Refuse any that disagree."""
    manifest = if_sound(run.read_manifest)
    if not ledger.deals and (manifest or public.folder):
        ledger.rules = (manifest or public).rules.of_play
    if manifest and manifest.rules.of_play != ledger.rules:
        raise InputError(
            f"{run.ledger} is a schedule of {ledger.rules}, and the run is of {manifest.rules}: "
            f"move it and {run.plan.name} back to their own run"
        )
    if public.folder and public.rules != ledger.rules:
        raise InputError(
            f"{public.folder} has published {public.rules}, and this run is of {ledger.rules}: "
            "use another folder"
        )


def _reconciled(run: ScheduledRun, ledger: Ledger, public: Public) -> Ledger:
    plan = read_plan(run.plan) if run.plan.exists() else None
    old_days = None if ledger.days else days_kept_in_the_plan(run, plan)
    if plan and old_days is None and not run.ledger.exists():
        raise InputError(
            f"{run.ledger} is missing, and it says which days are public. {recovery_advice(run)}"
        )
    try:
        if old_days:
            require_no_gap(old_days, plan or ())
            ledger.days = old_days
        return reconcile(ledger, plan, ledger.last_begun, public)
    except BadPlan as error:
        raise BadPlan(f"{run.plan}: {error}") from None
    except UnknownToLedger:
        refuse_another_feed(ledger, public)
        raise


def _advice_on_the_plan(run: ScheduledRun) -> str:
    stored = read_ledger(run)
    if stored.published_days:
        return "Mend the file, or move it away to have it written again from the ledger"
    if stored.days:
        return "Mend the file, or move it away to start the schedule afresh"
    return "Mend the file"


def open_recovered(run: ScheduledRun, when: When, public: Public) -> Ledger:
    """Return a ledger that holds all that is public. Either file may be lost or damaged."""
    ledger = sound_or_new_ledger(run, when)
    _settle_rules(run, ledger, public)
    plan = sound_rows(run.plan)
    if ledger.published_through and not ledger.days:
        with suppress(InputError):
            ledger.days = days_kept_in_the_plan(run, plan) or []
    moment = clock.now().isoformat(timespec="seconds")
    ledger = recovered(ledger, plan, public, moment)
    _note_source(run, ledger)
    return ledger


def _note_source(run: ScheduledRun, ledger: Ledger) -> None:
    with suppress(InputError):  # the run is a backup, or awaits repair
        if (manifest := run.read_manifest()).finished:
            ledger.source, ledger.wins = manifest, row_count(run.catalog)
            ledger.losses = None
            losses = read_json(run.stats).get("unwinnable")
            if type(losses) is int:
                ledger.losses = losses


def commit(run: ScheduledRun, ledger: Ledger, is_recovery: bool = False) -> None:
    """Store a ledger, and bring schedule.csv into line. Call it with the ledger's lock held.

    The change is made when calendar.json is replaced. That file names the rows still to be
    written, so a crash before they are loses nothing.
    """
    plan = _plan_to_replace(run) if is_recovery else read_plan(run.plan)
    rows = {row.date: row for row in plan}
    stored = if_sound(lambda: read_ledger(run))
    if stored is None:
        _keep_a_copy(run, run.ledger)
        stored = Ledger()
    listed = _days_to_list(ledger, stored, rows)
    ledger.unwritten = _rows_to_change(listed, rows)
    if ledger.unwritten or (is_recovery and listed):
        _say_what_is_undone(run, stored, rows)
        _write_both(run, ledger, plan_bytes(run.plan, listed))
        ledger.unwritten = {}
        with suppress(InputError):  # the change is made, and the next command tidies up
            write_ledger(run, ledger)
    else:
        write_ledger(run, ledger)
    _renew_report(run, ledger)


def _plan_to_replace(run: ScheduledRun) -> list[Row]:
    """Return the plan's sound rows, and keep a copy of it if it has any others."""
    rows = sound_rows(run.plan)
    if rows != if_sound(lambda: read_plan(run.plan)):
        _keep_a_copy(run, run.plan)
    return rows


def _keep_a_copy(run: ScheduledRun, damaged: Path) -> None:
    """Copy a damaged file that `--recover` is about to replace."""
    try:
        content = damaged.read_bytes()
    except OSError as error:
        raise InputError(f"{damaged}: cannot be read: {error.strerror}") from None
    checksum = hashlib.sha256(content).hexdigest()[:8]
    copy = run.folder / f"{damaged.stem}.damaged-{checksum}{damaged.suffix}"
    write_bytes(copy, content)
    log.warning("%s was damaged. A copy of it is kept as %s.", damaged, copy.name)


def status_of(ledger: Ledger) -> ScheduleStatus | None:
    """Return what report.html says of the schedule, or None if there is none."""
    if not ledger.days:
        return None
    first, last, today = ledger.days[0].date, ledger.days[-1].date, ledger.real_today
    return ScheduleStatus(first, last, today, ledger.zone or "UTC", days_left(ledger.days, today))


def _renew_report(run: ScheduledRun, ledger: Ledger) -> None:
    if page := content_of(run.report):
        try:
            write_bytes(run.report, with_schedule_panel(page, status_of(ledger)))
        except InputError as error:
            log.warning("The report does not show this change: %s", error)


def _days_to_list(ledger: Ledger, stored: Ledger, rows: dict[date, Row]) -> list[Day]:
    """Return the days that schedule.csv should have. A deleted past row stays deleted."""
    last_fixed = ledger.last_fixed
    listed = []
    for day in ledger.days:
        if day.date in rows:
            notes = rows[day.date].notes
            listed.append(day if day.notes == notes else replace(day, notes=notes))
            continue
        is_unchanged = day == stored.on(day.date) and day.date not in stored.unwritten
        was_tidied_away = bool(rows) and day.date <= last_fixed and is_unchanged
        if not was_tidied_away:
            listed.append(day)
    return listed


def _rows_to_change(listed: Sequence[Day], rows: dict[date, Row]) -> dict[date, str | None]:
    """Return the dates whose rows must change, each with its id now, or None for a new row."""
    days = {day.date: day for day in listed}
    changes: dict[date, str | None] = {}
    for when in sorted(days.keys() | rows.keys()):
        if when not in rows:
            changes[when] = None
        elif when not in days or not _says_the_same(rows[when], days[when]):
            changes[when] = rows[when].id
    return changes


def _says_the_same(row: Row, day: Day) -> bool:
    written = (row.id, row.layout, row.tier, row.par, row.order)
    return written == (plain_cell(day.id), day.layout, day.tier, day.par, day.order)


def _write_both(run: ScheduledRun, ledger: Ledger, plan: bytes) -> None:
    """Write both files. The plan is on the disk, under another name, before the ledger changes."""
    before = run.ledger.read_bytes() if run.ledger.exists() else None
    try:
        with replacing(run.plan) as stream:
            stream.write(plan)
            stream.flush()
            write_ledger(run, ledger)
    except InputError:
        with suppress(InputError, OSError):
            if before is None:
                run.ledger.resolve().unlink()
            else:
                write_bytes(run.ledger, before)
        raise


def _say_what_is_undone(run: ScheduledRun, stored: Ledger, rows: dict[date, Row]) -> None:
    if stored.published_through and not run.plan.exists():
        log.warning("%s was missing, and is written again.", run.plan)
    for day in stored.days:
        row = rows.get(day.date)
        if row is None or row.id != day.id or day.date in stored.unwritten:
            continue
        if row.tier not in (None, day.tier) or row.par not in (None, day.par):
            message = "%s: %s is %s with par %d, whatever its row said."
            log.warning(message, day.date, day.id, day.tier, day.par)
