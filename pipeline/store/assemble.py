"""Joining a run's shards into its two tables and its list of losses, one shard at a time."""

from collections.abc import Iterable

import pyarrow as pa
import pyarrow.compute as pc

from ...solver.verdict import Verdict
from .files import replacing
from .losses import loss_lines
from .pieces import salvage
from .run import Run
from .shards import GRADES_COLUMNS, read_grades, read_shard, results_in
from .tables import (
    CATALOG_COLUMNS,
    GRADE_COLUMNS,
    VERDICT_COLUMNS,
    Table,
    schema_of,
    writing_table,
)


def read_results(run: Run, index: int, span: range) -> Table:
    # A shard holds more deals than its span after a larger screen that did not end.
    return results_in(read_shard(run.shard_path(index)).slice(0, len(span)))


def winnable_in(shard: Table) -> Table:
    return shard.filter(pc.equal(shard["verdict"], Verdict.WINNABLE.value))


def with_grades(run: Run, index: int, wins: Table) -> Table:
    """A shard's wins with the grade columns, which are null where a deal has no grade yet."""
    grades = salvage(read_grades, run.grades_path(index)) or schema_of(GRADES_COLUMNS).empty_table()
    keys = zip(grades["id"].to_pylist(), grades["layout"].to_pylist(), strict=True)
    row_of = {key: row for row, key in enumerate(keys)}
    wanted = zip(wins["id"].to_pylist(), wins["layout"].to_pylist(), strict=True)
    aligned = grades.take(pa.array([row_of.get(key) for key in wanted], pa.int64()))
    for name in (*GRADE_COLUMNS, "revision"):
        wins = wins.append_column(name, aligned[name])
    return wins


def write_tables(run: Run, results: Iterable[Table]) -> None:
    """From the results of each shard in turn."""
    is_graded = any(run.grades.glob("*.parquet"))
    catalog_columns = CATALOG_COLUMNS + (GRADE_COLUMNS if is_graded else ())
    with (
        replacing(run.losses) as losses,
        writing_table(run.catalog, schema_of(catalog_columns)) as catalog,
        writing_table(run.verdicts, schema_of(VERDICT_COLUMNS)) as verdicts,
    ):
        for index, shard in enumerate(results):
            wins = winnable_in(shard)
            verdicts.append(shard)
            losses.write(loss_lines(shard))
            catalog.append(with_grades(run, index, wins) if is_graded else wins)
