"""Checking that every file of a run is sound, and agrees with the others."""

import hashlib
import itertools
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...engine.dealers import DealId
from ...engine.errors import InputError
from ...reports.tally import Tally
from ...solver.verdict import Verdict
from ..columns import is_true
from ..messages import progress_bar
from ..report import count_run, statistics_document
from ..store.assemble import read_results, winnable_in
from ..store.files import read_json
from ..store.losses import loss_lines
from ..store.run import FROM_FILE, Manifest, Run, Screening, shard_spans
from ..store.shards import read_grades
from ..store.tables import VERDICT_COLUMNS, Table, column_names, read_batches, rows_of
from .calendar import check_calendar
from .comparing import differences
from .findings import Findings
from .losses import check_losses
from .rows import layout_problem, rows_in_doubt, surely_dealt
from .solutions import check_catalog

_SHARED_COLUMNS: tuple[str, ...] = ("id", "layout", "nodes", "moves")
_MOST_NAMED = 100_000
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
        _check_numbers,
        _check_shards,
        _check_replays,
        _check_wins,
        _check_statistics,
        check_calendar,
    ):
        with findings.noting_damage():
            check(run, manifest, findings)


def _check_verdicts(run: Run, manifest: Manifest, findings: Findings) -> None:
    digest, number = hashlib.sha256(), 0
    with progress_bar(manifest.deals, "Dealing") as bar:
        for batch in read_batches(run.verdicts, VERDICT_COLUMNS[:3]):
            # A win's layout is that of the catalog, which is replayed.
            is_sure = surely_dealt(
                batch, is_true(pc.equal(batch["verdict"], Verdict.WINNABLE.value))
            )
            is_sure &= is_true(pc.is_in(batch["verdict"], pa.array(_VERDICTS)))
            for row, (deal_id, layout, verdict) in rows_in_doubt(batch, is_sure, number + 1):
                problem = layout_problem(deal_id, layout, findings)
                if verdict not in _VERDICTS:
                    problem = f"{verdict} is no verdict"
                findings.add(f"{run.verdicts}: row {row}: {deal_id}", problem)
            for deal_id, layout, _ in rows_of(batch) if manifest.dealer == FROM_FILE else ():
                digest.update(f"{deal_id}\t{layout}\n".encode())
            number += len(batch)
            bar.update(len(batch))
    if number != manifest.deals:
        findings.add(run.verdicts, f"it has {number:,} deals, and run.json says {manifest.deals:,}")
    elif manifest.dealer == FROM_FILE and digest.hexdigest() != manifest.deals_sha256:
        findings.add(run.verdicts, "its deals are not those of the file that was screened")


def _check_numbers(run: Run, _manifest: Manifest, findings: Findings) -> None:
    """Formats 1 and 2 had none."""
    if "number" not in column_names(run.verdicts):
        return
    last = 0
    for batch in read_batches(run.verdicts, ("id", "number")):
        # Each is held to the one before, so a lost row does not condemn all after it.
        numbers = batch["number"].fill_null(0).to_numpy()
        for row in np.flatnonzero(np.diff(numbers, prepend=last) != 1):
            findings.add(run.verdicts, f"{batch['id'][row]}: its number is out of step")
        last = numbers[-1]


def _check_shards(run: Run, manifest: Manifest, findings: Findings) -> None:
    sound, losses = 0, hashlib.sha256()

    def sound_shards() -> Iterator[Table]:
        nonlocal sound
        for index, span in shard_spans(manifest.deals):
            with findings.noting_damage():
                shard = read_results(run, index, span)
                first = str(DealId(manifest.dealer, manifest.seed, span.start + 1))
                is_in_place = manifest.dealer == FROM_FILE or shard["id"][:1].to_pylist() == [first]
                if len(shard) != len(span) or not is_in_place:
                    raise InputError(
                        f"{run.shard_path(index)}: it holds other deals than it should"
                    )
                sound += len(span)
                losses.update(loss_lines(shard))
                yield shard.select(VERDICT_COLUMNS)

    for path in sorted(run.grades.glob("*.parquet")):
        with findings.noting_damage():
            read_grades(path)
    shards, problems = sound_shards(), []
    with findings.noting_damage():
        verdicts = read_batches(run.verdicts, VERDICT_COLUMNS)
        problems = list(itertools.islice(differences(verdicts, shards, "the shards"), _MOST_NAMED))
    for _ in shards:
        pass  # each damaged one is named, even where the comparison has ended early
    for problem in problems if sound == manifest.deals else ():
        findings.add(run.verdicts, problem)
    if run.losses.exists() or read_json(run.manifest)["format"] > 1:
        check_losses(run.losses, losses if sound == manifest.deals else None, findings)
    else:
        findings.losses_unproved = count_run(run).verdicts[Verdict.UNWINNABLE]


def _check_replays(run: Run, _manifest: Manifest, findings: Findings) -> None:
    # Its layouts are compared with those of the verdicts, which have been dealt again.
    check_catalog(run.catalog, findings, layouts_too=False)


def _check_wins(run: Run, _manifest: Manifest, findings: Findings) -> None:
    shared = _SHARED_COLUMNS
    if "number" in column_names(run.verdicts) and "number" in column_names(run.catalog):
        shared += ("number",)
    verdicts = read_batches(run.verdicts, (*shared, "verdict"))
    wins = (winnable_in(batch).select(shared) for batch in verdicts)
    catalog = read_batches(run.catalog, shared)
    for problem in differences(catalog, wins, "the winnable verdicts"):
        findings.add(run.catalog, problem)


def _check_statistics(run: Run, manifest: Manifest, findings: Findings) -> None:
    compare_statistics(run, manifest, count_run(run), findings)


def compare_statistics(
    run: Screening, manifest: Manifest, tally: Tally, findings: Findings
) -> None:
    stored = {"losses_proved": 0} | read_json(run.stats)  # format 1 did not count them
    for name, value in statistics_document(manifest, tally).items():
        if name not in ("version", "format") and stored.get(name) != value:
            findings.add(
                run.stats, f"{name} is {stored.get(name)}, and the {run.kind} gives {value}"
            )
