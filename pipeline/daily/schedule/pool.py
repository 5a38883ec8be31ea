"""The pool has the deals for "new game". None is scheduled until it has been given back."""

import hashlib
from collections import Counter

from ....engine.errors import InputError, command
from ....engine.messages import amount, log
from ....solver.grading.tiers import TIERS
from ...workers.jobs import Executor
from .candidates import draw, graded
from .days import Pick
from .ledger import Ledger
from .run import ScheduledRun

DEFAULT_POOL_SIZE = 50
MAX_POOL_SIZE = 10_000


def default_size(ledger: Ledger) -> int:
    """Return a size that takes at most a quarter of the spare deals, to leave the schedule room."""
    if not ledger.source:
        return DEFAULT_POOL_SIZE
    spare = (ledger.wins - len(ledger.days)) // (4 * len(TIERS))
    reserved = len(ledger.pool) // len(TIERS)  # so that it does not dwindle as the days go by
    return min(DEFAULT_POOL_SIZE, max(spare, reserved, 1))


def offered(ledger: Ledger, size: int) -> dict[str, list[Pick]]:
    barred = {*ledger.banned, *(day.id for day in ledger.days)}
    picks = [pick for pick in ledger.pool if pick.id not in barred]
    return {tier: [pick for pick in picks if pick.tier == tier][:size] for tier in TIERS}


def fill_pool(run: ScheduledRun, ledger: Ledger, size: int, executor: Executor) -> None:
    """Bring each tier to `size` deals. One that ran out is passed over until the run grows."""
    needed = +Counter(
        {
            tier: size - len(picks)
            for tier, picks in offered(ledger, size).items()
            if ledger.pool_lacks.get(tier) != ledger.wins
        }
    )
    # In an order that anyone could work out, the pool's gaps would show the scheduled deals.
    key = hashlib.sha256("\n".join(["pool", *(day.id for day in ledger.days)]).encode()).digest()
    drawn = graded(draw(run, ledger, needed, key), ledger.rules, executor)
    for tier in needed:
        picks = [pick for pick in drawn if pick.tier == tier]
        ledger.pool += picks
        if len(picks) < needed[tier]:
            log.info(
                "The pool is short of %s: screen more.",
                amount(needed[tier] - len(picks), f"{tier} deal"),
            )
            if run.catalog.exists():
                ledger.pool_lacks[tier] = ledger.wins


def release_pool(run: ScheduledRun, ledger: Ledger) -> None:
    if ledger.pool_size is None:
        raise InputError(
            "it is not known which pool deals are on offer: first run "
            f"{command('export', run.folder, '--to', 'DIR')}, with the exported folder for DIR"
        )
    kept = {pick for picks in offered(ledger, ledger.pool_size).values() for pick in picks}
    log.info("Gave back %s.", amount(len(ledger.pool) - len(kept), "pool deal"))
    ledger.pool, ledger.pool_lacks = [pick for pick in ledger.pool if pick in kept], {}
