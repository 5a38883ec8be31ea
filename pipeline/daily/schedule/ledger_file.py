"""Read and write calendar.json, the file that holds the ledger."""

import datetime
import itertools
from dataclasses import fields, replace
from datetime import date
from typing import Literal, TypeVar

import msgspec
from msgspec import Struct, structs

from ....engine.errors import InputError, command
from ....engine.games import rules_in
from ...catalog.files.run import Backup, Manifest
from ...store.files import FORMAT, NewerFormat, if_sound, read_json, write_json
from .clock import When, place_of
from .days import Day, Pick, checked_layout
from .ledger import Ledger, Pulled, checked_curve
from .old_formats import upgraded_ledger
from .run import ScheduledRun

_Deal = TypeVar("_Deal", Day, Pick)


class _StoredDay(Struct, kw_only=True):
    date: datetime.date
    id: str
    layout: str
    tier: str
    par: int
    order: Literal["secret", "public", "pinned"]
    solution: str | None = None
    shortest: bool
    work_tried: int


class _StoredLedger(Struct, kw_only=True):
    """These are the file's keys, in order. An older file may lack those that have a default."""

    format: int
    source: Manifest | None
    wins: int
    losses: int | None = None
    zone: str | None
    curve: tuple[str, ...]
    began_today: bool
    last_date: date | None = None  # it is written, and never read
    published_through: date | None
    exported_on: date | None = None
    renumbered: dict[date, int] = {}
    late: list[date] = []
    banned: list[str]
    pulled: list[Pulled]
    pulled_before_recovery: list[str] = []
    published: list[_StoredDay]
    planned: list[_StoredDay]
    unwritten: dict[date, str | None]
    pool_size: int | None
    pool_lacks: dict[str, int]
    pool: list[Pick]


# The keys that a Ledger has under the same names.
_SHARED = {field.name for field in fields(Ledger)} & set(_StoredLedger.__struct_fields__)


def recovery_advice(run: ScheduledRun) -> str:
    recover = command("schedule", run.folder, "--recover", "DIR")
    return f"Restore it from a backup, or run {recover}, with the exported folder for DIR"


def read_ledger(run: ScheduledRun) -> Ledger:
    if not run.ledger.exists():
        return Ledger()
    try:
        document = read_json(run.ledger)
    except NewerFormat:
        raise
    except InputError as error:
        raise InputError(f"{error}. {recovery_advice(run)}") from None
    try:
        stored = msgspec.convert(upgraded_ledger(document), _StoredLedger, strict=False)
        return replace(_ledger_in(stored), rules=rules_in(document))
    except ValueError as error:
        raise InputError(f"{run.ledger}: damaged: {error}. {recovery_advice(run)}") from None


def _ledger_in(stored: _StoredLedger) -> Ledger:
    ledger = Ledger(**{name: getattr(stored, name) for name in _SHARED})
    ledger.days = [
        _checked(Day(**structs.asdict(day))) for day in stored.published + stored.planned
    ]
    for before, day in itertools.pairwise(ledger.days):
        if (day.date - before.date).days != 1:
            raise ValueError(f"{day.date} does not follow the day before it")
    if stored.published:
        ledger.published_through = stored.published[-1].date
    ledger.pool = [_checked(pick) for pick in stored.pool]
    ledger.curve = checked_curve(stored.curve)
    ledger.zone = stored.zone and place_of(stored.zone).key
    return ledger


def _checked(deal: _Deal) -> _Deal:
    layout, tier = checked_layout(deal.layout), checked_curve([deal.tier])[0]
    return replace(deal, layout=layout, tier=tier, solution=deal.solution or None)


def write_ledger(run: ScheduledRun, ledger: Ledger) -> None:
    days = msgspec.convert(ledger.days, list[_StoredDay], from_attributes=True)
    stored = _StoredLedger(
        format=FORMAT,
        last_date=days[-1].date if days else None,
        published=[day for day in days if ledger.is_published(day.date)],
        planned=[day for day in days if not ledger.is_published(day.date)],
        **{name: getattr(ledger, name) for name in _SHARED},
    )
    stored.banned = list(dict.fromkeys(ledger.banned))
    source = {"source": ledger.source and ledger.source.as_json()}
    write_json(run.ledger, msgspec.to_builtins(stored) | source | ledger.rules.as_json())


def sound_or_new_ledger(run: ScheduledRun, when: When) -> Ledger:
    ledger = if_sound(lambda: read_ledger(run)) or Ledger()
    ledger.act(when)
    return ledger


def real_today_for(run: ScheduledRun, when: When) -> date:
    """Return the date that it is now in the run's zone, even if the ledger cannot be read."""
    return sound_or_new_ledger(run, when).real_today


def backup_in(run: ScheduledRun) -> Backup | None:
    """Return what a sound ledger remembers of its run, if that is still to be built again."""
    if not run.ledger.exists():
        return None
    if run.manifest.exists():
        manifest = if_sound(run.read_manifest)
        if manifest is None or manifest.deals:
            return None
    ledger = if_sound(lambda: read_ledger(run))
    return Backup(ledger.source, ledger.run_rules, (run.ledger, run.plan)) if ledger else None
