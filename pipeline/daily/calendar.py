"""calendar.json: the ledger of what is public, the plan as last checked, and the run's settings."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from datetime import date
from typing import Any, NamedTuple

from ...engine.errors import InputError, quoted
from ...solver.grading.tiers import TIERS
from ..store.files import WRITTEN_FORMAT, NewerFormat, read_json, write_json
from ..store.run import Manifest, Run
from .clock import When, place_of, today_in
from .days import ORDERS, Day, Pick, checked_layout

DEFAULT_CURVE = ("easy", "easy", "medium", "medium", "hard", "expert", "expert")

_ADVICE = "Restore it from a backup, or make it again with `schedule --recover DIR`"


class Pulled(NamedTuple):
    """A day that was changed on purpose after players may have seen it."""

    date: str
    id: str
    layout: str
    at: str


@dataclass
class Calendar:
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
    losses: int | None = None  # a ledger of format 2 does not say

    # The rows that schedule.csv is about to be given, each with the id that it had there.
    unwritten: dict[date, str | None] = field(default_factory=dict)

    # The rest is never stored.
    last_date_of_format_1: date | None = None
    is_format_1: bool = False  # then its days are in schedule.csv alone
    acting_day: date | None = None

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


def read_calendar(run: Run) -> Calendar:
    if not run.calendar.exists():
        return Calendar()
    try:
        document = read_json(run.calendar)
    except NewerFormat:
        raise
    except InputError as error:
        raise InputError(f"{error}. {_ADVICE}") from None
    try:
        calendar = Calendar(
            curve=checked_curve(document["curve"]),
            banned=[str(deal_id) for deal_id in document["banned"]],
            pool=[_pick(each) for each in document["pool"]],
        )
        if document["format"] == 1:
            calendar.is_format_1 = True
            calendar.last_date_of_format_1 = _date(document["last_date"])
            calendar.published_through = _date(document["published_through"])
        else:
            _read_format_2(document, calendar, run)
            _read_later_keys(document, calendar)
        return calendar
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise InputError(f"{run.calendar}: damaged: {cause}. {_ADVICE}") from None


def _read_format_2(document: dict[str, Any], calendar: Calendar, run: Run) -> None:
    published = [_day(each) for each in document["published"]]
    calendar.days = published + [_day(each) for each in document["planned"]]
    calendar.published_through = published[-1].date if published else None
    for place, day in enumerate(calendar.days):
        if (day.date - calendar.days[0].date).days != place:
            raise ValueError(f"{day.date} does not follow the day before it")
    calendar.pulled = [
        Pulled(*(str(each[n]) for n in Pulled._fields)) for each in document["pulled"]
    ]
    calendar.zone = document["zone"] and place_of(document["zone"]).key
    calendar.began_today = bool(document["began_today"])
    calendar.pool_size = None if document["pool_size"] is None else int(document["pool_size"])
    calendar.pool_lacks = {tier: int(wins) for tier, wins in document["pool_lacks"].items()}
    calendar.source = document["source"] and Manifest.from_json(document["source"], run.calendar)
    calendar.wins = int(document["wins"])
    calendar.unwritten = {date.fromisoformat(d): was for d, was in document["unwritten"].items()}


def _read_later_keys(document: dict[str, Any], calendar: Calendar) -> None:
    """A ledger of format 2 may lack these."""
    calendar.exported_on = _date(document.get("exported_on"))
    calendar.losses = None if document.get("losses") is None else int(document["losses"])
    calendar.late = [date.fromisoformat(when) for when in document.get("late", [])]
    calendar.pulled_before_recovery = list(map(str, document.get("pulled_before_recovery", [])))
    for when, number in document.get("renumbered", {}).items():
        calendar.renumbered[date.fromisoformat(when)] = int(number)


def _date(text: str | None) -> date | None:
    return date.fromisoformat(text) if text else None


def _pick(record: dict[str, Any]) -> Pick:
    solution, (tier, *_) = record.get("solution"), checked_curve([record["tier"]])
    layout = checked_layout(record["layout"])
    return Pick(str(record["id"]), layout, tier, int(record["par"]), solution and str(solution))


def _day(record: dict[str, Any]) -> Day:
    pick, order = _pick(record), ORDERS[ORDERS.index(record["order"])]
    proof = (record["shortest"] is True, int(record["work_tried"]))
    return Day(date.fromisoformat(record["date"]), *pick[:4], order, (), pick.solution, *proof)


def write_calendar(run: Run, calendar: Calendar) -> None:
    def records(are_published: bool) -> list[dict[str, Any]]:
        return [
            {name: value for name, value in vars(day).items() if name != "notes"}
            | {"date": day.date.isoformat()}
            for day in calendar.days
            if calendar.is_published(day.date) == are_published
        ]

    document = {
        "format": WRITTEN_FORMAT,
        "source": calendar.source and asdict(calendar.source),
        "wins": calendar.wins,
        "losses": calendar.losses,
        "zone": calendar.zone,
        "curve": calendar.curve,
        "began_today": calendar.began_today,
        "last_date": calendar.days[-1].date.isoformat() if calendar.days else None,
        "published_through": calendar.published_through and calendar.published_through.isoformat(),
        "exported_on": calendar.exported_on and calendar.exported_on.isoformat(),
        "renumbered": {when.isoformat(): number for when, number in calendar.renumbered.items()},
        "late": [when.isoformat() for when in calendar.late],
        "banned": list(dict.fromkeys(calendar.banned)),
        "pulled": [each._asdict() for each in calendar.pulled],
        "pulled_before_recovery": calendar.pulled_before_recovery,
        "published": records(True),
        "planned": records(False),
        "unwritten": {when.isoformat(): was for when, was in calendar.unwritten.items()},
        "pool_size": calendar.pool_size,
        "pool_lacks": calendar.pool_lacks,
        "pool": [pick._asdict() for pick in calendar.pool],
    }
    write_json(run.calendar, document)


def backup_in(run: Run) -> Calendar | None:
    """The calendar of a folder whose run is still to be built again, if it has one of ours."""
    try:
        if not run.calendar.exists() or (run.manifest.exists() and run.read_manifest().deals):
            return None
        return read_calendar(run)
    except NewerFormat:
        raise
    except InputError:
        return None
