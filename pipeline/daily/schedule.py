"""Making and extending the schedule. A date, once given, changes only when a user names it."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext
from datetime import date, timedelta

from ...engine.arguments import (
    DateLike,
    DealLike,
    PathLike,
    as_date,
    as_flag,
    as_list,
    as_path,
    as_text,
    as_whole,
    optional,
    wrong_type,
)
from ...engine.errors import CheckFailed, InputError, require_range
from ...engine.formats.deals import Deal
from ...engine.rules import Position
from ...solver.verdict import DEFAULT_WORK_LIMIT, checked_work_limit
from ..defaults import DEFAULT_DAYS
from ..messages import counted, log
from ..store.run import Run
from ..workers.jobs import Executor
from ..workers.local import local_workers
from .amend import Amendments
from .calendar import Calendar, checked_curve
from .candidates import draw
from .clock import REMEMBERED, When
from .days import MAX_DAYS, PUBLIC, SECRET, Day, days_left
from .ledger import commit, open_calendar, open_run
from .pins import grade_typed_rows
from .pool import release_pool as give_back
from .secret import KEY_VARIABLE, read_key
from .shortest_pars import prove_pars, require_prover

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
    zone: str = REMEMBERED,
    workers: int | None = None,
    pin: Mapping[DateLike, str] | tuple[DateLike, str] | None = None,
    pull: DateLike | None = None,
    replan: bool = False,
    release_pool: bool = False,
    recover: PathLike | None = None,
    shortest: bool = False,
    work_limit: int = DEFAULT_WORK_LIMIT,
) -> list[Day]:
    """Bring the schedule to `days` days in all, and return it. On an error nothing is written.

    Without `days`, a schedule keeps its length, and a new one gets a year.
    """
    stored, key, when = open_run(run), read_key(key_file), When.given(today, zone)
    start, replace = optional(as_date, "start", start), optional(as_date, "replace", replace)
    days, banned = optional(as_whole, "days", days), as_list("ban", ban, (str, Position, Deal))
    pins, pull = _pins_in(pin), optional(as_date, "pull", pull)
    replan, release_pool = as_flag("replan", replan), as_flag("release_pool", release_pool)
    recover, work_limit = optional(as_path, "recover", recover), checked_work_limit(work_limit)
    if days is not None:
        require_range("the number of days", days, 1, MAX_DAYS)
    if as_flag("shortest", shortest):
        require_prover()
    # An emergency does not wait for a long screen.
    with local_workers(workers) as executor, nullcontext() if pull else stored.writing():
        with stored.editing_calendar():
            calendar = open_calendar(stored, when, recovering=recover is not None)
            grade_typed_rows(stored, calendar, executor)
            if curve is not None:
                calendar.curve = checked_curve(_tiers_in(curve))
            if release_pool:
                give_back(calendar)
            acts = Amendments(stored, calendar)
            if recover is not None:
                acts.recover(recover)
            acts.ban(banned)
            if replace is not None:
                acts.replace(replace)
            if pull is not None:
                acts.pull(pull)
            if replan:
                acts.replan()
            length = days or len(calendar.days) or DEFAULT_DAYS
            acts.open_dates |= _new_dates(calendar, length, start, max(pins, default=None))
            for pinned_date, deal_id in pins.items():
                acts.pin(pinned_date, deal_id, executor)
            _fill_all(stored, calendar, acts.open_dates, key, executor)
            commit(stored, calendar)
        return prove_pars(stored, when, work_limit, executor) if shortest else calendar.days


def fill_what_it_can(
    run: Run, days: int, start: date | None, when: When, key: bytes | None, executor: Executor
) -> None:
    """As `screen` schedules: up to the first date that the catalog has no deal for."""
    with run.editing_calendar():
        calendar = open_calendar(run, when)
        grade_typed_rows(run, calendar, executor)
        tiers = _new_dates(calendar, days, start if days else None)
        chosen = _choose(run, calendar, tiers, key, executor)
        if unfilled := [each for each in tiers if each not in chosen]:
            chosen = {each: day for each, day in chosen.items() if each < unfilled[0]}
            shortage = _too_few(calendar, Counter(tiers[each] for each in unfilled), 0)
            total = len(calendar.days) + len(chosen)
            log.warning("Scheduled only %s of %s days: %s", total, days, shortage)
        calendar.put(*chosen.values())
        if calendar.days or calendar.zone:
            commit(run, calendar)


def begin_a_day_sooner(run: Run, calendar: Calendar, executor: Executor) -> None:
    """A schedule that was to begin "today" before its zone was known may have begun tomorrow."""
    today = calendar.real_today
    if calendar.began_today and calendar.zone and calendar.days[0].date == today + timedelta(1):
        tiers = {today: calendar.curve[today.weekday()]}
        calendar.put(*_choose(run, calendar, tiers, read_key(None), executor).values())


def check_schedule(
    run: PathLike, min_days: int, *, today: DateLike | None = None, zone: str = REMEMBERED
) -> int:
    """The days that remain, today included. Raises CheckFailed when they are too few."""
    min_days = as_whole("min_days", min_days)
    require_range("the least number of days", min_days, 0, MAX_DAYS)
    calendar = open_calendar(open_run(run), When.given(today, zone))
    left = days_left(calendar.days, calendar.today)
    if left < min_days:
        raise CheckFailed(
            f"{counted(left, 'day')} of schedule left, fewer than {min_days}: extend it"
        )
    return left


def _new_dates(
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


def _tiers_in(curve: Sequence[str] | str) -> list[str]:
    joined = " ".join(as_text("curve", tiers) for tiers in as_list("curve", curve))
    return joined.replace(",", " ").split()


def _pins_in(pin: object) -> dict[date, str]:
    if isinstance(pin, tuple | list) and len(pin) == 2:
        pin = {as_date("pin", pin[0]): pin[1]}
    if not isinstance(pin, Mapping | None):
        raise wrong_type("pin", "a date and an id, or a dict of those", pin)
    return {as_date("pin", when): as_text("pin", name) for when, name in (pin or {}).items()}


def _fill_all(
    run: Run, calendar: Calendar, tiers: dict[date, str], key: bytes | None, executor: Executor
) -> None:
    spare = calendar.wins - len(calendar.days)
    if calendar.source and len(tiers) > calendar.wins:
        raise _too_few(calendar, Counter(tiers.values()), spare)
    chosen = _choose(run, calendar, dict(sorted(tiers.items())), key, executor)
    if len(chosen) < len(tiers):
        if not run.catalog.exists() and not chosen:
            raise InputError(
                f"{run.folder} has no catalog to choose from: `screen` builds it again"
            )
        raise _too_few(calendar, Counter(tiers[when] for when in tiers if when not in chosen), 0)
    calendar.put(*chosen.values())


def _choose(
    run: Run, calendar: Calendar, tiers: dict[date, str], key: bytes | None, executor: Executor
) -> dict[date, Day]:
    if tiers and not key and any(day.order == SECRET for day in calendar.days):
        log.warning(
            "This schedule has had a key, and %s is not set: the new days can be guessed.",
            KEY_VARIABLE,
        )
    drawn = draw(run, calendar, Counter(tiers.values()), key or b"", executor)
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
        f"too few deals for {counted(missing.total(), 'day')}: screen about {more} more "
        f"(--deals {(calendar.source.deals if calendar.source else 0) + more})"
    )
