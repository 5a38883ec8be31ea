"""An owner amends a schedule by these acts. Each changes a ledger in memory, or refuses."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from ....engine.dealers import is_deal_id
from ....engine.errors import InputError, at, quoted
from ....engine.formats.deal_files import DealLike, as_deal
from ....engine.messages import log
from ....engine.notation import same_cards
from ...catalog.files.tables import find_rows
from ...workers.jobs import Executor
from . import clock
from .candidates import wins_by_id
from .days import PINNED, Day
from .ledger import Ledger, Pulled
from .pins import pinned_day, usable_win
from .run import ScheduledRun


class Amendments:
    """`open_dates` gathers the dates that are to get another deal, each with its tier."""

    def __init__(self, run: ScheduledRun, ledger: Ledger) -> None:
        self._run, self._ledger = run, ledger
        self.open_dates: dict[date, str] = {}

    def ban(self, deals: Sequence[DealLike]) -> None:
        ledger = self._ledger
        for deal_id, layout in self._named(deals):
            ledger.banned.append(deal_id)
            for held in ledger.deals:
                if same_cards(held.layout) == same_cards(layout):
                    ledger.banned.append(held.id)
                    if isinstance(held, Day) and held.date <= ledger.last_fixed:
                        log.warning(
                            "%s stays on %s, which players may have seen.", held.id, held.date
                        )
        for day in ledger.days:
            if day.id in ledger.banned and day.date > ledger.last_fixed:
                self.open_dates[day.date] = day.tier

    def replace(self, when: date) -> None:
        day = self._scheduled(when)
        self._require_unpublished(when, "replaced")
        self._ledger.banned.append(day.id)
        self.open_dates[when] = day.tier

    def pull(self, when: date) -> None:
        ledger, day = self._ledger, self._scheduled(when)
        if when <= ledger.last_fixed:
            moment = clock.now().isoformat(timespec="seconds")
            ledger.pulled.append(Pulled(when, day.id, day.layout, moment))
        ledger.banned.append(day.id)
        self.open_dates[when] = day.tier

    def pin(self, when: date, deal_id: str, executor: Executor) -> None:
        """Put a deal on a date. If it was planned for another, that date gets a new deal."""
        ledger = self._ledger
        if when not in self.open_dates:
            self._require_unpublished(when, "pinned")
        if not ledger.days and not self.open_dates:
            raise InputError("there is no schedule to pin a deal to")
        if when not in self.open_dates:
            self._scheduled(when)
        with at(f"{when} cannot be pinned"):
            day = pinned_day(when, usable_win(self._run, ledger, deal_id), ledger.rules, executor)
        for other in ledger.days:
            if same_cards(other.layout) == same_cards(day.layout):
                if other.date == when:
                    day = replace(other, order=PINNED)
                elif ledger.is_published(other.date):
                    raise InputError(f"{when} cannot be pinned: {day.id} was given on {other.date}")
                else:
                    self.open_dates[other.date] = ledger.curve[other.date.weekday()]
        self.open_dates.pop(when, None)
        ledger.put(day)

    def replan(self) -> None:
        ledger = self._ledger
        for day in ledger.days:
            if day.date > ledger.last_fixed and day.order != PINNED:
                self.open_dates[day.date] = ledger.curve[day.date.weekday()]

    def _scheduled(self, when: date) -> Day:
        day = self._ledger.on(when)
        if day is None:
            raise InputError(f"{when} is not in the schedule")
        return day

    def _require_unpublished(self, when: date, act: str) -> None:
        if self._ledger.is_published(when):
            raise InputError(
                f"{when} cannot be {act}: it has been exported, so players may have seen it. "
                "In an emergency, --pull changes such a day"
            )

    def _named(self, deals: Sequence[DealLike]) -> Iterator[tuple[str, str]]:
        """Yield each deal's id and layout. It is sought by the run's id, and then by its cards."""
        run, ledger = self._run, self._ledger
        layouts = {each.id: each.layout for each in ledger.deals}
        wins = wins_by_id(run, (each for each in deals if isinstance(each, str)))
        layouts |= {deal_id: win.layout for deal_id, win in wins.items()}
        for each in deals:
            if isinstance(each, str) and each in layouts:
                yield each, layouts[each]
                continue
            name = each if isinstance(each, str) else "that position"
            found = None
            if not isinstance(each, str) or is_deal_id(each) or "/" in each:
                given = as_deal("ban", each, ledger.rules)
                layout = given.position.layout
                found = next((known for known in layouts if layouts[known] == layout), None)
                if not run.catalog.exists():
                    found = found or (given.id if is_deal_id(given.id) else None)
                elif rows := find_rows(run.catalog, ("layout", "id"), [layout]):
                    found = rows[layout][1]
            if not found:
                raise InputError(f"{quoted(name)} is not in {run.catalog}, so it cannot be banned")
            yield found, layout
