"""Whether a screen may use a folder, and what it still has to do there."""

import itertools
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ..engine.errors import InputError
from ..solver.verdict import Verdict
from .messages import log
from .sources import Source
from .store.files import NewerFormat, read_json
from .store.run import FROM_FILE, Manifest, Run, shard_spans
from .store.shards import SHARD_COLUMNS, salvage_piece
from .store.tables import rows_of
from .workers.jobs import Entry, ShardRow


class ShardPlan(NamedTuple):
    number: int
    entries: list[Entry]
    kept: dict[str, ShardRow]  # finished rows, by id

    @property
    def to_do(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.id not in self.kept]


def claim(run: Run, source: Source, node_limit: int) -> Manifest:
    """The manifest for this screen to work under. Refuses a folder that holds another run."""
    wanted = Manifest(source.dealer, source.seed, node_limit)
    stored = _stored_manifest(run)
    if stored is None:
        return wanted
    differences = []
    if stored.source != wanted.source:
        differences.append(f"its deals are from {stored.source}, not {wanted.source}")
    elif stored.deals > source.count:
        differences.append(f"it has {stored.deals:,} deals, not {source.count:,}")
    elif stored.dealer == FROM_FILE and not _same_file(run, stored, source):
        differences.append("its deals are not the first deals of this file")
    if stored.node_limit > node_limit:
        differences.append(f"its node limit is {stored.node_limit:,}, not {node_limit:,}")
    if differences:
        raise InputError(
            f"{run.folder} holds a different run: {'; '.join(differences)}. "
            "A run can only grow: match it, or choose another --out"
        )
    unchanged = (stored.deals, stored.node_limit) == (source.count, node_limit)
    return replace(stored, node_limit=node_limit, finished=stored.finished and unchanged)


def _stored_manifest(run: Run) -> Manifest | None:
    ours = (
        run.manifest,
        run.shards,
        run.verdicts,
        run.catalog,
        run.stats,
        run.schedule,
        run.report,
    )
    present = [path for path in ours if path.exists()]
    if not present:
        return None
    try:
        return run.read_manifest()
    except NewerFormat:
        raise
    except InputError:
        pass
    try:
        manifest = Manifest.from_json({**read_json(run.stats), "finished": False}, run.stats)
    except InputError:
        raise InputError(
            f"{run.folder} has {present[0].name} but no sound run.json, so it is left alone: "
            "choose another --out"
        ) from None
    log.warning("%s is missing or damaged. Restoring it from stats.json.", run.manifest)
    return manifest


def _same_file(run: Run, stored: Manifest, source: Source) -> bool:
    if stored.deals and stored.deals_sha256 != source.digest(stored.deals):
        return False
    # After a screen that did not end, only the shards know what was being screened.
    return stored.finished or all(
        (row.id, row.layout) == (entry.id, entry.layout)
        for _, entries, rows in _stored_rows(run, source)
        for row, entry in zip(rows, entries, strict=False)
    )


def _stored_rows(run: Run, source: Source) -> Iterator[tuple[int, list[Entry], list[ShardRow]]]:
    entries = source.entries()
    for index, span in shard_spans(source.count):
        shard = salvage_piece(run.shard_path(index), SHARD_COLUMNS)
        rows = [ShardRow(*cells) for cells in rows_of(shard)]
        yield index, list(itertools.islice(entries, len(span))), rows


def plan_shards(run: Run, source: Source, node_limit: int) -> Iterator[ShardPlan]:
    """An unknown row's nodes are the limit that it reached, which tells whether to try again."""
    for index, entries, rows in _stored_rows(run, source):
        kept = {
            entry.id: row
            for row, entry in zip(rows, entries, strict=False)
            if row.id == entry.id
            and entry.layout in (None, row.layout)
            and (row.verdict != Verdict.UNKNOWN or row.nodes >= node_limit)
        }
        yield ShardPlan(index, entries, kept)
