"""The ledgers of formats 1 and 2, and the folders that format 1 exported."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from typing import Any

from ....engine.errors import InputError
from ...catalog.files.old_formats import is_format_1
from ...catalog.files.run import Run
from ...store.files import read_json
from .clock import today_in
from .days import PUBLIC, Day
from .plan import Row

_ADDED_IN_FORMAT_2: dict[str, Any] = {
    "published": [],
    "planned": [],
    "pulled": [],
    "unwritten": {},
    "zone": None,
    "began_today": False,
    "pool_size": None,
    "pool_lacks": {},
    "source": None,
    "wins": 0,
}
_ADDED_SINCE: dict[str, Any] = {
    "exported_on": None,
    "losses": None,
    "late": [],
    "pulled_before_recovery": [],
    "renumbered": {},
}


def upgraded_ledger(document: dict[str, Any]) -> dict[str, Any]:
    """With every key of today's calendar.json. Format 1's days are not in it: see below."""
    if document["format"] == 1:
        return _ADDED_IN_FORMAT_2 | _ADDED_SINCE | document
    return _ADDED_SINCE | document


def days_kept_in_the_plan(run: Run, plan: Sequence[Row] | None) -> list[Day] | None:
    """Format 1 had its days only in schedule.csv, so they are taken as they stand there.

    None for a run whose ledger is of a later format, or should be.
    """
    if run.ledger.exists():
        ledger = read_json(run.ledger)
        if ledger["format"] > 1:
            return None
        if plan is not None or ledger["published_through"]:
            _require_all_dates(run, ledger.get("last_date"), plan or ())
    elif plan and not is_format_1(run):
        return None
    return [_day_in(run, row) for row in plan or ()]


def _require_all_dates(run: Run, last: Any, plan: Sequence[Row]) -> None:
    if last and (not plan or plan[-1].date.isoformat() < str(last)):
        raise InputError(
            f"{run.plan}: dates up to {last} were given, and some are gone. Restore the file"
        )


def _day_in(run: Run, row: Row) -> Day:
    if row.layout is None or row.tier is None or row.par is None:
        raise InputError(f"{run.plan}: line {row.line}: a cell is empty")
    return Day(row.date, row.id, row.layout, row.tier, row.par, row.order or PUBLIC)


def upgraded_index(index: dict[str, Any]) -> dict[str, Any]:
    """Format 1 did not mark a rehearsal's index.json, but the "today" of one has not come yet."""
    if index and "next_day_at" not in index:
        with suppress(KeyError, TypeError, ValueError, AttributeError):
            is_ahead = date.fromisoformat(index["today"]) > today_in(index["zone"])
            return index | {"rehearsal": is_ahead}
    return index
