"""Lengthen a schedule, and give deals to the dates that have none."""

from collections import Counter, deque
from datetime import date, timedelta

from ....engine.errors import InputError, require_range
from ....solver.grading.tiers import TIERS
from .candidates import draw, graded
from .days import MAX_DAYS, SECRET, Day, Vacancies, Win
from .draft import Draft
from .shortage import shortage


def new_dates(
    draft: Draft, length: int, start: date | None, through: date | None = None
) -> Vacancies:
    """Return the dates that bring the schedule to this length, and at least to `through`."""
    settings, schedule = draft.ledger.settings, draft.ledger.schedule
    first = schedule.first if schedule else start or draft.today
    if not schedule:
        settings.began_today = not (start or settings.zone or draft.when.today)
    if start not in (None, first):
        raise InputError(f"the schedule starts on {first}, not {start}, and given dates never move")
    if through:
        length = max(length, (through - first).days + 1)
        require_range(f"the number of days up to {through}", length, 1, MAX_DAYS)
    if (date.max - first).days < length:
        raise InputError(f"{length:,} days from {first} end after the year 9999")
    dates = (first + timedelta(offset) for offset in range(len(schedule), length))
    return {when: settings.tier_on(when) for when in dates}


def keep_days_in_hand(draft: Draft, days: int) -> str | None:
    """Extend the schedule so that this many days remain, today included. Return any shortage."""
    length = draft.ledger.schedule.length_that_leaves(days, draft.today)
    require_range("the schedule's whole length", length, 1, MAX_DAYS)
    lack = fill_some(draft, new_dates(draft, length, None), at_random=True)
    if lack and not draft.ledger.schedule:
        raise InputError(lack)
    return lack


def begin_a_day_sooner(draft: Draft) -> None:
    """Add today, if a schedule that was to begin "today" began tomorrow for want of its zone."""
    settings, today = draft.ledger.settings, draft.clock_date
    begins_tomorrow = draft.ledger.schedule.first == today + timedelta(1)
    if settings.began_today and settings.zone and begins_tomorrow:
        fill_some(draft, {today: settings.tier_on(today)})


def fill_some(draft: Draft, vacancies: Vacancies, at_random: bool = False) -> str | None:
    """Fill the dates up to the first for which there is no deal. Return the shortage, if any."""
    drawn, lack = _draw_for(draft, vacancies, at_random)
    _assign(draft, vacancies, drawn)
    return lack


def fill_all(draft: Draft, vacancies: Vacancies, at_random: bool) -> None:
    """Give each of these dates a deal of its tier, or else refuse."""
    # With no record of the run's size, there is no list of its deals to put in order.
    at_random |= draft.ledger.settings.origin is None and not draft.run.catalog.exists()
    drawn, lack = _draw_for(draft, vacancies, at_random)
    if lack:
        raise InputError(lack)
    _assign(draft, vacancies, drawn)


def _draw_for(draft: Draft, vacancies: Vacancies, at_random: bool) -> tuple[list[Win], str | None]:
    """Return deals for the dates, and the shortage if they are too few."""
    if not vacancies:  # or the ledger would be given a secret that it may never need
        return [], None
    drawn = draw(draft, Counter(vacancies.values()), draft.key(), at_random)
    is_short = len(drawn) < len(vacancies)
    return drawn, shortage(draft, vacancies, drawn, at_random) if is_short else None


def _assign(draft: Draft, vacancies: Vacancies, drawn: list[Win]) -> None:
    """Grade the drawn deals and put them on the dates, up to the first date that gets none."""
    if not drawn:
        return
    waiting = {tier: deque(win for win in drawn if win.tier == tier) for tier in TIERS}
    chosen = {}
    for when, tier in sorted(vacancies.items()):
        if not waiting[tier]:
            break
        chosen[when] = waiting[tier].popleft()
    deals = graded(list(chosen.values()), draft.ledger.settings.rules, draft.executor)
    dated = zip(chosen, deals, strict=True)
    draft.ledger.schedule.put(Day.of(when, deal, SECRET) for when, deal in dated)
