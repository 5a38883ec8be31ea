"""Write the files that a site serves. Cron may run this as often as it likes."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from ...engine.arguments import DateLike, PathLike, Range, checks_arguments
from ...engine.errors import CheckFailed, InputError, command
from ...engine.games import require_our_rules
from ...engine.messages import amount, log
from ...web import SITEMAP
from ...web.brand import Brand
from ...web.site_file import read_brand
from ..store.files import make_folder
from ..workers.jobs import Executor
from ..workers.local import local_workers
from .feed.edited_files import report_files_left
from .feed.public_files import as_rehearsal, game_files, public_files, solution_files
from .feed.public_folder import PublicFolder
from .schedule.candidates import wins_by_id
from .schedule.clock import When
from .schedule.days import MAX_DAYS, Day, GradedDeal
from .schedule.draft import Draft
from .schedule.editing import commit, open_draft
from .schedule.filling import begin_a_day_sooner, keep_days_in_hand
from .schedule.ledger_file import clock_date_for
from .schedule.pool import MAX_POOL_SIZE, default_size, fill_pool, offered
from .schedule.privacy import is_exported, private_files_in, refuse_public
from .schedule.published import UnknownToLedger
from .schedule.run import ScheduledRun, open_run
from .schedule.secret import read_key
from .schedule.stored_lines import best_lines

MAX_AHEAD = 366
_FEW_DAYS = 14
_DAYS_TO_ADVISE = 30
_LONGEST_LEAP = timedelta(31)
_NOT_REHEARSED = (
    "%s is live, and later days are private, so the rehearsal wrote nothing there. To see its "
    "files, rehearse into an empty folder."
)


@dataclass(frozen=True)
class Exported:
    today: date
    days: int
    pool: int
    days_left: int
    is_rehearsal: bool = False


@dataclass(frozen=True)
class _Advice:
    """The commands that an export advises carry its key and its zone."""

    run: Path
    key_file: PathLike | None
    zone: str | None

    def schedule(self, *options: object) -> str:
        if self.key_file:
            options += ("--key-file", self.key_file)
        if self.zone:
            options += ("--tz", self.zone)
        return command("schedule", self.run, *options)

    def for_a_lost_run(self, public: Path) -> str:
        return f"If the run is lost, {self.schedule('--recover', public)} makes it again"

    def extend(self, draft: Draft) -> str:
        length = draft.ledger.schedule.length_that_leaves(_DAYS_TO_ADVISE, draft.today)
        return self.schedule("--days", length)


@checks_arguments
def export(
    run: PathLike,
    to: PathLike,
    *,
    today: DateLike | None = None,
    zone: str | None = None,
    ahead: Annotated[int, Range("the days ahead", 0, MAX_AHEAD)] = 0,
    pool_size: Annotated[int, Range("the pool's size", 0, MAX_POOL_SIZE)] | None = None,
    solutions: PathLike | None = None,
    workers: int | None = None,
    site: bool = False,
    keep_days: Annotated[int, Range("the days to keep", 1, MAX_DAYS)] | None = None,
    key_file: PathLike | None = None,
    config: PathLike | None = None,
) -> Exported:
    """Write each day up to today, `today.json`, the index and the pool into the folder `to`.

    With `site`, the game goes beside them, as the file `config` describes it. With `keep_days`, the
    schedule is first extended so that this many days remain.

    Raises CheckFailed before anything is written if a deal fails its replay, or if the clock has
    leapt; or if the schedule has run out, after the days that it does have are written. Raises
    InputError after all else is written if the owner has changed one of our files.
    """
    run, to, when = Path(run), Path(to), When.given(today, zone)
    advice = _Advice(run, key_file, when.zone)
    stored = open_run(run, advice.for_a_lost_run(to) if is_exported(to) else None)
    find_real_today = partial(clock_date_for, stored, when)
    folder = PublicFolder(to, find_real_today)
    solutions = None if solutions is None else Path(solutions)
    key = read_key(key_file)
    brand = _brand(site, config, folder)
    _check_folders(stored, folder, solutions)
    is_rehearsal = when.today is not None and when.today > find_real_today()
    lock = nullcontext() if is_rehearsal else stored.editing_ledger()
    with local_workers(workers) as executor, lock:
        # 1. Compare the ledger with the plan and the folder, and bring the schedule up to date.
        draft = _draft_beside(stored, when, executor, key, folder, advice)
        ledger = draft.ledger
        if site:
            require_our_rules(ledger.settings.rules, "the site")
        if not ledger.schedule and not keep_days:
            raise InputError(
                f"{stored.folder} has no schedule: make one with {advice.extend(draft)}"
            )
        if not is_rehearsal:
            _refuse_a_leap(draft, advice)
        shortage = keep_days_in_hand(draft, keep_days) if keep_days else None
        if not ledger.schedule.published_through:
            begin_a_day_sooner(draft)

        # 2. Choose what goes out. What was public stays so, whatever the clock says.
        ledger.pool.size = default_size(ledger) if pool_size is None else pool_size
        fill_pool(draft, ledger.pool.size)
        pool = offered(ledger, ledger.pool.size)
        picks = [pick for tier in pool.values() for pick in tier]
        due, overdue = _publish(draft, ahead, is_rehearsal)
        files = public_files(ledger, draft.today, due, pool)
        if brand:
            files = game_files(ledger, brand) | files
        if is_rehearsal:
            files = as_rehearsal(files)

        # 3. Check all that is to be written, before any of it is.
        changes, left_alone = folder.changes_among(files)
        deals: list[Day | GradedDeal] = (
            [*due, *picks] if solutions else _deals_in(changes, due, picks)
        )
        wins = wins_by_id(stored, (deal.id for deal in deals))
        lines = best_lines(stored, deals, wins, ledger.settings.rules)
        stale = _stale_files(draft, folder, files)
        outputs = [(folder, changes)]
        if is_rehearsal and folder.public_through():
            log.warning(_NOT_REHEARSED, folder.folder)
            outputs, left_alone, stale = [], {}, []
        if solutions:
            private = PublicFolder(solutions, find_real_today)
            answers, _ = private.changes_among(
                solution_files(due, picks, lines, ledger.settings.rules)
            )
            outputs.append((private, answers))
        for place, _ in outputs:
            make_folder(place.folder)

        # 4. The ledger goes first: a day may be in it and not yet public, but never the reverse.
        if not is_rehearsal:
            commit(draft)
            _warn_of_overdue_days(draft, overdue)
        for name in stale:
            folder.remove(name)
        for place, documents in outputs:
            place.write(documents)
    _check_supply(draft, advice, bool(keep_days), shortage)
    report_files_left(folder.folder, left_alone)
    left = ledger.schedule.days_left(draft.today)
    return Exported(draft.today, len(due), len(picks), left, is_rehearsal)


def _brand(site: bool, config: PathLike | None, folder: PublicFolder) -> Brand | None:
    if not site:
        if config:
            raise InputError("--config describes the game's site, so it goes with --site")
        return None
    if config:
        return read_brand(Path(config))
    if folder.was_configured:
        log.warning("%s was exported with --config, and now is not.", folder.folder)
    return Brand()


def _check_folders(run: ScheduledRun, folder: PublicFolder, solutions: Path | None) -> None:
    public = folder.folder
    if run.folder.resolve().is_relative_to(public.resolve()):
        raise InputError(f"{public}: the public folder may not hold the run, with all its answers")
    if solutions is not None:
        if solutions.resolve().is_relative_to(public.resolve()):
            raise InputError(f"{solutions}: the solutions may not go inside the public folder")
        refuse_public(solutions, "solutions")
    for path in private_files_in(public):
        problem = f"{path} is private, and all that is in {public} is served. Move it out"
        if folder.is_new:
            raise InputError(f"{problem}, or export to another folder")
        log.warning("%s.", problem)  # a refusal would stop the day, and hide nothing


def _draft_beside(
    run: ScheduledRun,
    when: When,
    executor: Executor,
    key: bytes | None,
    folder: PublicFolder,
    advice: _Advice,
) -> Draft:
    try:
        return open_draft(run, when, executor, key, folder.public())
    except UnknownToLedger as error:
        raise InputError(
            f"{folder.folder} {error}, and this run's ledger does not agree. Nothing was written. "
            "If that folder is another run's, export to a different one. If it is this run's, "
            f"run {advice.schedule('--recover', folder.folder)} to keep all that is public"
        ) from None


def _refuse_a_leap(draft: Draft, advice: _Advice) -> None:
    """Refuse a clock that has leapt. It would publish the whole schedule, for good."""
    if not draft.ledger.schedule.days or draft.today <= draft.ledger.schedule.days[-1].date:
        return
    last_seen = draft.ledger.schedule.published_through or draft.ledger.schedule.days[0].date
    if draft.today - last_seen > _LONGEST_LEAP:
        raise CheckFailed(
            f"the schedule ran out on {draft.ledger.schedule.last}, and the clock has leapt from "
            f"{last_seen} to {draft.today}. Nothing was exported. If that date is right, run "
            f"{advice.extend(draft)} first"
        )


def _publish(draft: Draft, ahead: int, is_rehearsal: bool) -> tuple[list[Day], list[date]]:
    """Mark the days that are due as published. Return them, and the new ones that have ended."""
    today, before = draft.today, draft.ledger.schedule.published_through
    last = max(today + timedelta(ahead), before or date.min)
    due = [day for day in draft.ledger.schedule.days if day.date <= last]
    overdue = [day.date for day in due if (before or date.min) < day.date < today]
    if before and not is_rehearsal:
        draft.ledger.schedule.late += overdue
    draft.ledger.schedule.published_through = due[-1].date if due else None
    return due, overdue


def _deals_in(
    changes: Mapping[str, Any], due: Sequence[Day], picks: Sequence[GradedDeal]
) -> list[Day | GradedDeal]:
    days = [day for day in due if f"{day.date}.json" in changes]
    return [*days, *picks] if "pool.json" in changes else [*days]


def _stale_files(draft: Draft, folder: PublicFolder, files: Mapping[str, Any]) -> list[str]:
    stale = folder.rehearsed_files()
    if draft.today > draft.ledger.schedule.days[-1].date:
        stale.append("today.json")  # or it would give the last day's deal again
    if "index.html" in files:
        stale.append(SITEMAP)  # the site may have lost its url
    return [name for name in stale if name not in files]


def _warn_of_overdue_days(draft: Draft, overdue: Sequence[date]) -> None:
    """Warn of an outage or a fast clock. A first export may well bring a few past days with it."""
    if overdue and (
        overdue[0] in draft.ledger.schedule.late or draft.today - overdue[0] > _LONGEST_LEAP
    ):
        log.warning(
            "By this clock it is %s, so %s from %s had ended before being exported. Either no "
            "export ran in that time, or the clock is wrong. What is exported stays public.",
            draft.today,
            amount(len(overdue), "day"),
            overdue[0],
        )


def _check_supply(draft: Draft, advice: _Advice, is_kept_up: bool, shortage: str | None) -> None:
    days, left = draft.ledger.schedule.days, draft.ledger.schedule.days_left(draft.today)
    remedy = shortage or f"extend it with {advice.extend(draft)}, or export with --keep-days"
    if not left:
        raise CheckFailed(f"the schedule ran out on {days[-1].date}: {remedy}")
    if draft.today < days[0].date:
        log.warning("%s has no deal: the schedule starts on %s.", draft.today, days[0].date)
    if shortage:
        log.warning("Scheduled only %s from today: %s.", amount(left, "day"), shortage)
    elif left < _FEW_DAYS and not is_kept_up:
        log.warning("Only %s of schedule left: %s.", amount(left, "day"), remedy)
