"""Giving deals to the dates of a calendar that have none."""

import math
from collections import Counter
from datetime import date, timedelta

from ....engine.errors import InputError, require_range
from ...catalog.files.run import Run
from ...messages import amount, log
from ...workers.jobs import Executor
from .candidates import draw
from .clock import When
from .days import MAX_DAYS, PUBLIC, SECRET, Day
from .editing import commit, open_calendar
from .ledger import Calendar
from .pins import grade_typed_rows
from .secret import KEY_VARIABLE

_LEAST_TIER_SHARE = 0.18  # a little under the smallest tier's share of all deals


def fill_what_it_can(
    run: Run, days: int, start: date | None, when: When, key: bytes | None, executor: Executor
) -> None:
    """As `screen` schedules."""
    with run.editing_calendar():
        calendar = open_calendar(run, when)
        grade_typed_rows(run, calendar, executor)
        tiers = new_dates(calendar, days, start if days else None)
        _extend(calendar, tiers, _choose(run, calendar, tiers, key, executor))
        if calendar.days or calendar.zone:
            commit(run, calendar)


def keep_days_in_hand(
    run: Run, calendar: Calendar, days: int, key: bytes | None, executor: Executor
) -> None:
    """Extend a calendar so that this many days remain, today included."""
    first = calendar.days[0].date if calendar.days else calendar.today
    length = max((calendar.today - first).days, 0) + days
    require_range("the schedule's whole length", length, 1, MAX_DAYS)
    tiers = new_dates(calendar, length, None)
    _extend(calendar, tiers, _choose(run, calendar, tiers, key, executor, may_screen=True))
    if not calendar.days:
        raise _too_few(calendar, Counter(tiers.values()), 0)


def _extend(calendar: Calendar, tiers: dict[date, str], chosen: dict[date, Day]) -> None:
    """Up to the first date for which no deal was found."""
    unfilled = [each for each in tiers if each not in chosen]
    wanted = len(calendar.days) + len(tiers)
    calendar.put(*(day for day in chosen.values() if not unfilled or day.date < unfilled[0]))
    if unfilled:
        shortage = _too_few(calendar, Counter(tiers[each] for each in unfilled), 0)
        log.warning("Scheduled only %s of %s days: %s", len(calendar.days), wanted, shortage)


def begin_a_day_sooner(run: Run, calendar: Calendar, key: bytes | None, executor: Executor) -> None:
    """A schedule that was to begin "today" before its zone was known may have begun tomorrow."""
    today = calendar.real_today
    if calendar.began_today and calendar.zone and calendar.days[0].date == today + timedelta(1):
        tiers = {today: calendar.curve[today.weekday()]}
        calendar.put(*_choose(run, calendar, tiers, key, executor).values())


def new_dates(
    calendar: Calendar, days: int, start: date | None, through: date | None = None
) -> dict[date, str]:
    first = calendar.days[0].date if calendar.days else start or calendar.today
    if not calendar.days:
        calendar.began_today = not (start or calendar.zone or calendar.acting_day)
    if start not in (None, first):
        raise InputError(f"the schedule starts on {first}, not {start}, and given dates never move")
    if through:
        days = max(days, (through - first).days + 1)
        require_range(f"the number of days up to {through}", days, 1, MAX_DAYS)
    if (date.max - first).days < days:
        raise InputError(f"{days:,} days from {first} end after the year 9999")
    dates = (first + timedelta(offset) for offset in range(len(calendar.days), days))
    return {when: calendar.curve[when.weekday()] for when in dates}


def fill_all(
    run: Run,
    calendar: Calendar,
    tiers: dict[date, str],
    key: bytes | None,
    executor: Executor,
    may_screen: bool = False,
) -> None:
    spare = calendar.wins - len(calendar.days)
    if calendar.source and len(tiers) > calendar.wins and not may_screen:
        raise _too_few(calendar, Counter(tiers.values()), spare)
    chosen = _choose(run, calendar, dict(sorted(tiers.items())), key, executor, may_screen)
    if len(chosen) < len(tiers):
        if not run.catalog.exists() and not chosen:
            raise InputError(
                f"{run.folder} has no catalog to choose from: `screen` builds it again"
            )
        raise _too_few(calendar, Counter(tiers[when] for when in tiers if when not in chosen), 0)
    calendar.put(*chosen.values())


def _choose(
    run: Run,
    calendar: Calendar,
    tiers: dict[date, str],
    key: bytes | None,
    executor: Executor,
    may_screen: bool = False,
) -> dict[date, Day]:
    if tiers and not key and any(day.order == SECRET for day in calendar.days):
        log.warning(
            "This schedule has had a key, and %s is not set: the new days can be guessed.",
            KEY_VARIABLE,
        )
    drawn = draw(run, calendar, Counter(tiers.values()), key or b"", executor, may_screen)
    return {
        when: Day.of(when, drawn[tier].pop(0), SECRET if key else PUBLIC)
        for when, tier in tiers.items()
        if drawn[tier]
    }


def _too_few(calendar: Calendar, missing: Counter[str], ungraded: int) -> InputError:
    most = max(missing.values())
    more = max((most + 3 * math.sqrt(most)) / _LEAST_TIER_SHARE - ungraded, 1)
    more = math.ceil(more / 10) * 10
    return InputError(
        f"too few deals for {amount(missing.total(), 'day')}: screen about {more} more "
        f"(--deals {(calendar.source.deals if calendar.source else 0) + more})"
    )
