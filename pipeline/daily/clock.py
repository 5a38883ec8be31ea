"""Which day it is. A day is a calendar date in a named zone, never a count of hours."""

from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from ...engine.arguments import DateLike, as_date, as_text, optional
from ...engine.errors import InputError, quoted


class _Remembered(str):
    """The default of `zone`. It reads as UTC, and gives way to a zone that the run remembers."""


REMEMBERED = _Remembered("UTC")


def now() -> datetime:
    return datetime.now(UTC)


def place_of(zone: str) -> ZoneInfo:
    zone = str(as_text("zone", zone))
    try:
        return ZoneInfo(zone)
    except (KeyError, ValueError, OSError):
        raise InputError(
            f"no time zone {quoted(zone)}: name one such as UTC or Europe/Paris"
        ) from None


def today_in(zone: str) -> date:
    return now().astimezone(place_of(zone)).date()


def end_of(day: date, zone: str) -> datetime:
    """By way of UTC, for a zone whose clocks skip midnight."""
    place = place_of(zone)
    return datetime.combine(day + timedelta(1), time(), place).astimezone(UTC).astimezone(place)


class When(NamedTuple):
    """The day that a caller acts on, if not the real one, and the zone, if given."""

    today: date | None = None
    zone: str | None = None

    @classmethod
    def given(cls, today: DateLike | None, zone: str) -> "When":
        place_of(zone)
        day = optional(as_date, "today", today)
        if day and not date.min.year < day.year < date.max.year:
            raise InputError(f"today: {day} is outside the years 2 to 9998")
        return cls(day, None if zone is REMEMBERED else zone)
