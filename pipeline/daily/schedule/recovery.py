"""`schedule --recover` joins an exported folder to whatever is left of the ledger and the plan.

No day that the ledger holds as public may change, unless the folder shows that it was pulled. For
any other day the folder is believed first, and the ledger next. Nothing here reads a file.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from ....engine.dealers import is_deal_id
from ....engine.errors import InputError
from ....engine.formats.deals import dealt
from ....engine.notation import same_cards
from .days import MAX_DAYS, PUBLIC, Day, Pick, Public, cards_of
from .ledger import Ledger, Pulled
from .plan import Row
from .reconcile import day_of_row, edited_rows, movable_days


def recovered(ledger: Ledger, plan: Sequence[Row], folder: Public, moment: str) -> Ledger:
    """Return a ledger that holds all that is public. A day that needs a new deal has no id."""
    refuse_another_feed(ledger, folder)
    public, pulled_since = _public_days(ledger, folder)
    pulled = [Pulled(day.date, day.id, day.layout, moment) for day in pulled_since]
    taken = cards_of(ledger.pool, public.values())
    dates = [ledger.published_through, *(day.date for day in folder.days)]
    mended = replace(
        ledger,
        published_through=max(filter(None, dates), default=None),
        pulled=[*ledger.pulled, *pulled],
        pulled_before_recovery=[*ledger.pulled_before_recovery, *_unknown_pulls(ledger, folder)],
        banned=[*ledger.banned, *folder.pulled],
        pool=[*ledger.pool, *(p for p in folder.pool if same_cards(p.layout) not in taken)],
        late=sorted({*ledger.late, *folder.late}),
        zone=ledger.zone or folder.zone,
    )
    planned = _without_repeats(mended, _planned_days(ledger, plan), public)
    mended.days = _with_gaps_open(planned | public, mended.curve)
    numbers = {day.date: ledger.number_of(day.date) for day in ledger.published_days}
    mended.renumbered = _renumbered(mended.days, numbers | folder.numbers)
    return mended


def refuse_another_feed(ledger: Ledger, folder: Public) -> None:
    """Refuse a folder that cannot be joined to the ledger with every public day left as it is."""
    if clash := _clash_between(ledger, folder):
        raise InputError(
            f"{folder.folder} does not hold this run's feed: {clash}. Nothing was written. Use the "
            'run\'s own folder, or export to an empty one. See "Two feeds" in docs/daily.md'
        )


def _clash_between(ledger: Ledger, folder: Public) -> str | None:
    theirs = {day.date: day for day in folder.days}
    dates_of = {same_cards(day.layout): day.date for day in folder.days}
    pooled = cards_of(folder.pool)
    for ours in ledger.published_days:
        their_day, number = theirs.get(ours.date), ledger.number_of(ours.date)
        if ours.id in folder.pulled or (their_day and ledger.was_pulled(their_day)):
            continue
        published = f"the run has published {_described(ours, number)} on {ours.date}"
        if their_day:
            their_number = folder.numbers.get(ours.date, number)
            if (their_day.shown, their_number) != (ours.shown, number):
                return f"{published}, and the folder has {_described(their_day, their_number)}"
        elif other_date := dates_of.get(same_cards(ours.layout)):
            return f"{published}, and the folder has that deal on {other_date}"
        elif same_cards(ours.layout) in pooled:
            return f"{published}, and the folder has that deal in its pool"
    if ledger.published_days and _shares_nothing(ledger, folder):
        return "it has none of the days that the run has published"
    return None


def _described(day: Day, number: int) -> str:
    return f"{day.id} (number {number}, {day.tier}, par {day.par})"


def _shares_nothing(ledger: Ledger, folder: Public) -> bool:
    """Return whether a folder has published something, and none of it is known to be ours."""
    if not folder.days:
        return bool(folder.pool) and cards_of(folder.pool).isdisjoint(cards_of(ledger.pool))
    ours = {(day.date, day.layout) for day in ledger.days}
    ours |= {(pulled.date, pulled.layout) for pulled in ledger.pulled}
    has_pulled_ours = any(day.id in folder.pulled for day in ledger.published_days)
    return not has_pulled_ours and ours.isdisjoint((day.date, day.layout) for day in folder.days)


def _unknown_pulls(ledger: Ledger, folder: Public) -> list[str]:
    return [deal_id for deal_id in folder.pulled if deal_id not in ledger.pulled_ids]


def _public_days(ledger: Ledger, folder: Public) -> tuple[dict[date, Day], list[Day]]:
    """Return the public days by date, and the ledger's days that have since been pulled."""
    shown, pulled_since = {}, []
    for day in folder.days:
        known = ledger.on(day.date)
        if known and known.shown == day.shown:
            shown[day.date] = known  # which has its solution
        elif not ledger.was_pulled(day):
            shown[day.date] = day
            if known and known.layout != day.layout and ledger.is_published(day.date):
                pulled_since.append(known)

    # A day that the folder lacks, such as a pulled one's new deal, may repeat one that it has.
    seen = cards_of(folder.days, folder.pool)
    for day in ledger.published_days:
        if same_cards(day.layout) not in seen and day.id not in folder.pulled:
            shown.setdefault(day.date, day)
    return shown, pulled_since


def _planned_days(ledger: Ledger, plan: Sequence[Row]) -> dict[date, Day]:
    days = {day.date: day for day in ledger.days}
    movable = movable_days(ledger)
    for row in edited_rows(ledger, plan):
        # With no ledger to hold it to, a whole row is taken as it stands.
        whole = None if ledger.days else _whole_day(row)
        days[row.date] = whole or day_of_row(row, ledger, movable)
    return days


def _whole_day(row: Row) -> Day | None:
    if row.layout is None or row.tier is None or row.par is None:
        return None
    if is_deal_id(row.id) and dealt(row.id).position.layout != row.layout:
        return Day(row.date, row.id, "", tier="", par=0, order=PUBLIC)  # only its id was typed
    return Day(row.date, row.id, row.layout, row.tier, row.par, row.order or PUBLIC)


def _without_repeats(
    ledger: Ledger, planned: dict[date, Day], public: dict[date, Day]
) -> dict[date, Day]:
    """Return the planned days. One whose deal players have seen keeps only its date and tier."""
    seen: list[Day | Pick | Pulled] = [*public.values(), *ledger.pool, *ledger.pulled]
    used = cards_of(seen) | {deal.id for deal in seen} | set(ledger.banned)
    days = {}
    for when in sorted(planned.keys() - public.keys()):
        day = planned[when]
        marks = {day.id, same_cards(day.layout)} - {""}
        days[when] = _open_day(when, day.tier, ledger.curve) if marks & used else day
        used |= marks
    return days


def _open_day(when: date, tier: str, curve: Sequence[str]) -> Day:
    return Day(when, "", "", tier or curve[when.weekday()], par=0, order=PUBLIC)


def _with_gaps_open(days: dict[date, Day], curve: Sequence[str]) -> list[Day]:
    if not days:
        return []
    first, last = min(days), max(days)
    length = (last - first).days + 1
    if length > MAX_DAYS:
        raise InputError(f"from {first} to {last} is over the limit of {MAX_DAYS:,} days")
    dates = (first + timedelta(offset) for offset in range(length))
    return [days.get(when) or _open_day(when, "", curve) for when in dates]


def _renumbered(days: Sequence[Day], published: dict[date, int]) -> dict[date, int]:
    """Return the days whose published number is not one more than that of the day before."""
    renumbered = {}
    expected = 1
    for day in days:
        number = published.get(day.date, expected)
        if number != expected:
            renumbered[day.date] = number
        expected = number + 1
    return renumbered
