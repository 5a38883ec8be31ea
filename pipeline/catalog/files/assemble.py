"""Join a run's shards into its two tables and its list of losses, one shard at a time."""

import itertools
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ....engine.errors import InputError
from ....engine.games import OUR_RULES
from ....solver.verdict import Verdict
from ...store.files import replacing
from ...store.parquet import column_names, writing_table
from ..columns import tiers_of
from .losses import loss_lines
from .pieces import salvage
from .run import SHARD_SIZE, Run
from .shards import GRADE_FILE_COLUMNS, read_grades, read_shard, results_in
from .tables import (
    CATALOG_COLUMNS,
    PAR_COLUMNS,
    RULE_COLUMNS,
    TIER_COLUMNS,
    VERDICT_COLUMNS,
    parts_of,
    schema_of,
    table_with,
    with_verdict,
)

_NEVER_SEARCHED = ("layout", "solution", "short_solution")


def read_results(run: Run, index: int, span: range) -> pa.Table:
    # A shard holds more deals than its span after a larger screen that did not end.
    return results_in(read_shard(run.shard_path(index), run.rules).slice(0, len(span)))


def stored_grades(run: Run, index: int, wins: pa.Table) -> pa.Table:
    """Return what `grade` has stored for each of a shard's wins, with nulls where it has none."""
    import polars as pl  # it is slow to load, and most runs have no grades

    schema, keys = schema_of(GRADE_FILE_COLUMNS), ["id", "layout"]
    grades = salvage(read_grades, run.grades_path(index), run.rules) or schema.empty_table()
    joined = pl.DataFrame(wins.select(keys)).join(
        pl.DataFrame(grades).unique(keys), on=keys, how="left", maintain_order="left"
    )
    return joined.to_arrow().cast(schema)


def _catalog_rows(run: Run, index: int, wins: pa.Table, is_graded: bool) -> pa.Table:
    """Return the wins as the catalog shows them. A stored grade overrules the shard's."""
    parts = parts_of(wins) | {"tier": tiers_of(wins["difficulty"])}
    if is_graded:
        grades = stored_grades(run, index, wins)
        parts |= parts_of(grades.select(PAR_COLUMNS))
        parts["grader"] = pc.coalesce(grades["revision"], parts["grader"])
        for name in TIER_COLUMNS:
            parts[name] = pc.coalesce(grades[name], parts[name])
    return pa.table(parts)


def has_tiers(run: Run) -> bool:
    """Return whether the catalog has had tiers so far."""
    try:
        return "tier" in column_names(run.catalog)
    except InputError:
        return False


@contextmanager
def writing_tables(run: Run, with_tiers: bool) -> Iterator[Callable[[pa.Table], None]]:
    """Give a function to call with the results of each shard in turn.

    The old files stay in place until the block has ended well.
    """
    is_graded = any(run.grades.glob("*.parquet"))
    catalog_columns: tuple[str, ...] = CATALOG_COLUMNS
    if is_graded:
        catalog_columns += PAR_COLUMNS
    if is_graded or with_tiers:
        catalog_columns += (*TIER_COLUMNS, "grader")
    indexes, rules = itertools.count(), run.rules
    last_columns = ("number",) if rules == OUR_RULES else ("number", *RULE_COLUMNS)

    def append(results: pa.Table) -> None:
        index = next(indexes)
        numbers = np.arange(len(results)) + index * SHARD_SIZE + 1
        numbered = results.append_column("number", pa.array(numbers))
        if rules != OUR_RULES:
            stated = table_with(RULE_COLUMNS, len(results), **rules._asdict())
            numbered = pa.table(parts_of(numbered) | parts_of(stated))
        verdicts.append(numbered)
        losses.write(loss_lines(results, rules))
        wins = with_verdict(numbered, Verdict.WINNABLE)
        catalog.append(_catalog_rows(run, index, wins, is_graded))

    with (
        replacing(run.losses) as losses,
        writing_table(
            run.catalog, schema_of((*catalog_columns, *last_columns), rules), _NEVER_SEARCHED
        ) as catalog,
        writing_table(
            run.verdicts, schema_of((*VERDICT_COLUMNS, *last_columns), rules), _NEVER_SEARCHED
        ) as verdicts,
    ):
        yield append
