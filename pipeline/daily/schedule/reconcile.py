"""Reconcile the ledger, the plan and the exported folder. Nothing here reads a file or a clock.

Each way in which they can disagree has a numbered comment, and a test of the same number.
"""

import itertools
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from ....engine.errors import InputError
from ....engine.notation import same_cards
from .days import NOTHING_PUBLIC, PINNED, Day, Public, cards_of
from .ledger import Ledger
from .plan import BadPlan, Row, plain_cell


class UnknownToLedger(InputError):
    """The folder has made something public that the ledger does not hold."""


def reconcile(
    ledger: Ledger, plan: Sequence[Row] | None, today: date, folder: Public = NOTHING_PUBLIC
) -> Ledger:
    """Return the ledger with the owner's edits taken in. `plan` is None if its file is missing."""
    if plan is not None:
        days = _edited_days(ledger, plan, today)
    elif ledger.published_through or ledger.unwritten or folder.days:
        days = ledger.days  # 1. The plan is deleted after an export: it is written again.
    else:
        days = []  # 2. The plan is deleted before any export: the owner starts over.
    edited = replace(ledger, days=days)
    require_no_repeats(edited, plan or ())
    return _witnessed(edited, folder)


def _edited_days(ledger: Ledger, plan: Sequence[Row], today: date) -> list[Day]:
    # 3. Rows of past days are deleted: those days stay.
    days = {
        day.date: day
        for day in ledger.days
        if day.date <= today or ledger.is_published(day.date) or day.date in ledger.unwritten
    }
    movable = movable_days(ledger)
    for row in edited_rows(ledger, plan):
        if ledger.is_published(row.date):
            _require_unchanged(row, ledger.on(row.date))
        else:
            days[row.date] = day_of_row(row, ledger, movable)

    # 4. The owner has added columns: they are kept.
    for row in plan:
        if row.notes and row.date in days:
            days[row.date] = replace(days[row.date], notes=row.notes)
    in_order = [days[when] for when in sorted(days)]
    require_no_gap(in_order, plan)
    if ledger.days and ledger.days[-1].date not in days:
        # 5. Rows of future days are deleted, here at the end: refused.
        raise BadPlan(f"dates up to {ledger.days[-1].date} were given, and some are gone")
    return in_order


def edited_rows(ledger: Ledger, plan: Sequence[Row]) -> list[Row]:
    """Return the rows, without those that were about to change when a crash came."""
    return [row for row in plan if ledger.unwritten.get(row.date) != row.id]


def movable_days(ledger: Ledger) -> dict[str, Day]:
    return {plain_cell(day.id): day for day in ledger.days if not ledger.is_published(day.date)}


def day_of_row(row: Row, ledger: Ledger, movable: dict[str, Day]) -> Day:
    """Return the day that a row stands for. Its date must not be public."""
    known = movable.get(row.id)
    if known and row.layout in (None, known.layout):
        # 6. A row is moved, or its tier or par is changed: the deal keeps its own grade.
        if known.date == row.date:
            return known
        if known.id not in ledger.banned:
            return replace(known, date=row.date)

    # 7. Another id is typed: it has no tier until it has been checked and graded.
    before = ledger.on(row.date)
    is_left_over = before is not None and row.layout == before.layout
    layout = "" if is_left_over else row.layout or ""
    return Day(row.date, row.id, layout, tier="", par=0, order=PINNED)


def _require_unchanged(row: Row, day: Day | None) -> None:
    """8. A published row is changed: refused."""
    if day is None:
        raise BadPlan(f"line {row.line}: {row.date} is before the first published day")
    published = {"id": plain_cell(day.id), "layout": day.layout, "tier": day.tier, "par": day.par}
    for name, value in published.items():
        if getattr(row, name) not in (None, value):
            raise BadPlan(f"line {row.line}: {row.date} is public, so its {name} stays {value}")


def _line_of(when: date, plan: Sequence[Row]) -> str:
    return next((f"line {row.line}: " for row in plan if row.date == when), "")


def require_no_gap(days: Sequence[Day], plan: Sequence[Row]) -> None:
    """5. Rows of future days are deleted, here in the middle: refused."""
    for before, day in itertools.pairwise(days):
        if (day.date - before.date).days > 1:
            missing = before.date + timedelta(1)
            raise BadPlan(f"{_line_of(day.date, plan)}{missing} is missing before {day.date}")


def require_no_repeats(ledger: Ledger, plan: Sequence[Row] = ()) -> None:
    """9. A deal stands on two dates: refused."""
    first_on: dict[str, date] = {}
    for pulled in ledger.pulled:
        first_on[plain_cell(pulled.id)] = first_on[same_cards(pulled.layout)] = pulled.date
    for day in ledger.days:
        # A typed row has no cards yet.
        for mark in filter(None, (plain_cell(day.id), same_cards(day.layout))):
            # A published day has to stand, even one that an earlier release gave twice.
            if mark in first_on and not ledger.is_published(day.date):
                raise BadPlan(
                    f"{_line_of(day.date, plan)}deal {day.id} on {day.date} is repeated "
                    f"(first on {first_on[mark]})"
                )
            first_on[mark] = day.date


def _witnessed(ledger: Ledger, folder: Public) -> Ledger:
    for day in folder.days:
        # 10. The folder has a day that has since been pulled: the next export replaces it.
        if not ledger.was_pulled(day) and not _is_as_published(ledger, day, folder):
            # 11. The folder has a day that the ledger lacks or differs on: refused.
            raise UnknownToLedger(f"has published {day.id} on {day.date} with par {day.par}")

    held = cards_of(ledger.pool, ledger.published_days)
    for pick in folder.pool:
        if same_cards(pick.layout) not in held and pick.id not in ledger.banned:
            # 12. The folder has a pool deal that the ledger lacks: refused.
            raise UnknownToLedger(f"has published {pick.id} in its pool")
    pulled_ids = set(ledger.pulled_ids)
    for deal_id in folder.pulled:
        if deal_id not in pulled_ids:
            # 12. The same goes for a pulled deal.
            raise UnknownToLedger(f"says that {deal_id} was pulled")

    # 13. The folder has a day just as the ledger plans it: that day is public.
    if folder.days and not ledger.is_published(folder.days[-1].date):
        return replace(ledger, published_through=folder.days[-1].date)
    return ledger


def _is_as_published(ledger: Ledger, published: Day, folder: Public) -> bool:
    day = ledger.on(published.date)
    if day is None or day.shown != published.shown:
        return False
    # A day file need not have a number.
    return folder.numbers.get(day.date) in (None, ledger.number_of(day.date))
