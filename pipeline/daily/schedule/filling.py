"""Give deals to the dates of a ledger that have none."""

import math
from collections import Counter
from datetime import date, timedelta

from ....engine.errors import InputError, require_range
from ....engine.messages import amount, log
from ...workers.jobs import Executor
from .candidates import draw
from .clock import When
from .days import MAX_DAYS, PUBLIC, SECRET, Day
from .editing import commit, open_ledger
from .ledger import Ledger
from .pins import grade_typed_rows
from .run import ScheduledRun
from .secret import KEY_VARIABLE

_LEAST_TIER_SHARE = 0.18  # a little under the smallest tier's share of all deals


def fill_what_it_can(
    run: ScheduledRun,
    days: int,
    start: date | None,
    when: When,
    key: bytes | None,
    executor: Executor,
) -> None:
    """Schedule as many of these days as the catalog has deals for."""
    with run.editing_ledger():
        ledger = open_ledger(run, when)
        grade_typed_rows(run, ledger, executor)
        tiers = new_dates(ledger, days, start if days else None)
        _extend(ledger, tiers, _choose(run, ledger, tiers, key, executor))
        if ledger.days or ledger.zone:
            commit(run, ledger)


def keep_days_in_hand(
    run: ScheduledRun, ledger: Ledger, days: int, key: bytes | None, executor: Executor
) -> None:
    """Extend a ledger so that this many days remain, today included."""
    first = ledger.days[0].date if ledger.days else ledger.today
    length = max((ledger.today - first).days, 0) + days
    require_range("the schedule's whole length", length, 1, MAX_DAYS)
    tiers = new_dates(ledger, length, None)
    _extend(ledger, tiers, _choose(run, ledger, tiers, key, executor, may_screen=True))
    if not ledger.days:
        raise _too_few(ledger, Counter(tiers.values()), 0)


def _extend(ledger: Ledger, tiers: dict[date, str], chosen: dict[date, Day]) -> None:
    """Add the chosen days, up to the first date for which no deal was found."""
    unfilled = [each for each in tiers if each not in chosen]
    wanted = len(ledger.days) + len(tiers)
    ledger.put(*(day for day in chosen.values() if not unfilled or day.date < unfilled[0]))
    if unfilled:
        shortage = _too_few(ledger, Counter(tiers[each] for each in unfilled), 0)
        log.warning("Scheduled only %s of %s days: %s", len(ledger.days), wanted, shortage)


def begin_a_day_sooner(
    run: ScheduledRun, ledger: Ledger, key: bytes | None, executor: Executor
) -> None:
    """Add today, if a schedule that was to begin "today" began tomorrow for want of its zone."""
    today = ledger.real_today
    if ledger.began_today and ledger.zone and ledger.days[0].date == today + timedelta(1):
        tiers = {today: ledger.curve[today.weekday()]}
        ledger.put(*_choose(run, ledger, tiers, key, executor).values())


def new_dates(
    ledger: Ledger, days: int, start: date | None, through: date | None = None
) -> dict[date, str]:
    first = ledger.days[0].date if ledger.days else start or ledger.today
    if not ledger.days:
        ledger.began_today = not (start or ledger.zone or ledger.acting_day)
    if start not in (None, first):
        raise InputError(f"the schedule starts on {first}, not {start}, and given dates never move")
    if through:
        days = max(days, (through - first).days + 1)
        require_range(f"the number of days up to {through}", days, 1, MAX_DAYS)
    if (date.max - first).days < days:
        raise InputError(f"{days:,} days from {first} end after the year 9999")
    dates = (first + timedelta(offset) for offset in range(len(ledger.days), days))
    return {when: ledger.curve[when.weekday()] for when in dates}


def fill_all(
    run: ScheduledRun,
    ledger: Ledger,
    tiers: dict[date, str],
    key: bytes | None,
    executor: Executor,
    may_screen: bool = False,
) -> None:
    spare = ledger.wins - len(ledger.days)
    if ledger.source and len(tiers) > ledger.wins and not may_screen:
        raise _too_few(ledger, Counter(tiers.values()), spare)
    chosen = _choose(run, ledger, dict(sorted(tiers.items())), key, executor, may_screen)
    if len(chosen) < len(tiers):
        if not run.catalog.exists() and not chosen:
            raise InputError(
                f"{run.folder} has no catalog to choose from: `screen` builds it again"
            )
        raise _too_few(ledger, Counter(tiers[when] for when in tiers if when not in chosen), 0)
    ledger.put(*chosen.values())


def _choose(
    run: ScheduledRun,
    ledger: Ledger,
    tiers: dict[date, str],
    key: bytes | None,
    executor: Executor,
    may_screen: bool = False,
) -> dict[date, Day]:
    if tiers and not key and any(day.order == SECRET for day in ledger.days):
        log.warning(
            "This schedule has had a key, and %s is not set: the new days can be guessed.",
            KEY_VARIABLE,
        )
    drawn = draw(run, ledger, Counter(tiers.values()), key or b"", executor, may_screen)
    return {
        when: Day.of(when, drawn[tier].pop(0), SECRET if key else PUBLIC)
        for when, tier in tiers.items()
        if drawn[tier]
    }


def _too_few(ledger: Ledger, missing: Counter[str], ungraded: int) -> InputError:
    most = max(missing.values())
    more = max((most + 3 * math.sqrt(most)) / _LEAST_TIER_SHARE - ungraded, 1)
    more = math.ceil(more / 10) * 10
    return InputError(
        f"too few deals for {amount(missing.total(), 'day')}: screen about {more} more "
        f"(--deals {(ledger.source.deals if ledger.source else 0) + more})"
    )
