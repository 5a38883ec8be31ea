"""calendar.json: what a schedule must remember, and a spreadsheet should not have to."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from ...engine.errors import InputError, quoted
from ...solver.grading.tiers import TIERS
from ..store.files import WRITTEN_FORMAT, read_json, write_json
from ..store.run import Run
from .schedule_file import Day, read_schedule

DEFAULT_CURVE = ("easy", "easy", "medium", "medium", "hard", "expert", "expert")


class Pick(NamedTuple):
    """A graded deal of the catalog."""

    id: str
    layout: str
    tier: str
    par: int


@dataclass
class Calendar:
    curve: tuple[str, ...] = DEFAULT_CURVE  # the tier of each weekday, Monday first
    banned: list[str] = field(default_factory=list)
    pool: list[Pick] = field(default_factory=list)  # all that were ever offered as new games
    last_date: date | None = None  # tells a schedule that has lost its end from a short one
    published_through: date | None = None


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
    document = read_json(run.calendar)
    try:
        last, published = document["last_date"], document["published_through"]
        pool = [
            Pick(str(p["id"]), str(p["layout"]), p["tier"], int(p["par"])) for p in document["pool"]
        ]
        for pick in pool:
            checked_curve([pick.tier])
        return Calendar(
            checked_curve(document["curve"]),
            [str(deal_id) for deal_id in document["banned"]],
            pool,
            date.fromisoformat(last) if last else None,
            date.fromisoformat(published) if published else None,
        )
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise InputError(f"{run.calendar}: damaged: {error}") from None


def write_calendar(run: Run, calendar: Calendar) -> None:
    document = {
        "format": WRITTEN_FORMAT,
        "curve": calendar.curve,
        "last_date": calendar.last_date and calendar.last_date.isoformat(),
        "published_through": calendar.published_through and calendar.published_through.isoformat(),
        "banned": calendar.banned,
        "pool": [pick._asdict() for pick in calendar.pool],
    }
    write_json(run.calendar, document)


def read_days(run: Run, calendar: Calendar) -> list[Day]:
    """The schedule, unless dates have gone from it: making them again could change them.

    Until a day has been published, removing the whole file is the way to start over.
    """
    days = read_schedule(run.schedule)
    if not run.schedule.exists() and not calendar.published_through:
        return days
    if calendar.last_date and (not days or days[-1].date < calendar.last_date):
        raise InputError(
            f"{run.schedule}: dates up to {calendar.last_date} were given, and some are gone. "
            f"Restore the file, or delete {run.calendar.name} to accept the loss"
        )
    return days
