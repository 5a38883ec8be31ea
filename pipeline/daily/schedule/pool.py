"""The deals offered as "new game". None is scheduled, and none will be until it is given back."""

import hashlib
from collections import Counter

from ....engine.errors import InputError
from ....solver.grading.tiers import TIERS
from ...catalog.files.run import Run
from ...messages import amount, log
from ...workers.jobs import Executor
from .candidates import draw
from .days import Pick
from .ledger import Calendar

DEFAULT_POOL_SIZE = 50
MAX_POOL_SIZE = 10_000


def default_size(calendar: Calendar) -> int:
    """At most a quarter of the spare deals in all, to leave the schedule room."""
    if not calendar.source:
        return DEFAULT_POOL_SIZE
    spare = (calendar.wins - len(calendar.days)) // (4 * len(TIERS))
    reserved = len(calendar.pool) // len(TIERS)  # so that it does not dwindle as the days go by
    return min(DEFAULT_POOL_SIZE, max(spare, reserved, 1))


def offered(calendar: Calendar, size: int) -> dict[str, list[Pick]]:
    barred = {*calendar.banned, *(day.id for day in calendar.days)}
    picks = [pick for pick in calendar.pool if pick.id not in barred]
    return {tier: [pick for pick in picks if pick.tier == tier][:size] for tier in TIERS}


def fill_pool(run: Run, calendar: Calendar, size: int, executor: Executor) -> None:
    """To `size` deals of each tier. One that ran out is not searched again until the run grows."""
    needed = +Counter(
        {
            tier: size - len(picks)
            for tier, picks in offered(calendar, size).items()
            if calendar.pool_lacks.get(tier) != calendar.wins
        }
    )
    # In an order that anyone could work out, the pool's gaps would show the scheduled deals.
    key = hashlib.sha256("\n".join(["pool", *(day.id for day in calendar.days)]).encode()).digest()
    for tier, picks in draw(run, calendar, needed, key, executor).items():
        calendar.pool += picks
        if len(picks) < needed[tier]:
            log.info(
                "The pool is short of %s: screen more.",
                amount(needed[tier] - len(picks), f"{tier} deal"),
            )
            if run.catalog.exists():
                calendar.pool_lacks[tier] = calendar.wins


def release_pool(calendar: Calendar) -> None:
    if calendar.pool_size is None:
        raise InputError("it is not known which pool deals are on offer: run `export` first")
    kept = {pick for picks in offered(calendar, calendar.pool_size).values() for pick in picks}
    log.info("Gave back %s.", amount(len(calendar.pool) - len(kept), "pool deal"))
    calendar.pool, calendar.pool_lacks = [pick for pick in calendar.pool if pick in kept], {}
