"""Find the deal that a game was played on. The run is the authority, and never the log."""

import datetime
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ...engine.dealers import is_deal_id
from ...engine.errors import InputError, at, quoted
from ...engine.notation import parse_layout
from ..catalog.files.tables import find_rows
from ..daily.schedule.candidates import wins_by_id
from ..daily.schedule.editing import open_ledger
from ..daily.schedule.ledger import Ledger
from ..daily.schedule.run import ScheduledRun
from .claims import Claim


class PlayedDeal(NamedTuple):
    """A deal with no layout has a dealer's id. One from outside the run has no tier here."""

    id: str | None
    layout: str | None
    tier: str | None = None
    par: int | None = None
    date: datetime.date | None = None  # if it was a daily


class RunDeals:
    def __init__(self, run: ScheduledRun) -> None:
        self._run = run
        self._ledger = open_ledger(run) if run.ledger.exists() else Ledger()
        self._pulled = {(each.date, each.id): each.layout for each in self._ledger.pulled}
        self._offered = {
            pick.id: PlayedDeal(pick.id, pick.layout, pick.tier, pick.par)
            for pick in self._ledger.pool
        }
        for day in self._ledger.days:
            if day.tier:  # or else its row has been typed, and is not checked yet
                self._offered[day.id] = PlayedDeal(day.id, day.layout, day.tier, day.par, day.date)

    def named(self, ids: Iterable[str]) -> dict[str, PlayedDeal]:
        """Return the deals that the run has of these. What players were shown comes first."""
        wanted = set(ids)
        found = {each: self._offered[each] for each in wanted & self._offered.keys()}
        for win in wins_by_id(self._run, wanted - found.keys()).values():
            found[win.id] = PlayedDeal(win.id, win.layout, win.tier, win.par)
        own_ids = [each for each in wanted - found.keys() if not is_deal_id(each)]
        if own_ids and self._run.verdicts.exists():
            rows = find_rows(self._run.verdicts, ("id", "layout"), own_ids)
            for deal_id, layout in rows.values():
                found[deal_id] = PlayedDeal(deal_id, layout)
        return found

    def deal_of(self, claim: Claim, known: Mapping[str, PlayedDeal]) -> PlayedDeal:
        """Return a claim's deal, given what `named` found. Raise InputError if it names no one."""
        deal = self._daily(claim) if claim.dates else _by_id(claim, known)
        if claim.layout and deal.layout is None and deal.id is None:
            with at("layout"):
                return PlayedDeal(None, parse_layout(claim.layout).layout)
        if deal.id is None:
            raise InputError("the row has no id or date")
        return deal

    def _daily(self, claim: Claim) -> PlayedDeal:
        """Return a date's deal. An id, or the schedule's span, may settle what 03/04/2027 means."""
        days = [day for when in sorted(claim.dates) if (day := self._ledger.on(when))]
        if not days:
            raise InputError(f"the schedule has no deal for {max(claim.dates)}")
        if claim.id is None and len(days) > 1:
            raise InputError(f"the date may be {days[0].date} or {days[1].date}: write YYYY-MM-DD")
        for day in days:
            if claim.id in (None, day.id) and day.id in self._offered:
                return self._offered[day.id]
            if layout := self._pulled.get((day.date, claim.id or "")):
                return PlayedDeal(claim.id, layout)  # it was that day's deal until it was replaced
        if claim.id is None:
            raise InputError(f"the row of {days[0].date} has been edited: run `schedule` first")
        raise InputError(f"the deal of {days[0].date} is not {quoted(claim.id)}")


def _by_id(claim: Claim, known: Mapping[str, PlayedDeal]) -> PlayedDeal:
    if claim.id and claim.id in known:
        return known[claim.id]
    if claim.id is not None and not is_deal_id(claim.id):
        raise InputError(f"there is no deal {quoted(claim.id)} in this run")
    return PlayedDeal(claim.id, None)
