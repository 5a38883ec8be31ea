"""Whether a screen may use a folder, and what it still has to do there."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...engine.errors import InputError
from ...native.primitives import Array
from ...reports.tally import counts_of
from ...solver.verdict import SOLVER_REVISION, Verdict
from ..daily.schedule.ledger import Ledger, backup_in
from ..messages import log
from ..store.files import if_sound, make_folder, read_json
from ..workers.jobs import Job
from .columns import is_true, layouts_in
from .files.old_formats import refuse_foreign_losses
from .files.pieces import salvage
from .files.run import FROM_FILE, SHARD_SIZE, Manifest, Run, Screening
from .files.shards import SHARD_COLUMNS, lacks_rating, read_shard
from .files.tables import Table, has_verdict, parts_of, row_count, table_with
from .sources import Source


class ShardPlan(NamedTuple):
    job: Job | None  # None if the stored shard is whole
    kept: Counter[str]  # the verdicts that stand


class Contents(NamedTuple):
    """What a folder holds already. A new one has neither a manifest nor a backup."""

    manifest: Manifest | None
    backup: Ledger | None
    is_restored: bool = False  # whether the manifest had to be taken from stats.json


def contents_of(run: Screening) -> Contents:
    """Refuses a folder in which our names are a user's files."""
    run.refuse_other_kind()
    present = [path for path in run.own_files if path.exists() or path.is_symlink()]
    backup = None
    if isinstance(run, Run) and (backup := backup_in(run)):
        present = [path for path in present if path not in (run.ledger, run.plan)]
    if not present:
        return Contents(None, backup)
    if manifest := if_sound(run.read_manifest):
        refuse_foreign_losses(run)
        return Contents(manifest, backup)
    try:
        manifest = Manifest.from_json({**read_json(run.stats), "finished": False}, run.stats)
    except InputError:
        raise InputError(
            f"{run.folder} has {present[0].name} but no sound {run.manifest.name}, so it is left "
            "alone: choose another --out"
        ) from None
    return Contents(manifest, backup, is_restored=True)


@contextmanager
def claim(run: Screening, source: Source, node_limit: int) -> Iterator[Manifest]:
    """Lock the folder, and give the manifest to work under. Refuses one that holds another run."""
    contents_of(run)  # a folder that is refused must not be left with the lock's file in it
    make_folder(run.folder)
    with run.writing():
        yield _manifest_for(run, source, node_limit)


def _manifest_for(run: Screening, source: Source, node_limit: int) -> Manifest:
    stored, backup, is_restored = contents_of(run)
    if stored is None:
        if backup and backup.source:
            _refuse_differences(run, backup.source, source, node_limit)
        return Manifest(source.dealer, source.seed, node_limit)
    if is_restored:
        log.warning("%s is missing or damaged. Restoring it from stats.json.", run.manifest)
    # A larger screen may have been killed after it had put its tables in place.
    rows = if_sound(lambda: row_count(run.verdicts)) if isinstance(run, Run) else None
    _refuse_differences(run, stored, source, node_limit, rows or 0)
    unchanged = (stored.deals, stored.node_limit) == (source.count, node_limit)
    return replace(stored, node_limit=node_limit, finished=stored.finished and unchanged)


def _refuse_differences(
    run: Screening, stored: Manifest, source: Source, node_limit: int, rows: int = 0
) -> None:
    wanted = Manifest(source.dealer, source.seed, node_limit)
    deals = max(stored.deals, rows)
    differences = []
    if stored.source != wanted.source:
        differences.append(f"its deals are from {stored.source}, not {wanted.source}")
    elif deals > source.count:
        differences.append(f"it has {deals:,} deals, not {source.count:,}")
    elif (
        isinstance(run, Run) and stored.dealer == FROM_FILE and not _same_file(run, stored, source)
    ):
        differences.append("its deals are not the first deals of this file")
    if stored.node_limit > node_limit:
        differences.append(f"its node limit is {stored.node_limit:,}, not {node_limit:,}")
    if differences:
        raise InputError(
            f"{run.folder} holds a different {run.kind}: {'; '.join(differences)}. "
            f"A {run.kind} can only grow: match it, or choose another --out"
        )


def _same_file(run: Run, stored: Manifest, source: Source) -> bool:
    if stored.deals and stored.deals_sha256 != source.digest(stored.deals):
        return False
    # After a screen that did not end, only the shards know what was being screened.
    return stored.finished or all(
        _same_deals(job.table(), shard).all() for job, shard in _stored_shards(run, source) if shard
    )


def _stored_shards(
    run: Run, source: Source, node_limit: int = 0
) -> Iterator[tuple[Job, Table | None]]:
    for index, deals in enumerate(source.in_parts(SHARD_SIZE)):
        yield Job(index, deals, node_limit), salvage(read_shard, run.shard_path(index))


def _same_deals(deals: Table, shard: Table) -> Array:
    """For each row that both have. An id that comes with no layout stands for the stored cards."""
    deals, shard = deals.slice(0, len(shard)), shard.slice(0, len(deals))
    same_cards = pc.equal(deals["layout"], layouts_in(shard)).fill_null(True)
    return is_true(pc.and_(pc.equal(deals["id"], shard["id"]), same_cards))


def stands(rows: Table, node_limit: int, redo: bool = False) -> Array:
    """Which stored verdicts are kept. A replayed win is true whatever solver found it.

    An unknown row's nodes are the limit that it reached, which tells whether to try again.
    """
    is_won = has_verdict(rows, Verdict.WINNABLE)
    is_lost = has_verdict(rows, Verdict.UNWINNABLE)
    is_settled = is_won | is_lost | is_true(pc.greater_equal(rows["nodes"], node_limit))
    is_current = is_true(pc.greater_equal(rows["revision"], SOLVER_REVISION))
    return is_settled & (is_current | (is_won & (not redo)))


def plan_shards(
    run: Run, source: Source, node_limit: int, redo: bool, with_tiers: bool
) -> Iterator[ShardPlan]:
    for job, shard in _stored_shards(run, source, node_limit):
        if not shard:
            yield ShardPlan(job, Counter())
            continue
        deals = job.table()
        is_same = _same_deals(deals, shard)
        shard = shard.slice(0, len(is_same))
        is_kept = is_same & stands(shard, node_limit, redo)
        kept = Counter(counts_of(shard["verdict"].filter(is_kept)))
        wants_tiers = with_tiers and lacks_rating(shard).any()
        if kept.total() == len(deals) and not wants_tiers:
            yield ShardPlan(None, kept)
            continue
        # The job is the shard with no verdict where one is wanted, and the source's other deals.
        verdicts = pc.if_else(is_kept, shard["verdict"], pa.scalar(None, pa.string()))
        parts = (parts_of(deals), parts_of(shard) | {"verdict": verdicts})
        rows = pa.concat_tables(
            table_with(SHARD_COLUMNS, len(part["id"]), **part) for part in parts
        )
        places = np.arange(len(deals))
        places[np.flatnonzero(is_same)] += len(deals)
        yield ShardPlan(job._replace(deals=rows.take(places)), kept)
