"""The deals offered as "new game". None is scheduled, and none ever will be."""

import hashlib
from collections import Counter

from ...solver.grading.tiers import TIERS
from ..store.run import Run
from ..store.tables import row_count
from ..workers.jobs import Executor
from .calendar import Calendar, Pick
from .candidates import draw
from .schedule_file import Day

DEFAULT_POOL_SIZE = 50
MAX_POOL_SIZE = 10_000


def fill_pool(
    run: Run, calendar: Calendar, days: list[Day], size: int | None, executor: Executor
) -> dict[str, list[Pick]]:
    """Up to `size` deals of each tier. New ones are added to `calendar`, for the caller to store.

    By default the pool takes at most a quarter of the spare deals, to leave the schedule room.
    """
    if size is None:
        size = min(DEFAULT_POOL_SIZE, max((row_count(run.catalog) - len(days)) // 16, 1))
    barred = {*calendar.banned, *(day.id for day in days)}

    def offered(tier: str) -> list[Pick]:
        return [pick for pick in calendar.pool if pick.tier == tier and pick.id not in barred][
            :size
        ]

    # In an order that anyone could work out, the pool's gaps would show the scheduled deals.
    key = hashlib.sha256("\n".join(["pool", *(day.id for day in days)]).encode()).digest()
    needed = +Counter({tier: size - len(offered(tier)) for tier in TIERS})
    used = [*barred, *(pick.id for pick in calendar.pool)]
    for picks in draw(run, needed, key, used, executor).values():
        calendar.pool += picks
    return {tier: offered(tier) for tier in TIERS}
