"""Making and extending the schedule. A date, once given, changes only when a user names it."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace as replaced
from datetime import date, timedelta

from ...engine.arguments import (
    DateLike,
    DealLike,
    PathLike,
    as_date,
    as_deal,
    as_list,
    as_text,
    as_whole,
    optional,
)
from ...engine.dealers import is_deal_id
from ...engine.errors import CheckFailed, InputError, quoted, require_range
from ...engine.formats.deals import Deal
from ...engine.rules import Position
from ..defaults import DEFAULT_DAYS
from ..messages import counted, log
from ..store.run import Run
from ..store.tables import find_rows, row_count
from ..workers.jobs import Executor
from ..workers.local import local_workers
from .calendar import Calendar, checked_curve, read_calendar, read_days, write_calendar
from .candidates import draw
from .clock import given_or_today, today_in
from .schedule_file import MAX_DAYS, PUBLIC, SECRET, Day, days_left, same_cards, write_schedule
from .secret import KEY_VARIABLE, read_key

_LEAST_TIER_SHARE = 0.18  # a little under the smallest tier's share of all deals


def schedule(
    run: PathLike,
    *,
    days: int | None = None,
    start: DateLike | None = None,
    curve: Sequence[str] | str | None = None,
    key_file: PathLike | None = None,
    replace: DateLike | None = None,
    ban: Iterable[DealLike] | DealLike = (),
    today: DateLike | None = None,
    zone: str = "UTC",
    workers: int | None = None,
) -> list[Day]:
    """Bring the schedule to `days` days in all, and return it. On an error nothing is written.

    Without `days`, a schedule keeps its length, and a new one gets a year.
    """
    stored, key, today = Run.open(run), read_key(key_file), given_or_today(today, zone)
    start, replace = optional(as_date, "start", start), optional(as_date, "replace", replace)
    days, banned = optional(as_whole, "days", days), as_list("ban", ban, (str, Position, Deal))
    if days is not None:
        require_range("the number of days", days, 1, MAX_DAYS)
    with local_workers(workers) as executor, stored.writing(), stored.editing_calendar():
        calendar = read_calendar(stored)
        given = read_days(stored, calendar)
        if curve is not None:
            calendar.curve = checked_curve(_tiers_in(curve))
        last_fixed = max(today, calendar.published_through or today)
        _ban(stored, calendar, given, banned, last_fixed)
        if replace is not None:
            calendar.banned.append(_replaceable(given, replace, last_fixed).id)

        tiers = {
            day.date: day.tier
            for day in given
            if day.id in calendar.banned and day.date > last_fixed
        }
        tiers |= _new_dates(given, calendar, days or len(given) or DEFAULT_DAYS, start, today)
        if len(tiers) > (spare := row_count(stored.catalog) - len(given)):
            raise _too_few(stored, Counter(tiers.values()), spare)
        chosen = _choose(stored, calendar, given, tiers, key, executor)
        if len(chosen) < len(tiers):
            raise _too_few(stored, Counter(tiers[when] for when in tiers if when not in chosen), 0)
        return _store(stored, calendar, given, chosen)


def fill_what_it_can(
    run: Run, days: int, start: date | None, key: bytes | None, executor: Executor
) -> None:
    """As `screen` schedules: up to the first date that the catalog has no deal for."""
    with run.editing_calendar():
        calendar = read_calendar(run)
        given = read_days(run, calendar)
        tiers = _new_dates(given, calendar, days, start, today_in("UTC"))
        chosen = _choose(run, calendar, given, tiers, key, executor)
        unfilled = [when for when in tiers if when not in chosen]
        if unfilled:
            chosen = {when: day for when, day in chosen.items() if when < unfilled[0]}
            shortage = _too_few(run, Counter(tiers[when] for when in unfilled), 0)
            log.warning(
                "Scheduled only %s of %s days: %s", len(given) + len(chosen), days, shortage
            )
        if given or chosen:
            _store(run, calendar, given, chosen)


def check_schedule(
    run: PathLike, min_days: int, *, today: DateLike | None = None, zone: str = "UTC"
) -> int:
    """The days that remain, today included. Raises CheckFailed when they are too few."""
    min_days = as_whole("min_days", min_days)
    require_range("the least number of days", min_days, 0, MAX_DAYS)
    stored = Run.open(run)
    left = days_left(read_days(stored, read_calendar(stored)), given_or_today(today, zone))
    if left < min_days:
        raise CheckFailed(
            f"{counted(left, 'day')} of schedule left, fewer than {min_days}: extend it"
        )
    return left


def _new_dates(
    given: list[Day], calendar: Calendar, days: int, start: date | None, today: date
) -> dict[date, str]:
    first = given[0].date if given else start or today
    if start not in (None, first):
        raise InputError(f"the schedule starts on {first}, not {start}, and given dates never move")
    if (date.max - first).days < days:
        raise InputError(f"{days:,} days from {first} end after the year 9999")
    dates = (first + timedelta(offset) for offset in range(len(given), days))
    return {when: calendar.curve[when.weekday()] for when in dates}


def _tiers_in(curve: Sequence[str] | str) -> list[str]:
    joined = " ".join(as_text("curve", tiers) for tiers in as_list("curve", curve))
    return joined.replace(",", " ").split()


def _in_catalog(run: Run, deals: Sequence[DealLike]) -> Iterator[tuple[str, str]]:
    """The id and layout of each. The catalog's own id comes first, and then the same cards."""
    ids = [each for each in deals if isinstance(each, str)]
    by_id = find_rows(run.catalog, ("id", "layout"), ids) if ids else {}
    for each in deals:
        if isinstance(each, str) and each in by_id:
            yield each, by_id[each][1]
            continue
        name, rows = each if isinstance(each, str) else "that position", {}
        if not isinstance(each, str) or is_deal_id(each) or "/" in each:
            layout = as_deal("ban", each).position.layout
            rows = find_rows(run.catalog, ("layout", "id"), [layout])
        if not rows:
            raise InputError(f"{quoted(name)} is not in {run.catalog}, so it cannot be banned")
        yield rows[layout][1], layout


def _ban(
    run: Run, calendar: Calendar, given: list[Day], deals: Sequence[DealLike], last_fixed: date
) -> None:
    for deal_id, layout in _in_catalog(run, deals):
        twins = [day for day in given if same_cards(day.layout) == same_cards(layout)]
        calendar.banned += [deal_id, *(day.id for day in twins)]
        for day in twins:
            if day.date <= last_fixed:
                log.warning("%s stays on %s, which players may have seen.", day.id, day.date)


def _replaceable(given: list[Day], when: date, last_fixed: date) -> Day:
    day = next((day for day in given if day.date == when), None)
    if day is None:
        raise InputError(f"{when} is not in the schedule")
    if when <= last_fixed:
        raise InputError(
            f"{when} cannot be replaced: players may have seen all days to {last_fixed}"
        )
    return day


def _choose(
    run: Run,
    calendar: Calendar,
    given: list[Day],
    tiers: dict[date, str],
    key: bytes | None,
    executor: Executor,
) -> dict[date, Day]:
    if tiers and not key and any(day.order == SECRET for day in given):
        log.warning(
            "This schedule has had a key, and %s is not set: the new days can be guessed.",
            KEY_VARIABLE,
        )
    used = [*(day.id for day in given), *calendar.banned, *(pick.id for pick in calendar.pool)]
    drawn = draw(run, Counter(tiers.values()), key or b"", used, executor)
    return {
        when: Day(when, *drawn[tier].pop(0), SECRET if key else PUBLIC)
        for when, tier in tiers.items()
        if drawn[tier]
    }


def _store(run: Run, calendar: Calendar, given: list[Day], chosen: dict[date, Day]) -> list[Day]:
    days = {day.date: day for day in given}
    for when, day in chosen.items():
        days[when] = replaced(day, notes=days[when].notes) if when in days else day
    # Bans are stored first, and the new end last, so that a crash between leaves both files sound.
    calendar.banned = list(dict.fromkeys(calendar.banned))
    calendar.last_date = given[-1].date if given else None
    write_calendar(run, calendar)
    if chosen:
        write_schedule(run.schedule, list(days.values()))
        write_calendar(run, replaced(calendar, last_date=max(days)))
    return list(days.values())


def _too_few(run: Run, missing: Counter[str], ungraded: int) -> InputError:
    most = max(missing.values())
    more = max((most + 3 * math.sqrt(most)) / _LEAST_TIER_SHARE - ungraded, 1)
    more = math.ceil(more / 10) * 10
    return InputError(
        f"too few deals for {counted(missing.total(), 'day')}: screen about {more} more "
        f"(--deals {run.read_manifest().deals + more})"
    )
