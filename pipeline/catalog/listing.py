"""List a run's deals: as ids, as a pack of levels, or with their features for a study."""

import itertools
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from ...engine.arguments import PathLike, as_list, as_text, checks_arguments
from ...engine.errors import InputError
from ...reports.features import TITLES, full_deals
from ...solver.verdict import Verdict
from ..store.frames import pl
from ..store.parquet import column_names
from ..workers.local import worker_count
from .choice import Choice, MixLike, Order, one_of
from .files.counts import read_counts
from .files.run import Census, Run
from .files.tables import PAR_COLUMNS, TIER_COLUMNS, WIN_COLUMNS, read_batches, schema_of

_BESIDE_FEATURES = ("id", "verdict", "nodes")


class Listed(NamedTuple):
    id: str
    verdict: str
    tier: str | None = None
    par: int | None = None


@checks_arguments
def list_ids(
    run: PathLike,
    *,
    tier: str | None = None,
    verdict: str = "winnable",
    sort: str | None = None,
    spread: int | None = None,
    mix: MixLike | None = None,
    limit: int | None = None,
) -> Iterator[Listed]:
    """Yield the deals of a verdict or a tier, in the run's order or by `sort`, up to `limit`."""
    verdict = one_of("verdict", verdict, tuple(Verdict))
    folder, order = Path(run), Order.given(sort, spread, mix, limit)
    is_plain = tier is None and order.is_plain
    if Census.is_at(folder):
        if verdict == Verdict.WINNABLE or not is_plain:
            raise InputError(
                f"{folder} holds a census, which keeps only the ids that were not won: "
                "give just --verdict unwinnable, or --verdict unknown"
            )
        counts = read_counts(Census(folder).counts, Census(folder).rules)
        return (Listed(each, verdict) for each in counts.ids(verdict)[:limit])
    choice = Choice(folder, tier, verdict)
    grades = itertools.takewhile(choice.columns.__contains__, ("tier", "par"))
    parts = choice.rows(["id", *grades], order)
    return (Listed(verdict=verdict, **row) for part in parts for row in part.iter_rows(named=True))


@checks_arguments
def list_deals(
    run: PathLike,
    *,
    columns: str | Iterable[str] | None = None,
    tier: str | None = None,
    verdict: str = "winnable",
    sort: str | None = None,
    spread: int | None = None,
    mix: MixLike | None = None,
    limit: int | None = None,
    workers: int | None = None,
) -> pl.DataFrame:
    """Return the same deals as `list_ids`, as a table with any of the catalog's columns, or all.

    A column of par that is named is worked out where the run lacks it, and is not stored.
    """
    folder, verdict = Path(run), one_of("verdict", verdict, tuple(Verdict))
    choice, order = Choice(folder, tier, verdict), Order.given(sort, spread, mix, limit)
    workers = worker_count(workers)
    names = choice.columns if columns is None else _names_in(columns)
    if columns is None or verdict != Verdict.WINNABLE or not set(names) & set(PAR_COLUMNS):
        return pl.concat([choice.empty(names), *choice.rows(names, order)])

    from .grade import with_par

    stored = (name for name in PAR_COLUMNS if name in choice.columns)
    others = (name for name in names if name not in PAR_COLUMNS)
    to_read = list(dict.fromkeys([*others, *WIN_COLUMNS, *stored]))
    deals = pl.concat([choice.empty(to_read), *choice.rows(to_read, order)])
    return with_par(folder, deals, workers).select(names)


@checks_arguments
def features(run: PathLike) -> pl.DataFrame:
    """Return a row for each deal, in order: its verdict, difficulty, tier and features.

    The features are null for a layout that is not 13 columns of four cards.
    """
    stored = Run.open(run)
    batches = read_batches(stored.verdicts, (*_BESIDE_FEATURES, "layout"))
    deals = pl.concat([_with_features(batch) for batch in batches])
    ratings = [schema_of(("id", *TIER_COLUMNS)).empty_table()]
    if "tier" in column_names(stored.catalog):
        ratings += read_batches(stored.catalog, ("id", *TIER_COLUMNS))
    rated = deals.join(pl.concat(map(pl.DataFrame, ratings)), "id", "left", maintain_order="left")
    number = pl.int_range(1, pl.len() + 1).alias("number")
    return rated.select(number, *_BESIDE_FEATURES, *TIER_COLUMNS, *TITLES)


def _with_features(batch: pa.Table) -> pl.DataFrame:
    full = full_deals(batch["layout"])
    columns = []
    for name in TITLES:
        nulls = pl.Series(name, dtype=pl.Int64).extend_constant(None, len(batch))
        columns.append(nulls.scatter(full.places, full.features[name].astype("i8")))
    return pl.DataFrame(batch.select(_BESIDE_FEATURES)).with_columns(columns)


def _names_in(columns: object) -> list[str]:
    given = columns.split(",") if isinstance(columns, str) else as_list("columns", columns, (str,))
    names = [as_text("columns", name).strip().lower() for name in given]
    if not any(names):
        raise InputError("columns: name at least one")
    return list(dict.fromkeys(filter(None, names)))
