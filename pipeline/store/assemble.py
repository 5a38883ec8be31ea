"""Joining a run's shards into its two tables, one shard at a time."""

from collections.abc import Iterable

import pyarrow as pa
import pyarrow.compute as pc

from ...solver.verdict import Verdict
from .run import Run
from .shards import GRADES_COLUMNS, SHARD_COLUMNS, read_piece, salvage_piece
from .tables import (
    CATALOG_COLUMNS,
    GRADE_COLUMNS,
    VERDICT_COLUMNS,
    Table,
    schema_of,
    writing_table,
)


def read_shard(run: Run, index: int, span: range) -> Table:
    # A shard holds more deals than its span after a larger screen that did not end.
    return read_piece(run.shard_path(index), SHARD_COLUMNS).slice(0, len(span))


def winnable_in(shard: Table) -> Table:
    return shard.filter(pc.equal(shard["verdict"], Verdict.WINNABLE.value))


def with_grades(run: Run, index: int, wins: Table) -> Table:
    """A shard's wins with the grade columns, which are null where a deal has no grade yet."""
    grades = salvage_piece(run.grades_path(index), GRADES_COLUMNS)
    keys = zip(grades["id"].to_pylist(), grades["layout"].to_pylist(), strict=True)
    row_of = {key: row for row, key in enumerate(keys)}
    wanted = zip(wins["id"].to_pylist(), wins["layout"].to_pylist(), strict=True)
    aligned = grades.take(pa.array([row_of.get(key) for key in wanted], pa.int64()))
    for name in GRADE_COLUMNS:
        wins = wins.append_column(name, aligned[name])
    return wins


def write_tables(run: Run, spans: Iterable[tuple[int, range]]) -> None:
    """Each shard must be on disk by the time that its span is drawn."""
    is_graded = any(run.grades.glob("*.parquet"))
    catalog_columns = CATALOG_COLUMNS + (GRADE_COLUMNS if is_graded else ())
    with (
        writing_table(run.catalog, schema_of(catalog_columns)) as catalog,
        writing_table(run.verdicts, schema_of(VERDICT_COLUMNS)) as verdicts,
    ):
        for index, span in spans:
            shard = read_shard(run, index, span)
            wins = winnable_in(shard)
            verdicts.append(shard)
            catalog.append(with_grades(run, index, wins) if is_graded else wins)
