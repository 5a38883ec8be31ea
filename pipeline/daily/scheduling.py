"""Make, extend and check the schedule. A date, once given, changes only when a user names it."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext
from datetime import date
from functools import partial
from pathlib import Path
from typing import Annotated

from ...engine.arguments import (
    DateLike,
    PathLike,
    Range,
    as_date,
    as_list,
    as_text,
    checks_arguments,
    optional,
    wrong_type,
)
from ...engine.dealers import is_deal_id
from ...engine.errors import CheckFailed, InputError, command
from ...engine.formats.deal_files import DealLike
from ...engine.formats.deals import Deal
from ...engine.games import require_provable
from ...engine.messages import amount, log
from ...engine.rules import Position
from ...solver.verdict import DEFAULT_WORK_LIMIT, WorkLimit, require_use_of_work_limit
from ..catalog.checks.findings import Findings
from ..catalog.checks.rows import layout_problem, solution_problem
from ..store.files import make_folder
from ..workers.jobs import Executor
from ..workers.local import local_workers
from . import DEFAULT_DAYS
from .feed.public_folder import PublicFolder
from .schedule.amend import Amendments
from .schedule.candidates import wins_by_id
from .schedule.clock import When
from .schedule.days import MAX_DAYS, Day, Pick, days_left
from .schedule.editing import commit, open_ledger, open_recovered
from .schedule.filling import fill_all, new_dates
from .schedule.ledger import Ledger, checked_curve
from .schedule.ledger_file import real_today_for
from .schedule.pins import grade_typed_rows, usable_win
from .schedule.pool import release_pool as give_back
from .schedule.privacy import refuse_public
from .schedule.run import ScheduledRun, open_run
from .schedule.secret import read_key
from .schedule.shortest_pars import prove_pars


@checks_arguments
def schedule(
    run: PathLike,
    *,
    days: Annotated[int, Range("the number of days", 1, MAX_DAYS)] | None = None,
    start: DateLike | None = None,
    curve: Sequence[str] | str | None = None,
    key_file: PathLike | None = None,
    replace: DateLike | None = None,
    ban: Iterable[DealLike] | DealLike = (),
    today: DateLike | None = None,
    zone: str | None = None,
    workers: int | None = None,
    pin: Mapping[DateLike, str] | tuple[DateLike, str] | None = None,
    pull: DateLike | None = None,
    replan: bool = False,
    release_pool: bool = False,
    recover: PathLike | None = None,
    shortest: bool = False,
    work_limit: WorkLimit = DEFAULT_WORK_LIMIT,
) -> list[Day]:
    """Bring the schedule to `days` days in all, and return it. On an error nothing is written.

    Without `days`, a schedule keeps its length, and a new one gets a year.
    """
    key, when = read_key(key_file), When.given(today, zone)
    start = optional(as_date, "start", start)
    replace = optional(as_date, "replace", replace)
    banned = as_list("ban", ban, (str, Position, Deal))
    pins, pull = _pins_in(pin), optional(as_date, "pull", pull)
    recover = None if recover is None else Path(recover)
    require_use_of_work_limit(work_limit, shortest)
    stored = _run_to_recover(run, recover, when) if recover else _run_to_schedule(run)
    # An emergency does not wait for a long screen.
    with local_workers(workers) as executor, nullcontext() if pull else stored.writing():
        with stored.editing_ledger():
            if recover:
                ledger = _recovered(stored, when, recover, key, executor)
            else:
                ledger = open_ledger(stored, when)
            if shortest:
                from ...solver.grading.shortest import require_or_tools

                require_provable(ledger.rules)
                require_or_tools()
            grade_typed_rows(stored, ledger, executor)
            if curve is not None:
                ledger.curve = checked_curve(_tiers_in(curve))
            if release_pool:
                give_back(stored, ledger)
            acts = Amendments(stored, ledger)
            acts.ban(banned)
            if replace is not None:
                acts.replace(replace)
            if pull is not None:
                acts.pull(pull)
            if replan:
                acts.replan()
            length = days or len(ledger.days) or DEFAULT_DAYS
            acts.open_dates |= new_dates(ledger, length, start, max(pins, default=None))
            for pinned_date, deal_id in pins.items():
                acts.pin(pinned_date, deal_id, executor)
            fill_all(stored, ledger, acts.open_dates, key, executor)
            commit(stored, ledger, is_recovery=bool(recover))
        return prove_pars(stored, when, work_limit, executor) if shortest else ledger.days


def _tiers_in(curve: Sequence[str] | str) -> list[str]:
    joined = " ".join(as_text("curve", tiers) for tiers in as_list("curve", curve))
    return joined.replace(",", " ").split()


def _pins_in(pin: object) -> dict[date, str]:
    if isinstance(pin, tuple | list) and len(pin) == 2:
        pin = {as_date("pin", pin[0]): pin[1]}
    if not isinstance(pin, Mapping | None):
        raise wrong_type("pin", "a date and an id, or a dict of those", pin)
    return {as_date("pin", when): as_text("pin", name) for when, name in (pin or {}).items()}


def _run_to_schedule(run: PathLike) -> ScheduledRun:
    # A plain `screen` would give out a year of days, without this call's key or curve.
    return open_run(run, f"{command('screen', '--out', run, '--days', 0)} makes one")


def _exported(folder: Path, run: ScheduledRun, when: When) -> PublicFolder:
    return PublicFolder(folder, partial(real_today_for, run, when))


def _run_to_recover(run: PathLike, folder: Path, when: When) -> ScheduledRun:
    """Return the run to recover into, and make its folder if nothing is left of it."""
    stored = ScheduledRun(run)
    if not folder.is_dir():
        raise InputError(f"{folder}: there is no such folder")
    if stored.folder.resolve().is_relative_to(folder.resolve()):
        raise InputError(
            f"{stored.folder}: a run must stay private, and {folder} is the public folder. "
            "Recover into a folder outside it"
        )
    refuse_public(stored.folder, "a run")
    is_live = _exported(folder, stored, when).public_through() is not None
    if not (is_live or stored.plan.exists() or stored.ledger.exists()):
        raise InputError(f"{folder}: nothing has been published there")
    stored.refuse_other_kind()
    if stored.manifest.exists():
        stored.read_manifest()  # it may be of a newer format
    make_folder(stored.folder)
    return stored


def _recovered(
    run: ScheduledRun, when: When, folder: Path, key: bytes | None, executor: Executor
) -> Ledger:
    public = _exported(folder, run, when).public()
    ledger = open_recovered(run, when, public)
    tiers = {day.date: day.tier for day in ledger.days if not day.id}
    fill_all(run, ledger, tiers, key, executor, by_lot=True)
    log.info(
        "%s has %s. %s of the schedule got a new deal.",
        folder,
        amount(len(public.days), "published day"),
        amount(len(tiers), "other day"),
    )
    return ledger


@checks_arguments
def check_schedule(
    run: PathLike,
    min_days: Annotated[int, Range("the least number of days", 0, MAX_DAYS)],
    *,
    today: DateLike | None = None,
    zone: str | None = None,
) -> int:
    """Return the days that remain, today included. Raise CheckFailed if they are too few."""
    stored = open_run(run)
    ledger = open_ledger(stored, When.given(today, zone))
    left = days_left(ledger.days, ledger.today)
    if left < min_days:
        extend = command("schedule", stored.folder, "--days", ledger.length_that_leaves(min_days))
        raise CheckFailed(
            f"{amount(left, 'day')} of schedule left, fewer than {min_days}: extend it with "
            f"{extend}, and your key if it has one"
        )
    return left


def check_ledger(run: ScheduledRun, findings: Findings) -> None:
    """Check the schedule and the pool against the ledger and the catalog, for `verify`."""
    ledger = open_ledger(run)
    places: list[tuple[str, Day | Pick]]
    places = [(f"{run.plan}: {day.date}", day) for day in ledger.days]
    places += [(f"{run.ledger}: pool", pick) for pick in ledger.pool]
    wins = wins_by_id(run, (deal.id for _, deal in places))
    pooled = {pick.id for pick in ledger.pool}
    for place, deal in places:
        if not deal.tier:  # typed in, and not yet graded
            try:
                usable_win(run, ledger, deal.id, deal.layout)
            except InputError as error:
                findings.add(place, str(error))
            continue
        if isinstance(deal, Day) and deal.id in pooled:
            findings.add(place, f"{deal.id} is in the public pool too")
        if deal.solution is not None:
            findings.add(
                place, solution_problem(deal.layout, deal.solution, deal.par, ledger.rules)
            )
        if deal.id in wins:
            is_same = wins[deal.id].layout == deal.layout
            findings.add(place, None if is_same else f"its layout is not that of {deal.id}")
        elif _may_be_from_elsewhere(deal, ledger):
            findings.add(place, layout_problem(deal.id, deal.layout, findings))
        else:
            findings.add(place, f"{deal.id} is not in the catalog")


def _may_be_from_elsewhere(deal: Day | Pick, ledger: Ledger) -> bool:
    """Return whether a pin, `--keep-days` or `--recover` may have brought this deal in."""
    return is_deal_id(deal.id) or isinstance(deal, Pick) or ledger.is_published(deal.date)
