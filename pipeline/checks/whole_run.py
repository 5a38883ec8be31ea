"""Checking that every file of a run is sound, and agrees with the others."""

import hashlib

from ...engine.dealers import DealId
from ...engine.errors import InputError
from ...solver.verdict import Verdict
from ..daily.calendar import read_calendar, read_days
from ..messages import progress_bar
from ..report import count_run, statistics_document
from ..store.assemble import read_shard
from ..store.files import read_json
from ..store.run import FROM_FILE, Manifest, Run, shard_spans
from ..store.shards import GRADES_COLUMNS, read_piece
from ..store.tables import VERDICT_COLUMNS, find_rows, read_rows, rows_of
from .findings import Findings
from .rows import differences, layout_problem
from .solutions import check_catalog

_SHARED_COLUMNS = ("id", "layout", "nodes", "moves")
_VERDICTS = [verdict.value for verdict in Verdict]


def check_run(run: Run, findings: Findings) -> None:
    if not (run.shards.exists() or run.catalog.exists()):
        run.read_manifest()  # a folder that is no run at all is bad input, not damage
    manifest = None
    with findings.noting_damage():
        manifest = run.read_manifest()
    if manifest is None:
        return
    if not manifest.finished:
        findings.add(run.manifest, "its screen has not ended: run that command again")
        if not manifest.deals:
            return
    for check in (
        _check_verdicts,
        _check_shards,
        _check_replays,
        _check_wins,
        _check_statistics,
        _check_schedule,
    ):
        with findings.noting_damage():
            check(run, manifest, findings)


def _check_verdicts(run: Run, manifest: Manifest, findings: Findings) -> None:
    digest, number = hashlib.sha256(), 0
    with progress_bar(manifest.deals, "Dealing") as bar:
        for number, (deal_id, layout, verdict) in enumerate(
            read_rows(run.verdicts, VERDICT_COLUMNS[:3]), 1
        ):
            problem = layout_problem(deal_id, layout, findings)
            if verdict not in _VERDICTS:
                problem = f"{verdict} is no verdict"
            if problem:
                findings.add(f"{run.verdicts}: row {number}: {deal_id}", problem)
            digest.update(f"{deal_id}\t{layout}\n".encode())
            bar.update()
    if number != manifest.deals:
        findings.add(run.verdicts, f"it has {number:,} deals, and run.json says {manifest.deals:,}")
    elif manifest.dealer == FROM_FILE and digest.hexdigest() != manifest.deals_sha256:
        findings.add(run.verdicts, "its deals are not those of the file that was screened")


def _check_shards(run: Run, manifest: Manifest, findings: Findings) -> None:
    unreadable = set()
    for index, span in shard_spans(manifest.deals):
        unreadable.add(index)
        with findings.noting_damage():
            ids = read_shard(run, index, span)["id"].to_pylist()
            first = str(DealId(manifest.dealer, manifest.seed, span.start + 1))
            if len(ids) != len(span) or (manifest.dealer != FROM_FILE and ids[0] != first):
                raise InputError(f"{run.shard_path(index)}: it holds other deals than it should")
            unreadable.remove(index)
    for path in sorted(run.grades.glob("*.parquet")):
        with findings.noting_damage():
            read_piece(path, GRADES_COLUMNS)

    if not unreadable:
        stored = (
            row
            for index, span in shard_spans(manifest.deals)
            for row in rows_of(read_shard(run, index, span).select(VERDICT_COLUMNS))
        )
        rows = read_rows(run.verdicts, VERDICT_COLUMNS)
        for problem in differences(rows, stored, VERDICT_COLUMNS, "the shards"):
            findings.add(run.verdicts, problem)


def _check_replays(run: Run, _manifest: Manifest, findings: Findings) -> None:
    # Its layouts are compared with those of the verdicts, which have been dealt again.
    check_catalog(run.catalog, findings, layouts_too=False)


def _check_wins(run: Run, _manifest: Manifest, findings: Findings) -> None:
    verdicts = read_rows(run.verdicts, (*_SHARED_COLUMNS, "verdict"))
    wins = (row[:-1] for row in verdicts if row[-1] == Verdict.WINNABLE)
    catalog = read_rows(run.catalog, _SHARED_COLUMNS)
    for problem in differences(catalog, wins, _SHARED_COLUMNS, "the winnable verdicts"):
        findings.add(run.catalog, problem)


def _check_statistics(run: Run, manifest: Manifest, findings: Findings) -> None:
    stored = read_json(run.stats)
    for name, value in statistics_document(manifest, count_run(run)).items():
        if name not in ("version", "format") and stored.get(name) != value:
            findings.add(run.stats, f"{name} is {stored.get(name)}, and the run gives {value}")


def _check_schedule(run: Run, _manifest: Manifest, findings: Findings) -> None:
    calendar = read_calendar(run)
    days = read_days(run, calendar)
    places = {day.id: (f"{run.schedule}: {day.date}", day.layout) for day in days}
    for pick in calendar.pool:
        if pick.id in places:
            findings.add(places[pick.id][0], f"{pick.id} is in the public pool too")
        places.setdefault(pick.id, (f"{run.calendar}: pool", pick.layout))
    catalog = find_rows(run.catalog, ("id", "layout"), places) if places else {}
    for deal_id, (place, layout) in places.items():
        if deal_id not in catalog:
            findings.add(place, f"{deal_id} is not in the catalog")
        elif catalog[deal_id][1] != layout:
            findings.add(place, f"its layout is not that of {deal_id}")
