"""Apply an owner's changes to a draft. The options and the edits of schedule.csv both come here."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import NamedTuple

from ....engine.dealers import is_deal_id, parse_id
from ....engine.errors import InputError, quoted
from ....engine.formats.deal_files import DealLike, as_deal
from ....engine.formats.deals import dealt
from ....engine.games import dealer_problem
from ....engine.messages import log
from ....engine.notation import parse_layout, same_cards
from ...catalog.files.tables import find_rows
from . import clock
from .candidates import graded, wins_by_id
from .days import PINNED, Day, Vacancies, Win
from .draft import Draft
from .filling import fill_all, new_dates
from .ledger import Pulled, Schedule
from .pool import release_pool
from .schedule_csv import plain_cell
from .stored_lines import catalog_lines


class Pin(NamedTuple):
    """A deal that the owner has named for a date, before it is checked and graded."""

    id: str
    layout: str | None = None  # if the owner has typed the cards too
    line: int | None = None  # of schedule.csv, or None for the option


@dataclass(frozen=True)
class Amendments:
    """Changes to a schedule, in the order in which they are applied."""

    curve: tuple[str, ...] | None = None
    release_pool: bool = False
    redraw: Vacancies = field(default_factory=dict)
    ban: Sequence[DealLike] = ()
    replace: date | None = None
    pull: date | None = None
    replan: bool = False
    length: int | None = None
    start: date | None = None
    pins: Mapping[date, Pin] = field(default_factory=dict)
    remove: Collection[date] = ()


def amend(draft: Draft, changes: Amendments, at_random: bool = False) -> None:
    """Apply the changes, and give a new deal to each date that they leave without one."""
    ledger = draft.ledger
    ledger.settings.curve = changes.curve or ledger.settings.curve
    if changes.release_pool:
        release_pool(draft)
    vacancies = dict(changes.redraw)
    if changes.ban:
        vacancies |= _ban(draft, changes.ban)
    if changes.replace:
        _require_unpublished(ledger.schedule, changes.replace, "replaced")
        vacancies |= _withdraw(draft, changes.replace)
    if changes.pull:
        vacancies |= _pull(draft, changes.pull)
    if changes.replan:
        vacancies |= _replan(draft)
    if changes.length:
        through = max(changes.pins, default=None)
        vacancies |= new_dates(draft, changes.length, changes.start, through)
    if changes.pins:
        _pin(draft, changes.pins, vacancies)
    for when in changes.remove:
        del ledger.schedule.by_date[when]
    fill_all(draft, vacancies, at_random)


def _scheduled(schedule: Schedule, when: date) -> Day:
    day = schedule.on(when)
    if day is None:
        raise InputError(f"{when} is not in the schedule")
    return day


def _require_unpublished(schedule: Schedule, when: date, act: str) -> None:
    if schedule.on(when) and schedule.is_published(when):
        raise InputError(
            f"{when} cannot be {act}: it has been exported, so players may have seen it. "
            "In an emergency, --pull changes such a day"
        )


def _withdraw(draft: Draft, when: date) -> Vacancies:
    day = _scheduled(draft.ledger.schedule, when)
    draft.ledger.settings.banned.append(day.id)
    return {when: day.tier}


def _pull(draft: Draft, when: date) -> Vacancies:
    day = _scheduled(draft.ledger.schedule, when)
    if when <= draft.last_fixed:
        draft.ledger.schedule.pulled.append(Pulled(when, day.id, day.layout, clock.timestamp()))
    return _withdraw(draft, when)


def _replan(draft: Draft) -> Vacancies:
    ledger, last_fixed = draft.ledger, draft.last_fixed
    days = (day for day in ledger.schedule.days if day.date > last_fixed and day.order != PINNED)
    return {day.date: ledger.settings.tier_on(day.date) for day in days}


def _ban(draft: Draft, deals: Sequence[DealLike]) -> Vacancies:
    ledger, last_fixed = draft.ledger, draft.last_fixed
    banned = ledger.settings.banned
    for deal_id, layout in _named(draft, deals):
        banned.append(deal_id)
        for held in ledger.deals:
            if same_cards(held.layout) == same_cards(layout):
                banned.append(held.id)
                if isinstance(held, Day) and held.date <= last_fixed:
                    log.warning("%s stays on %s, which players may have seen.", held.id, held.date)
    days = (day for day in ledger.schedule.days if day.date > last_fixed and day.id in banned)
    return {day.date: day.tier for day in days}


def _named(draft: Draft, deals: Sequence[DealLike]) -> Iterator[tuple[str, str]]:
    """Yield each deal's id and layout. It is sought by the run's id, and then by its cards."""
    run, ledger = draft.run, draft.ledger
    layouts = {each.id: each.layout for each in ledger.deals}
    wins = wins_by_id(run, (each for each in deals if isinstance(each, str)))
    layouts |= {deal_id: win.layout for deal_id, win in wins.items()}
    for each in deals:
        if isinstance(each, str) and each in layouts:
            yield each, layouts[each]
            continue
        name = each if isinstance(each, str) else "that position"
        found = None
        if not isinstance(each, str) or is_deal_id(each) or "/" in each:
            given = as_deal("ban", each, ledger.settings.rules)
            layout = given.position.layout
            found = next((known for known in layouts if layouts[known] == layout), None)
            if not run.catalog.exists():
                found = found or (given.id if is_deal_id(given.id) else None)
            elif rows := find_rows(run.catalog, ("layout", "id"), [layout]):
                found = rows[layout][1]
        if not found:
            raise InputError(f"{quoted(name)} is not in {run.catalog}, so it cannot be banned")
        yield found, layout


def _pin(draft: Draft, pins: Mapping[date, Pin], vacancies: Vacancies) -> None:
    """Put deals on dates, which are then vacant no more. Name every deal that cannot be used."""
    settings, schedule = draft.ledger.settings, draft.ledger.schedule
    planned = (day for day in schedule.days if not schedule.is_published(day.date))
    movable = {plain_cell(day.id): day for day in planned if day.id not in settings.banned}
    problems = []
    for when, pin in pins.items():
        is_a_row = pin.line is not None
        if when not in vacancies:
            _require_unpublished(schedule, when, "pinned")
            if not is_a_row:  # a row may lengthen the schedule at either end
                _scheduled(schedule, when)
        known = movable.get(pin.id)
        if known and pin.layout in (None, known.layout):
            day = replace(known, date=when, order=known.order if is_a_row else PINNED)
        else:
            try:
                day = _graded_day(draft, when, _usable_win(draft, pin))
            except InputError as error:
                row, option = (
                    f"{draft.run.csv}: line {pin.line}: {when}",
                    f"{when} cannot be pinned",
                )
                problems.append(f"{row if is_a_row else option}: {error}")
                continue

        # The option takes a deal from its other date. In schedule.csv that date's row must change.
        for other in () if is_a_row else schedule.days:
            if same_cards(other.layout) == same_cards(day.layout):
                vacancies[other.date] = settings.tier_on(other.date)
        vacancies.pop(when, None)
        schedule.put([day])
    if problems:
        raise InputError(". ".join(problems))


def _usable_win(draft: Draft, pin: Pin) -> Win:
    """Return the catalog's deal, or any dealer's with no solution yet. Refuse one that is used."""
    run, ledger = draft.run, draft.ledger
    numbered = dealt(pin.id) if is_deal_id(pin.id) else None
    deal_id = numbered.id if numbered else pin.id
    win = wins_by_id(run, [deal_id]).get(deal_id)
    if win is None:
        if run.verdicts.exists() and (row := find_rows(run.verdicts, ("id", "verdict"), [deal_id])):
            raise InputError(f"{deal_id} is not in the catalog: it is {row[deal_id][1]}")
        if numbered is None:
            raise InputError(f"{quoted(deal_id)} is not in the catalog, and is no dealer's id")
        if problem := dealer_problem(ledger.run_rules, parse_id(deal_id).dealers_name):
            raise InputError(problem)
        win = Win(deal_id, numbered.position.layout, None)
    catalog_lines(run, win, win.layout, ledger.settings.rules)
    if pin.layout not in (None, win.layout):
        raise InputError(f"its layout is not that of {deal_id}: leave that cell blank")

    banned = ledger.settings.banned
    given: list[Day | Pulled] = [*ledger.schedule.published_days, *ledger.schedule.pulled]
    causes = {same_cards(ban.layout): "is banned" for ban in wins_by_id(run, banned).values()}
    causes |= {same_cards(deal.layout): "is in the public pool" for deal in ledger.pool.deals}
    causes |= {same_cards(deal.layout): f"was given on {deal.date}" for deal in given}
    if cause := causes.get(same_cards(win.layout)):
        raise InputError(f"{deal_id} {cause}")
    if deal_id in banned:
        raise InputError(f"{deal_id} is banned")
    return win


def _graded_day(draft: Draft, when: date, win: Win) -> Day:
    rules = draft.ledger.settings.rules
    if win.solution is None:
        from ....solver.solve import decide

        result = decide(parse_layout(win.layout).under(rules))
        if result.solution is None:
            raise InputError(f"{win.id} is {result.verdict}")
        win = win._replace(solution=result.solution)
    return Day.of(when, graded([win], rules, draft.executor)[0], PINNED)
