"""Comparing two tables that should hold the same rows, a part at a time."""

import itertools
from collections.abc import Iterable, Iterator

import polars as pl

from ..store.tables import ROW_GROUP, Table

_MOST_UNMATCHED = 20_000
_KEY = ["id", "copy"]  # `copy` tells apart the rows that repeat an id


def differences(
    batches: Iterable[Table], others: Iterable[Table], other_name: str
) -> Iterator[str]:
    """Rows are paired by id, so one that is lost does not condemn those after it."""
    ours = theirs = pl.DataFrame()  # the rows that have found no partner yet
    last_place, first_out_of_order = 0, None
    for our_part, their_part in itertools.zip_longest(_parts(batches), _parts(others)):
        no_rows = (their_part if our_part is None else our_part).clear()
        ours = _with(ours, our_part, no_rows)
        theirs = _with(theirs, their_part, no_rows)
        pairs = ours.join(theirs, _KEY, nulls_equal=True, maintain_order="left")
        yield from _differing(pairs, no_rows.drop("id", "place").columns, other_name)

        places = pairs["place_right"]
        steps_back = pairs.filter(places < places.shift(fill_value=last_place))
        if len(steps_back) and first_out_of_order is None:
            first_out_of_order = steps_back["id"][0]
        if len(pairs):
            last_place = places[-1]

        ours = ours.join(pairs, _KEY, "anti", nulls_equal=True, maintain_order="left")
        theirs = theirs.join(pairs, _KEY, "anti", nulls_equal=True, maintain_order="left")
        if len(ours) + len(theirs) > _MOST_UNMATCHED:
            first = pl.concat([ours, theirs])["id"][0]
            yield f"from {first} on, its rows are not those of {other_name}"
            return
    for row in ours.iter_rows(named=True):
        yield f"{row['id']}: this row is repeated, or not in {other_name}"
    for row in theirs.iter_rows(named=True):
        yield f"{row['id']}: this row of {other_name} is missing"
    if first_out_of_order and ours.is_empty() and theirs.is_empty():
        yield f"{first_out_of_order}: its rows are in another order than in {other_name}"


def _parts(batches: Iterable[Table]) -> Iterator[pl.DataFrame]:
    """Of one size, so that both sides keep in step. Each row gets its `place` in the whole."""
    waiting, rows = pl.DataFrame(), 0
    for batch in batches:
        waiting = pl.concat(
            [waiting, pl.DataFrame(batch).with_row_index("place", rows)], how="diagonal"
        )
        rows += len(batch)
        while len(waiting) >= ROW_GROUP:
            yield waiting.head(ROW_GROUP)
            waiting = waiting.slice(ROW_GROUP)
    if len(waiting):
        yield waiting


def _with(unmatched: pl.DataFrame, part: pl.DataFrame | None, none: pl.DataFrame) -> pl.DataFrame:
    rows = pl.concat(
        [unmatched.drop("copy", strict=False), none if part is None else part], how="diagonal"
    )
    return rows.with_columns(copy=pl.int_range(pl.len()).over("id"))


def _differing(pairs: pl.DataFrame, columns: list[str], other_name: str) -> Iterator[str]:
    flags = pairs.select(
        "id", *(pl.col(name).ne_missing(pl.col(f"{name}_right")) for name in columns)
    )
    for row in flags.filter(pl.any_horizontal(columns)).iter_rows(named=True):
        names = ", ".join(name for name in columns if row[name])
        yield f"{row['id']}: it differs from {other_name} in {names}"
