"""Comparing two tables that should hold the same rows."""

import itertools
from collections.abc import Iterable, Iterator, Sequence

from ..store.tables import Table, rows_of
from .rows import Row

_MOST_UNMATCHED = 20_000


def differences(
    batches: Iterable[Table], others: Iterable[Table], other_name: str
) -> Iterator[str]:
    """Whole batches are passed over while they are equal. From there on it goes row by row."""
    sides = [filter(len, batches), filter(len, others)]
    heads = [next(side, None) for side in sides]
    while heads[0] and heads[1]:
        length = min(len(heads[0]), len(heads[1]))
        if not heads[0].slice(0, length).equals(heads[1].slice(0, length)):
            break
        heads = [
            head.slice(length) or next(side, None)  # type: ignore[union-attr]
            for head, side in zip(heads, sides, strict=True)
        ]
    if first := heads[0] or heads[1]:
        rows, other_rows = (
            itertools.chain.from_iterable(
                map(rows_of, itertools.chain([head] if head else [], side))
            )
            for head, side in zip(heads, sides, strict=True)
        )
        yield from _row_differences(rows, other_rows, first.column_names, other_name)


def _row_differences(
    rows: Iterable[Row], others: Iterable[Row], columns: Sequence[str], other_name: str
) -> Iterator[str]:
    """Compare two streams by id, their first column. A lost row does not condemn those after it."""
    unmatched: tuple[dict[str, Row], dict[str, Row]] = ({}, {})
    first_shifted = None
    for pair in itertools.zip_longest(rows, others):
        if pair[0] == pair[1]:
            continue
        if not (pair[0] and pair[1] and pair[0][0] == pair[1][0]):
            first_shifted = first_shifted or (pair[0] or pair[1])[0]
        for side, row in enumerate(pair):
            if row is None:
                continue
            match = unmatched[1 - side].pop(row[0], None)
            if match is None:
                unmatched[side][row[0]] = row
            elif match != row:
                names = [name for name, a, b in zip(columns, row, match, strict=True) if a != b]
                yield f"{row[0]}: it differs from {other_name} in {', '.join(names)}"
        if len(unmatched[0]) + len(unmatched[1]) > _MOST_UNMATCHED:
            yield f"from {first_shifted} on, its rows are not those of {other_name}"
            return
    yield from (
        f"{deal_id}: this row is repeated, or not in {other_name}" for deal_id in unmatched[0]
    )
    yield from (f"{deal_id}: this row of {other_name} is missing" for deal_id in unmatched[1])
    if first_shifted and not any(unmatched):
        yield f"{first_shifted}: its rows are in another order than in {other_name}"
