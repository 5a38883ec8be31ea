"""calendar.json: the ledger of what is public, the plan as last checked, and the run's settings."""

import itertools
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import date
from typing import Any, NamedTuple

from ....engine.errors import InputError, quoted
from ....solver.grading.tiers import TIERS
from ...catalog.files.run import Backup, Manifest
from ...store.files import WRITTEN_FORMAT, NewerFormat, if_sound, read_json, write_json
from .clock import When, place_of, today_in
from .days import ORDERS, Day, Pick, checked_layout
from .old_formats import upgraded_ledger
from .run import ScheduledRun

DEFAULT_CURVE = ("easy", "easy", "medium", "medium", "hard", "expert", "expert")

_ADVICE = "Restore it from a backup, or make it again with `schedule --recover DIR`"


class Pulled(NamedTuple):
    """A day that was changed on purpose after players may have seen it."""

    date: str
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
        """A day that has begun has done so whatever day a caller acts on."""
        return max(self.today, self.real_today)

    @property
    def last_fixed(self) -> date:
        """No day up to this one is chosen again, unless its date is named."""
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

    def is_published(self, when: date) -> bool:
        return self.published_through is not None and when <= self.published_through

    def was_pulled(self, day: Day) -> bool:
        when = day.date.isoformat()
        return any(each.date == when and each.layout == day.layout for each in self.pulled)

    def number_of(self, when: date) -> int:
        """The first day is number 1, unless a recovered folder had numbered it otherwise."""
        jumps = [each for each in self.renumbered if each <= when]
        start = max(jumps, default=self.days[0].date)
        return self.renumbered.get(start, 1) + (when - start).days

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


def read_ledger(run: ScheduledRun) -> Ledger:
    if not run.ledger.exists():
        return Ledger()
    try:
        document = read_json(run.ledger)
    except NewerFormat:
        raise
    except InputError as error:
        raise InputError(f"{error}. {_ADVICE}") from None
    try:
        return _ledger_in(upgraded_ledger(document), run)
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise InputError(f"{run.ledger}: damaged: {cause}. {_ADVICE}") from None


def _ledger_in(document: dict[str, Any], run: ScheduledRun) -> Ledger:
    published = [_day(each) for each in document["published"]]
    days = published + [_day(each) for each in document["planned"]]
    for before, day in itertools.pairwise(days):
        if (day.date - before.date).days != 1:
            raise ValueError(f"{day.date} does not follow the day before it")
    through = published[-1].date if published else _date(document["published_through"])
    return Ledger(
        days=days,
        published_through=through,
        exported_on=_date(document["exported_on"]),
        renumbered={date.fromisoformat(when): int(n) for when, n in document["renumbered"].items()},
        late=[date.fromisoformat(when) for when in document["late"]],
        pulled=[_pulled(each) for each in document["pulled"]],
        pulled_before_recovery=[str(deal_id) for deal_id in document["pulled_before_recovery"]],
        banned=[str(deal_id) for deal_id in document["banned"]],
        curve=checked_curve(document["curve"]),
        zone=document["zone"] and place_of(document["zone"]).key,
        began_today=bool(document["began_today"]),
        pool=[_pick(each) for each in document["pool"]],
        pool_size=_number(document["pool_size"]),
        pool_lacks={tier: int(wins) for tier, wins in document["pool_lacks"].items()},
        source=document["source"] and Manifest.from_json(document["source"], run.ledger),
        wins=int(document["wins"]),
        losses=_number(document["losses"]),
        unwritten={date.fromisoformat(when): was for when, was in document["unwritten"].items()},
    )


def _number(value: Any) -> int | None:
    return None if value is None else int(value)


def _pulled(record: dict[str, Any]) -> Pulled:
    return Pulled(*(str(record[name]) for name in Pulled._fields))


def _date(text: str | None) -> date | None:
    return date.fromisoformat(text) if text else None


def _pick(record: dict[str, Any]) -> Pick:
    return Pick(
        id=str(record["id"]),
        layout=checked_layout(record["layout"]),
        tier=checked_curve([record["tier"]])[0],
        par=int(record["par"]),
        solution=str(record["solution"]) if record.get("solution") else None,
    )


def _day(record: dict[str, Any]) -> Day:
    if record["order"] not in ORDERS:
        raise ValueError(f"{quoted(str(record['order']))} is no order")
    day = Day.of(date.fromisoformat(record["date"]), _pick(record), record["order"])
    return replace(day, shortest=record["shortest"] is True, work_tried=int(record["work_tried"]))


def write_ledger(run: ScheduledRun, ledger: Ledger) -> None:
    def records(are_published: bool) -> list[dict[str, Any]]:
        return [
            {name: value for name, value in vars(day).items() if name != "notes"}
            | {"date": day.date.isoformat()}
            for day in ledger.days
            if ledger.is_published(day.date) == are_published
        ]

    document = {
        "format": WRITTEN_FORMAT,
        "source": ledger.source and asdict(ledger.source),
        "wins": ledger.wins,
        "losses": ledger.losses,
        "zone": ledger.zone,
        "curve": ledger.curve,
        "began_today": ledger.began_today,
        "last_date": ledger.days[-1].date.isoformat() if ledger.days else None,
        "published_through": ledger.published_through and ledger.published_through.isoformat(),
        "exported_on": ledger.exported_on and ledger.exported_on.isoformat(),
        "renumbered": {when.isoformat(): number for when, number in ledger.renumbered.items()},
        "late": [when.isoformat() for when in ledger.late],
        "banned": list(dict.fromkeys(ledger.banned)),
        "pulled": [each._asdict() for each in ledger.pulled],
        "pulled_before_recovery": ledger.pulled_before_recovery,
        "published": records(True),
        "planned": records(False),
        "unwritten": {when.isoformat(): was for when, was in ledger.unwritten.items()},
        "pool_size": ledger.pool_size,
        "pool_lacks": ledger.pool_lacks,
        "pool": [pick._asdict() for pick in ledger.pool],
    }
    write_json(run.ledger, document)


def backup_in(run: ScheduledRun) -> Backup | None:
    """Return what a sound ledger remembers of its run, if that is still to be built again."""
    if not run.ledger.exists():
        return None
    if run.manifest.exists():
        manifest = if_sound(run.read_manifest)
        if manifest is None or manifest.deals:
            return None
    ledger = if_sound(lambda: read_ledger(run))
    return Backup(ledger.source, (run.ledger, run.plan)) if ledger else None
