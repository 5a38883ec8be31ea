"""Drawing deals of given tiers from the catalog, grading no more of them than that takes."""

import hmac
import itertools
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from ...solver.grading.library import load_grader
from ..messages import progress_bar
from ..store.run import Run
from ..store.tables import column_names, find_rows, read_batches, rows_of, schema_of, table_of
from ..workers.grading import grade_deals
from ..workers.jobs import Executor, split_into_jobs
from .calendar import Pick
from .schedule_file import same_cards

_WIN_COLUMNS = ("id", "layout", "solution")
_ROWS_A_PASS = 8192
_DEALS_A_JOB = 8


def draw(
    run: Run, needed: Counter[str], key: bytes, used_ids: Iterable[str], executor: Executor
) -> dict[str, list[Pick]]:
    """For each tier, its first unused deals in the key's order. There may be too few."""
    drawn: dict[str, list[Pick]] = {tier: [] for tier in needed}
    missing = needed.total()
    candidates = _unused(run, key, used_ids)
    with progress_bar(missing, "Choosing") as bar:
        while missing and (batch := list(itertools.islice(candidates, max(missing, _DEALS_A_JOB)))):
            for pick in graded(batch, executor):
                if len(drawn.get(pick.tier, ())) < needed[pick.tier]:
                    drawn[pick.tier].append(pick)
                    missing -= 1
                    bar.update()
    return drawn


def catalog_columns(run: Run) -> tuple[str, ...]:
    grades = ("tier", "par") if "tier" in column_names(run.catalog) else ()
    return (*_WIN_COLUMNS, *grades)


def graded(rows: list[tuple[Any, ...]], executor: Executor) -> list[Pick]:
    """Rows of `catalog_columns`, with the catalog's grade or else a fresh one."""
    grades = {row[0]: row[3:] for row in rows if row[3:] and row[3]}
    to_do = table_of([row[:3] for row in rows if row[0] not in grades], schema_of(_WIN_COLUMNS))
    if to_do:
        load_grader()
    for job, fresh in executor.run(grade_deals, split_into_jobs(to_do, _DEALS_A_JOB)):
        for deal_id, grade in zip(job.table()["id"].to_pylist(), fresh, strict=True):
            grades[deal_id] = (grade.tier, grade.par)
    return [Pick(row[0], row[1], *grades[row[0]]) for row in rows]


def _unused(run: Run, key: bytes, used_ids: Iterable[str]) -> Iterator[tuple[Any, ...]]:
    """A user's file can hold one deal under two ids, so it is the cards that count as used."""
    used = find_rows(run.catalog, ("id", "layout"), used_ids)
    seen = {same_cards(layout) for _, layout in used.values()}
    for row in _in_key_order(run, key):
        if same_cards(row[1]) not in seen:
            seen.add(same_cards(row[1]))
            yield row


def _in_key_order(run: Run, key: bytes) -> Iterator[tuple[Any, ...]]:
    """The catalog by HMAC of id. Only the 8-byte ranks are all in memory at once."""
    ranks = bytearray()
    for batch in read_batches(run.catalog, ("id",)):
        for deal_id in batch["id"].to_pylist():
            ranks += hmac.digest(key, deal_id.encode(), "sha256")[:8]
    order = np.argsort(np.frombuffer(ranks, ">u8"), kind="stable")
    for start in range(0, len(order), _ROWS_A_PASS):
        wanted = order[start : start + _ROWS_A_PASS]
        rows: dict[int, tuple[Any, ...]] = {}
        offset = 0
        for batch in read_batches(run.catalog, catalog_columns(run)):
            here = wanted[(offset <= wanted) & (wanted < offset + len(batch))]
            rows.update(zip(here.tolist(), rows_of(batch.take(here - offset)), strict=True))
            offset += len(batch)
        yield from (rows[index] for index in wanted.tolist())
