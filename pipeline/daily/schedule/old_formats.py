"""Put the ledgers of formats 1 and 2 into today's form."""

from collections.abc import Sequence
from typing import Any

from ....engine.errors import InputError
from ...catalog.files.old_formats import is_format_1
from ...store.files import read_json
from .days import PUBLIC, Day
from .plan import Row
from .run import ScheduledRun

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


def upgraded_ledger(document: dict[str, Any]) -> dict[str, Any]:
    """Return the document with the keys that format 2 added. Format 1's days are in its plan."""
    return _ADDED_IN_FORMAT_2 | document if document["format"] == 1 else document


def days_kept_in_the_plan(run: ScheduledRun, plan: Sequence[Row] | None) -> list[Day] | None:
    """Return the days of format 1, which had them only in schedule.csv, as they stand there.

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


def _require_all_dates(run: ScheduledRun, last: Any, plan: Sequence[Row]) -> None:
    if last and (not plan or plan[-1].date.isoformat() < str(last)):
        raise InputError(
            f"{run.plan}: dates up to {last} were given, and some are gone. Restore the file"
        )


def _day_in(run: ScheduledRun, row: Row) -> Day:
    if row.layout is None or row.tier is None or row.par is None:
        raise InputError(f"{run.plan}: line {row.line}: a cell is empty")
    return Day(row.date, row.id, row.layout, row.tier, row.par, row.order or PUBLIC)
