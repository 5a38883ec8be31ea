"""The ledger holds what is public, the plan as it was last checked, and the run's settings."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from ....engine.errors import InputError, quoted
from ....engine.games import OUR_RULES, Rules
from ....engine.rules import has_unburied_king
from ....solver.grading.tiers import TIERS
from ...catalog.files.run import Manifest
from .clock import When, today_in
from .days import Day, Pick

DEFAULT_CURVE = ("easy", "easy", "medium", "medium", "hard", "expert", "expert")


@dataclass(frozen=True)
class Pulled:
    """This records a day that was changed on purpose after players may have seen it."""

    date: datetime.date
    id: str
    layout: str
    at: str


@dataclass
class Ledger:
    days: list[Day] = field(default_factory=list)  # every date from the first, with no gap
    published_through: date | None = None
    exported_on: date | None = None  # the latest "today" of any export
    renumbered: dict[date, int] = field(default_factory=dict)  # where the count of days jumps
    late: list[date] = field(default_factory=list)  # days first exported after they had ended
    pulled: list[Pulled] = field(default_factory=list)
    pulled_before_recovery: list[str] = field(default_factory=list)  # only their ids are known
    banned: list[str] = field(default_factory=list)
    curve: tuple[str, ...] = DEFAULT_CURVE  # the tier of each weekday, Monday first
    zone: str | None = None
    began_today: bool = False  # its first day was not chosen, and is the day that it was made

    pool: list[Pick] = field(default_factory=list)  # all that are kept from the schedule for it
    pool_size: int | None = None  # as last exported
    pool_lacks: dict[str, int] = field(default_factory=dict)  # the wins among which a tier ran out

    rules: Rules = OUR_RULES
    source: Manifest | None = None  # enough to rebuild the run
    wins: int = 0
    losses: int | None = None  # None if it is not known

    # The rows that schedule.csv is about to be given, each with the id that it had there.
    unwritten: dict[date, str | None] = field(default_factory=dict)

    acting_day: date | None = None  # never stored

    def act(self, when: When) -> None:
        self.zone, self.acting_day = when.zone or self.zone, when.today

    @property
    def real_today(self) -> date:
        return today_in(self.zone or "UTC")

    @property
    def today(self) -> date:
        return self.acting_day or self.real_today

    @property
    def last_begun(self) -> date:
        """Return the last day that has begun, whatever earlier day a caller acts on."""
        return max(self.today, self.real_today)

    @property
    def last_fixed(self) -> date:
        """Return the last day that is never chosen again, unless its date is named."""
        return max(self.last_begun, self.published_through or date.min)

    @property
    def published_days(self) -> list[Day]:
        return [day for day in self.days if self.is_published(day.date)]

    @property
    def pulled_ids(self) -> list[str]:
        return list(
            dict.fromkeys([*self.pulled_before_recovery, *(each.id for each in self.pulled)])
        )

    @property
    def deals(self) -> list[Day | Pick]:
        return [*self.days, *self.pool]

    @property
    def run_rules(self) -> Rules:
        """Return the rules of its run. An older ledger shows unburied Kings only by its deals."""
        layouts = () if self.rules.fillers else (deal.layout for deal in self.deals)
        is_stated = bool(self.source and self.source.unburied_kings)
        return self.rules._replace(unburied_kings=is_stated or any(map(has_unburied_king, layouts)))

    def is_published(self, when: date) -> bool:
        return self.published_through is not None and when <= self.published_through

    def forget_early_lateness(self) -> None:
        """Undo what a fast clock did. A day that is public before it has ended is not late."""
        today = self.real_today
        if self.days and self.days[0].date <= today:  # or else it is this clock that is wrong
            self.late = [when for when in self.late if when < today]

    def was_pulled(self, day: Day) -> bool:
        return any(each.date == day.date and each.layout == day.layout for each in self.pulled)

    def number_of(self, when: date) -> int:
        """Return a day's number. The first is 1, unless a recovered folder had it otherwise."""
        jumps = [each for each in self.renumbered if each <= when]
        start = max(jumps, default=self.days[0].date)
        return self.renumbered.get(start, 1) + (when - start).days

    def length_that_leaves(self, days: int) -> int:
        """Return the schedule's whole length when this many days remain, today included."""
        first = self.days[0].date if self.days else self.today
        return max((self.today - first).days, 0) + days

    def on(self, when: date) -> Day | None:
        place = (when - self.days[0].date).days if self.days else -1
        return self.days[place] if 0 <= place < len(self.days) else None

    def put(self, *days: Day) -> None:
        by_date = {day.date: day for day in (*self.days, *days)}
        self.days = [by_date[when] for when in sorted(by_date)]


def checked_curve(tiers: Sequence[str]) -> tuple[str, ...]:
    curve = tuple(tier.strip().lower() for tier in tiers)
    for tier in curve:
        if tier not in TIERS:
            raise InputError(f"the curve: no tier {quoted(tier)}: choose from {', '.join(TIERS)}")
    if len(curve) not in (1, 7):
        raise InputError(f"the curve: give 7 tiers, Monday first, or 1 for all, not {len(curve)}")
    return curve * (7 // len(curve))
