"""Check a run's shards and grades, and that verdicts.parquet says what the shards do."""

import hashlib

import pyarrow as pa

from ....engine.dealers import DealId
from ....engine.errors import InputError
from ..files.assemble import read_results
from ..files.losses import loss_lines
from ..files.run import FROM_FILE, Manifest, Run, shard_spans
from ..files.shards import read_grades
from ..files.tables import VERDICT_COLUMNS, read_batches
from .comparing import differences
from .findings import Findings


def check_shards(run: Run, manifest: Manifest, findings: Findings) -> bytes | None:
    """Check the shards. Return the hash that losses.jsonl should have, unless one is damaged."""
    for path in sorted(run.grades.glob("*.parquet")):
        with findings.noting_damage():
            read_grades(path)

    losses, sound_deals = hashlib.sha256(), 0

    def read(index: int, span: range) -> pa.Table:
        nonlocal sound_deals
        shard = _shard_in_place(run, manifest, index, span)
        losses.update(loss_lines(shard))
        sound_deals += len(span)
        return shard.select(VERDICT_COLUMNS)

    spans = shard_spans(manifest.deals)
    with findings.noting_damage():
        verdicts = read_batches(run.verdicts, VERDICT_COLUMNS)
        shards = (read(index, span) for index, span in spans)
        for problem in differences(verdicts, shards, "the shards"):
            findings.add(run.verdicts, problem)

    # Damage ends the comparison. The shards after it are still read, so that each bad one is named.
    for index, span in spans:
        with findings.noting_damage():
            read(index, span)
    return losses.digest() if sound_deals == manifest.deals else None


def _shard_in_place(run: Run, manifest: Manifest, index: int, span: range) -> pa.Table:
    shard = read_results(run, index, span)
    first = str(DealId(manifest.dealer, manifest.seed, span.start + 1))
    starts_rightly = manifest.dealer == FROM_FILE or shard["id"][:1].to_pylist() == [first]
    if len(shard) != len(span) or not starts_rightly:
        raise InputError(f"{run.shard_path(index)}: it holds other deals than it should")
    return shard
