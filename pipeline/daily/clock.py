"""Which day it is. A day is a calendar date in a named zone, never a count of hours."""

from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

from ...engine.errors import InputError, quoted


def now() -> datetime:
    return datetime.now(UTC)


def today_in(zone: str) -> date:
    try:
        place = ZoneInfo(zone)
    except (KeyError, ValueError, OSError):
        raise InputError(
            f"no time zone {quoted(zone)}: name one such as UTC or Europe/Paris"
        ) from None
    return now().astimezone(place).date()
