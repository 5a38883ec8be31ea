"""The deals of a run that a player may be given."""

import functools
import secrets
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Any

from ...engine.dealers import is_deal_id
from ...engine.errors import InputError, quoted
from ...engine.formats.deals import dealt
from ...engine.notation import parse_layout
from ...engine.rules import Position
from ...solver.grading.difficulty import grade_position
from ...solver.grading.library import load_grader
from ...solver.grading.tiers import TIERS
from ...solver.solve import decide
from ..daily.calendar import read_calendar, read_days, write_calendar
from ..daily.export import public_deal
from ..daily.pool import fill_pool
from ..store.run import Run
from ..store.tables import find_rows
from ..workers.local import local_workers

PLAY_NODE_LIMIT = 1_000_000  # a fraction of a second


class NoSuchDeal(InputError):
    """Says the same of a future day as of one that does not exist."""


class GameShelf:
    def __init__(self, run: str | Path, current_day: Callable[[], date]) -> None:
        self._run = Run.open(run)
        self._current_day = current_day
        load_grader()
        with local_workers(None) as executor, self._run.editing_calendar():
            calendar = read_calendar(self._run)
            self._pool = fill_pool(
                self._run, calendar, read_days(self._run, calendar), None, executor
            )
            write_calendar(self._run, calendar)

    def daily(self, when: date | None) -> dict[str, Any]:
        today = self._current_day()
        for day in read_days(self._run, read_calendar(self._run)):
            if day.date == (when or today) <= today:
                return public_deal(day)
        raise NoSuchDeal(f"there is no daily challenge for {when or today}")

    def new_game(self, tier: str) -> dict[str, Any]:
        if tier not in TIERS:
            raise InputError(f"no tier {quoted(tier)}: choose from {', '.join(TIERS)}")
        banned = read_calendar(self._run).banned
        picks = [pick for pick in self._pool[tier] if pick.id not in banned]
        if not picks:
            raise NoSuchDeal(f"this run has no spare {tier} deal: screen more")
        return public_deal(secrets.choice(picks))

    def by_id(self, deal_id: str) -> dict[str, Any]:
        """A dealer's id is answered without a look at the schedule, so it can betray nothing."""
        if is_deal_id(deal_id):
            numbered = dealt(deal_id)
            return _described(numbered.id, numbered.position)
        days = read_days(self._run, read_calendar(self._run))
        rows = find_rows(self._run.verdicts, ("id", "layout"), [deal_id])
        if not rows or any(day.id == deal_id and day.date > self._current_day() for day in days):
            raise NoSuchDeal(f"no deal {quoted(deal_id)}: try bd:0:1, pysol:1 or kpat:1")
        return _described(deal_id, parse_layout(rows[deal_id][1]))


@functools.lru_cache(maxsize=256)
def _described(deal_id: str, position: Position) -> dict[str, Any]:
    solution = decide(position, PLAY_NODE_LIMIT).solution
    grade = None if solution is None else grade_position(position, solution)
    tier, par = (grade.tier, grade.par) if grade else (None, None)
    return {"id": deal_id, "columns": position.column_names, "tier": tier, "par": par}
