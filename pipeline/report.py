"""Counting a run's tables into stats.json and report.html."""

from typing import Any

from ..engine.arguments import PathLike
from ..engine.errors import InputError
from ..engine.version import VERSION
from ..reports.statistics import Summary
from ..reports.tally import Tally
from .daily.days import days_left
from .daily.ledger import open_calendar
from .messages import log
from .store.files import WRITTEN_FORMAT, write_json, write_text
from .store.run import Manifest, Run, Screening
from .store.tables import VERDICT_COLUMNS, column_names, read_batches


def report(run: PathLike) -> Summary:
    """Count a run afresh, and write its report.html."""
    stored = Run.open(run)
    return write_report(stored, stored.read_manifest(), count_run(stored))


def count_run(run: Run) -> Tally:
    tally = Tally()
    for batch in read_batches(run.verdicts, VERDICT_COLUMNS):
        tally.add_verdicts(batch)
    if not tally.verdicts.total():
        raise InputError(f"{run.verdicts}: it holds no deals")
    count_grades(run, tally)
    return tally


def count_grades(run: Run, tally: Tally) -> None:
    if "tier" in column_names(run.catalog):
        for batch in read_batches(run.catalog, ("par", "difficulty", "tier")):
            tally.add_grades(batch)


def statistics_document(manifest: Manifest, tally: Tally) -> dict[str, Any]:
    """What stats.json holds. It has no date or timing, so that equal runs give equal files."""
    return {
        "format": WRITTEN_FORMAT,
        **tally.summary().as_json(),
        "dealer": manifest.dealer,
        "seed": manifest.seed,
        "deals_sha256": manifest.deals_sha256,
        "node_limit": manifest.node_limit,
        "version": VERSION,
    }


def write_statistics(run: Screening, manifest: Manifest, tally: Tally) -> None:
    write_json(run.stats, statistics_document(manifest, tally))


def write_report(run: Run, manifest: Manifest, tally: Tally) -> Summary:
    from ..reports.page import ScheduleStatus, render_report

    status = None
    try:
        calendar = open_calendar(run)
        if days := calendar.days:
            today, zone = calendar.today, calendar.zone or "UTC"
            status = ScheduleStatus(
                days[0].date, days[-1].date, today, zone, days_left(days, today)
            )
    except InputError as error:
        log.warning("The report leaves out the schedule: %s", error)
    write_text(run.report, render_report(tally, manifest.source, manifest.node_limit, status))
    return tally.summary()
