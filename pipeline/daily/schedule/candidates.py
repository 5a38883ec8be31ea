"""Draw deals of given tiers from a run, and work par out for those alone."""

import hmac
import itertools
from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from ....engine.dealers import DealId
from ....engine.games import Rules
from ....engine.notation import parse_layout, same_cards
from ....solver.verdict import Verdict
from ...catalog.columns import texts_in
from ...catalog.files.run import FROM_FILE, Manifest
from ...catalog.files.tables import (
    WIN_COLUMNS,
    find_rows,
    read_batches,
    rows_of,
    schema_of,
    table_of,
    with_verdict,
)
from ...catalog.jobs import split_into_jobs
from ...catalog.steps import grade_deals, results_for
from ...store.parquet import column_names
from ...workers.jobs import Executor
from ...workers.progress import progress_bar
from .days import GradedDeal, Win, cards_of
from .draft import Draft
from .ledger import Ledger
from .origin import source_of
from .run import ScheduledRun
from .stored_lines import catalog_lines

_ROWS_A_PASS = 8192
_DEALS_A_JOB = 8

# Sampling screens enough deals to fill a tier that has only a few in each hundred, and then stops.
_LEAST_SCREENED, _SCREENED_A_DAY = 4096, 64
_LEAST_SAMPLES_A_RANGE, _SAMPLES_A_RANGE_A_DAY = 128, 8  # before the range is doubled
_SAMPLES_A_BATCH = 16
_MOST_DOUBLINGS = 31
_MOST_DEALS = 2**31 - 1  # which every dealer has


def draw(draft: Draft, needed: Counter[str], key: bytes, at_random: bool = False) -> list[Win]:
    """Return each tier's first unused deals in the key's order. There may be too few.

    With `at_random`, a dealer's deals are sampled instead, from beyond the run's own if need be.
    """
    run, ledger, missing = draft.run, draft.ledger, +needed
    dealer = source_of(ledger) if at_random else None
    if dealer and dealer.dealer != FROM_FILE:
        candidates = _unused(run, ledger, _sample_wins(dealer, ledger, key, missing.total()))
    else:
        candidates = _from_run(run, ledger, key)
    taken: list[Win] = []
    while missing and (win := next(candidates, None)):
        tier = win.tier or _fresh_tier(win, ledger.settings.rules)
        if tier in missing:
            taken.append(win._replace(tier=tier))
            missing -= Counter([tier])
    return taken


def _fresh_tier(win: Win, rules: Rules) -> str:
    from ....solver.grading.difficulty import rate

    return rate(parse_layout(win.layout).under(rules)).tier


def catalog_columns(run: ScheduledRun) -> tuple[str, ...]:
    """Return the first fields of a Win, as far as the catalog has them."""
    present = column_names(run.catalog)
    grades = Win._fields[len(WIN_COLUMNS) :]
    return (*WIN_COLUMNS, *itertools.takewhile(present.__contains__, grades))


def wins_by_id(run: ScheduledRun, ids: Iterable[str]) -> dict[str, Win]:
    """Return the catalog's rows for these ids. A backup has no catalog, and gives none."""
    ids = list(ids)
    if not ids or not run.catalog.exists():
        return {}
    rows = find_rows(run.catalog, catalog_columns(run), ids)
    return {deal_id: Win(*row) for deal_id, row in rows.items()}


def graded(wins: list[Win], rules: Rules, executor: Executor) -> list[GradedDeal]:
    """Return the wins with the catalog's tier and par, or else with fresh ones."""
    deals_by_id = {
        win.id: GradedDeal(win.id, win.layout, win.tier, win.par, win.short_solution)
        for win in wins
        if win.tier and win.par is not None
    }
    to_do = {win.id: win for win in wins if win.id not in deals_by_id}
    if to_do:
        from ....solver.compiled import SOLVER

        SOLVER.load()
    # A long solution means a slow search for par. Those go first, so that none ends long after all.
    in_turn = sorted(to_do.values(), key=lambda win: -len(win.solution or ""))
    deals = table_of([win[: len(WIN_COLUMNS)] for win in in_turn], schema_of(WIN_COLUMNS))
    with progress_bar(len(to_do), "Finding par") as bar:
        for job, grades in executor.run(grade_deals, split_into_jobs(deals, _DEALS_A_JOB, rules)):
            for deal_id, grade in zip(texts_in(job.table()["id"]), grades, strict=True):
                win = to_do[deal_id]
                tier = win.tier or grade.tier
                deals_by_id[deal_id] = GradedDeal(
                    win.id, win.layout, tier, grade.par, grade.short_solution
                )
            bar.update(len(grades))
    return [deals_by_id[win.id] for win in wins]


def _from_run(run: ScheduledRun, ledger: Ledger, key: bytes) -> Iterator[Win]:
    if run.catalog.exists():
        for win in _unused(run, ledger, _from_catalog(run, key)):
            # This is so that damage is not put down to the solver.
            catalog_lines(run, win, win.layout, ledger.settings.rules)
            yield win
    elif (origin := ledger.settings.origin) and origin.source.dealer != FROM_FILE:
        yield from _unused(run, ledger, _from_dealer(origin.source, key))


def _unused(run: ScheduledRun, ledger: Ledger, wins: Iterator[Win]) -> Iterator[Win]:
    """Yield the wins whose cards are unused. A user's file can hold one deal under two ids."""
    banned = set(ledger.settings.banned)
    seen = cards_of(ledger.deals, ledger.schedule.pulled, wins_by_id(run, banned).values())
    barred_ids = banned | {deal.id for deal in ledger.deals}
    for win in wins:
        if same_cards(win.layout) not in seen and win.id not in barred_ids and win.solution:
            seen.add(same_cards(win.layout))
            yield win


def _key_order(ids: Iterable[str], key: bytes) -> NDArray[np.intp]:
    """Return the ids' places, sorted by HMAC. Only the 8-byte ranks are all in memory at once."""
    ranks = bytearray()
    for deal_id in ids:
        ranks += hmac.digest(key, deal_id.encode(), "sha256")[:8]
    return np.argsort(np.frombuffer(ranks, ">u8"), kind="stable")


def _from_catalog(run: ScheduledRun, key: bytes) -> Iterator[Win]:
    batches = read_batches(run.catalog, ("id",))
    order = _key_order((each for batch in batches for each in texts_in(batch["id"])), key)
    for start in range(0, len(order), _ROWS_A_PASS):
        wanted = order[start : start + _ROWS_A_PASS]
        rows: dict[int, Win] = {}
        offset = 0
        for batch in read_batches(run.catalog, catalog_columns(run)):
            here = wanted[(offset <= wanted) & (wanted < offset + len(batch))]
            found = (Win(*row) for row in rows_of(batch.take(here - offset)))
            rows.update(zip(here.tolist(), found, strict=True))
            offset += len(batch)
        yield from (rows[index] for index in wanted.tolist())


def _from_dealer(source: Manifest, key: bytes) -> Iterator[Win]:
    """Yield the wins in the order that the catalog would give, solving each as it is wanted."""

    def id_at(place: int) -> str:
        return str(DealId(source.dealer, source.seed, place + 1))

    order = _key_order(map(id_at, range(source.deals)), key)
    for start in range(0, len(order), _ROWS_A_PASS):
        places = order[start : start + _ROWS_A_PASS].tolist()
        yield from _wins_among(map(id_at, places), source)


def _sample_wins(source: Manifest, ledger: Ledger, key: bytes, days: int) -> Iterator[Win]:
    """Yield wins among a limited number of the dealer's deals, which are sampled at random.

    Sampling takes the same time however many deals are already used, and the key's order would
    not. It starts with the run's own deal numbers. When few unused ones remain, it doubles their
    range.
    """
    seen = {deal.id for deal in ledger.deals}
    samples_a_range = _LEAST_SAMPLES_A_RANGE + _SAMPLES_A_RANGE_A_DAY * days
    most_screened = _LEAST_SCREENED + _SCREENED_A_DAY * days

    def unseen_ids() -> Iterator[str]:
        for sample in range(samples_a_range * _MOST_DOUBLINGS + most_screened):
            deals = min(
                source.deals << min(sample // samples_a_range, _MOST_DOUBLINGS), _MOST_DEALS
            )
            message = f"day {len(ledger.schedule)}, lot {sample}".encode()
            number = int.from_bytes(hmac.digest(key, message, "sha256")) % deals + 1
            if (deal_id := str(DealId(source.dealer, source.seed, number))) not in seen:
                seen.add(deal_id)
                yield deal_id

    ids = itertools.islice(unseen_ids(), most_screened)
    while batch := list(itertools.islice(ids, _SAMPLES_A_BATCH)):
        yield from _wins_among(batch, source)


def _wins_among(ids: Iterable[str], source: Manifest) -> Iterator[Win]:
    """Screen some of a dealer's deals, and yield the wins."""
    deals = table_of([(deal_id, None) for deal_id in ids], schema_of(("id", "layout")))
    wins = with_verdict(results_for(deals, source.node_limit, source.rules), Verdict.WINNABLE)
    yield from (Win(*row) for row in rows_of(wins.select(WIN_COLUMNS)))
