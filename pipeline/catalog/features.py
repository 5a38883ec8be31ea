"""Give the features of a run's deals as a table, for a study of one's own."""

import polars as pl
import pyarrow as pa

from ...engine.arguments import PathLike
from ...reports.features import TITLES, full_deals
from ..store.parquet import column_names
from .files.run import Run
from .files.tables import TIER_COLUMNS, read_batches, schema_of

_SHOWN = ("id", "verdict", "nodes")


def features(run: PathLike) -> pl.DataFrame:
    """Return a row for each deal, in order: its verdict, difficulty, tier and features.

    The features are null for a layout that is not 13 columns of four cards.
    """
    stored = Run.open(run)
    batches = read_batches(stored.verdicts, (*_SHOWN, "layout"))
    deals = pl.concat([_with_features(batch) for batch in batches])
    ratings = [schema_of(("id", *TIER_COLUMNS)).empty_table()]
    if "tier" in column_names(stored.catalog):
        ratings += read_batches(stored.catalog, ("id", *TIER_COLUMNS))
    rated = deals.join(pl.concat(map(pl.DataFrame, ratings)), "id", "left", maintain_order="left")
    number = pl.int_range(1, pl.len() + 1).alias("number")
    return rated.select(number, *_SHOWN, *TIER_COLUMNS, *TITLES)


def _with_features(batch: pa.Table) -> pl.DataFrame:
    full = full_deals(batch["layout"])
    columns = []
    for name in TITLES:
        nulls = pl.Series(name, dtype=pl.Int64).extend_constant(None, len(batch))
        columns.append(nulls.scatter(full.places, full.feature(name).astype("i8")))
    return pl.DataFrame(batch.select(_SHOWN)).with_columns(columns)
