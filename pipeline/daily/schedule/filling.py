"""Give deals to the dates of a ledger that have none."""

from collections import Counter, deque
from datetime import date, timedelta

from ....engine.errors import InputError, command, require_range
from ....engine.messages import log
from ....solver.grading.tiers import TIERS
from ...workers.jobs import Executor
from .candidates import draw, graded
from .clock import When
from .days import MAX_DAYS, PUBLIC, SECRET, Day, Win
from .editing import commit, open_ledger
from .ledger import Ledger
from .pins import grade_typed_rows
from .run import ScheduledRun
from .secret import KEY_VARIABLE
from .shortage import shortage

_SCHEDULED_ONLY = "Scheduled only %s of %s days: %s. Then %s, with your key, adds the rest."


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
        if lack := _extend(run, ledger, tiers, key, executor):
            rest = command("schedule", run.folder, "--days", days)
            log.warning(_SCHEDULED_ONLY, len(ledger.days), days, lack, rest)
        if ledger.days or ledger.zone:
            commit(run, ledger)


def keep_days_in_hand(
    run: ScheduledRun, ledger: Ledger, days: int, key: bytes | None, executor: Executor
) -> str | None:
    """Extend a ledger so that this many days remain, today included. Return any shortage."""
    length = ledger.length_that_leaves(days)
    require_range("the schedule's whole length", length, 1, MAX_DAYS)
    tiers = new_dates(ledger, length, None)
    lack = _extend(run, ledger, tiers, key, executor, by_lot=True)
    if lack and not ledger.days:
        raise InputError(lack)
    return lack


def _extend(
    run: ScheduledRun,
    ledger: Ledger,
    tiers: dict[date, str],
    key: bytes | None,
    executor: Executor,
    by_lot: bool = False,
) -> str | None:
    """Add days up to the first date for which there is no deal. Return the shortage, if any."""
    drawn = _draw(run, ledger, tiers, key, by_lot)
    lack = shortage(run, ledger, tiers, drawn) if len(drawn) < len(tiers) else None
    _give_out(ledger, tiers, drawn, key, executor)
    return lack


def begin_a_day_sooner(
    run: ScheduledRun, ledger: Ledger, key: bytes | None, executor: Executor
) -> None:
    """Add today, if a schedule that was to begin "today" began tomorrow for want of its zone."""
    today = ledger.real_today
    if ledger.began_today and ledger.zone and ledger.days[0].date == today + timedelta(1):
        tiers = {today: ledger.curve[today.weekday()]}
        _extend(run, ledger, tiers, key, executor)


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
    by_lot: bool = False,
) -> None:
    """Give each of these dates a deal of its tier, or else refuse."""
    is_lost = ledger.source is None and not run.catalog.exists()  # and has since been recovered
    drawn = _draw(run, ledger, tiers, key, by_lot or is_lost)
    if len(drawn) < len(tiers):
        raise InputError(shortage(run, ledger, tiers, drawn))
    _give_out(ledger, tiers, drawn, key, executor)


def _draw(
    run: ScheduledRun, ledger: Ledger, tiers: dict[date, str], key: bytes | None, by_lot: bool
) -> list[Win]:
    if tiers and not key and any(day.order == SECRET for day in ledger.days):
        log.warning(
            "This schedule has had a key, and %s is not set: the new days can be guessed.",
            KEY_VARIABLE,
        )
    return draw(run, ledger, Counter(tiers.values()), key or b"", by_lot)


def _give_out(
    ledger: Ledger, tiers: dict[date, str], drawn: list[Win], key: bytes | None, executor: Executor
) -> None:
    """Grade the drawn deals and put them on the dates, up to the first date that gets none."""
    waiting = {tier: deque(win for win in drawn if win.tier == tier) for tier in TIERS}
    chosen = {}
    for when, tier in sorted(tiers.items()):
        if not waiting[tier]:
            break
        chosen[when] = waiting[tier].popleft()
    picks = zip(chosen, graded(list(chosen.values()), ledger.rules, executor), strict=True)
    ledger.put(*(Day.of(when, pick, SECRET if key else PUBLIC) for when, pick in picks))
