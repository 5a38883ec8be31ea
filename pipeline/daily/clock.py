"""Which day it is. A day is a calendar date in a named zone, never a count of hours."""

from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

from ...engine.arguments import DateLike, as_date, as_text
from ...engine.errors import InputError, quoted


def now() -> datetime:
    return datetime.now(UTC)


def given_or_today(today: DateLike | None, zone: str) -> date:
    """The day that a caller names, or else the real one. The zone is checked either way."""
    real = today_in(zone)
    return real if today is None else as_date("today", today)


def today_in(zone: str) -> date:
    zone = as_text("zone", zone)
    try:
        place = ZoneInfo(zone)
    except (KeyError, ValueError, OSError):
        raise InputError(
            f"no time zone {quoted(zone)}: name one such as UTC or Europe/Paris"
        ) from None
    return now().astimezone(place).date()
