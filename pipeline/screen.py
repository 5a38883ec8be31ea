"""The main job: deal, decide, replay and rate, then write the catalog, schedule and report."""

import functools
import itertools
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace

from ..engine.arguments import (
    DateLike,
    PathLike,
    as_date,
    as_flag,
    as_path,
    as_text,
    as_whole,
    optional,
)
from ..engine.errors import InputError, require_range
from ..reports.statistics import Summary
from ..reports.tally import Tally
from ..solver.verdict import DEFAULT_NODE_LIMIT, checked_node_limit
from .daily.calendar import backup_in
from .daily.clock import REMEMBERED, When
from .daily.days import MAX_DAYS
from .daily.filling import fill_what_it_can
from .daily.secret import read_key
from .defaults import DEFAULT_DAYS, DEFAULT_DEALS, DEFAULT_RUN, Unset, UnsetText, is_given
from .messages import VerdictBar, log
from .plan import ShardPlan, claim, plan_shards, stored_manifest
from .report import count_grades, write_report, write_statistics
from .sources import DealerRange, Source, listed_deals
from .store.assemble import has_tiers, read_results, write_tables
from .store.files import make_folder
from .store.pieces import write_piece
from .store.run import FROM_FILE, Run, shard_spans
from .store.tables import Table
from .workers.choice import compile_for_screening, screening_workers
from .workers.jobs import Executor, Job
from .workers.local import local_workers
from .workers.screening import Screened, screen_shard, with_tally

_MOST_SHARDS_AT_ONCE = 4
_MOST_SHARDS_HELD = 32


def screen(
    out: PathLike = DEFAULT_RUN,
    *,
    deals: int | None = None,
    seed: int = Unset(0),
    dealer: str = UnsetText("bd"),
    from_file: PathLike | None = None,
    node_limit: int = Unset(DEFAULT_NODE_LIMIT),
    workers: int | None = None,
    days: int = Unset(DEFAULT_DAYS),
    start: DateLike | None = None,
    key_file: PathLike | None = None,
    cluster: str | None = None,
    redo: bool = False,
    zone: str = REMEMBERED,
    tiers: bool = True,
) -> Summary:
    """Screen 8,000 deals, or as many as `deals`, or all in a file, into the folder `out`.

    The same call resumes a run that was cut short, and a larger one grows it. Without `tiers`,
    it gives verdicts alone.
    """
    run = Run(as_path("out", out))
    backup = backup_in(run)
    if backup and backup.source and from_file is None:
        # A backup is built again as it was, but for what is given here.
        was = backup.source
        if was.dealer == FROM_FILE:
            raise InputError(f"{run.folder}: its deals came from a file: give that with --from")
        dealer = dealer if is_given(dealer) else was.dealer
        seed = seed if is_given(seed) or dealer != was.dealer else was.seed
        node_limit = node_limit if is_given(node_limit) else was.node_limit
        days = days if is_given(days) or deals is not None else 0
        deals = was.deals if deals is None else deals
    node_limit = checked_node_limit(node_limit)
    deals, from_file = optional(as_whole, "deals", deals), optional(as_path, "from_file", from_file)
    seed, days = as_whole("seed", seed), as_whole("days", days)
    dealer = str(as_text("dealer", dealer))
    start, cluster = optional(as_date, "start", start), optional(as_text, "cluster", cluster)
    require_range("the number of days", days, 0, MAX_DAYS)
    key, redo = read_key(key_file) if days else None, as_flag("redo", redo)
    when, tiers = When.given(None, zone), as_flag("tiers", tiers)
    with ExitStack() as stack:
        local = stack.enter_context(local_workers(workers))
        if from_file is None:
            source: Source = DealerRange(dealer, seed, DEFAULT_DEALS if deals is None else deals)
        elif seed:
            raise InputError("--from takes its deals from the file: leave out --seed")
        else:
            source = stack.enter_context(listed_deals(from_file, deals, dealer, run))
        executor = stack.enter_context(screening_workers(local, cluster))
        stored_manifest(run)  # before the lock leaves a file in it
        make_folder(run.folder)
        stack.enter_context(run.writing())

        manifest = claim(run, source, node_limit)
        run.write_manifest(manifest)
        compile_for_screening(cluster)
        plans, tally = plan_shards(run, source, node_limit, redo, tiers), Tally()
        shards = _in_order(run, source.count, plans, executor, tiers)
        write_tables(run, _tallied(shards, tally), tiers or has_tiers(run))

        manifest = replace(manifest, deals=source.count, deals_sha256=source.digest(source.count))
        count_grades(run, tally)
        write_statistics(run, manifest, tally)
        run.write_manifest(replace(manifest, finished=True))
        try:
            if days or when.zone or run.calendar.exists():
                fill_what_it_can(run, days, start, when, key, local)
        except InputError as error:
            if days or when.zone:
                raise
            log.warning("The schedule's record of the run is not up to date: %s", error)
        return write_report(run, manifest, tally)


def _tallied(shards: Iterator[Screened], tally: Tally) -> Iterator[Table]:
    for shard in shards:
        tally.add(shard.tally)
        yield shard.results


def _in_order(
    run: Run, deals: int, plans: Iterator[ShardPlan], executor: Executor, with_tiers: bool
) -> Iterator[Screened]:
    """Screen what is left to do, and give out the shards in order, each as soon as it is stored.

    So the tables are written while the workers work, and not afterwards with all of them idle.
    """
    spans, given_out = shard_spans(deals), 0
    kept_in: dict[int, Counter[str]] = {}  # for each shard that a worker has
    held: dict[int, Screened] = {}  # any other is read from its file

    def give_out(most: int | None) -> Iterator[Screened]:
        for index, span in itertools.islice(spans, most):
            yield held.pop(index) if index in held else with_tally(read_results(run, index, span))

    def jobs() -> Iterator[Job]:
        for job, kept in plans:
            bar.add(kept, are_kept=True)
            if job:
                kept_in[job.number] = kept
                yield job

    work = functools.partial(screen_shard, with_tiers=with_tiers)
    with VerdictBar(deals) as bar:
        for job, (encoded, screened) in executor.run(work, jobs()):
            write_piece(run.shard_path(job.number), encoded)
            bar.add(screened.tally.verdicts - kept_in.pop(job.number))
            if len(held) < _MOST_SHARDS_HELD:
                held[job.number] = screened
            # A long wait for one shard leaves a backlog, which must not hold up the next jobs.
            ready = min(min(kept_in, default=job.number + 1) - given_out, _MOST_SHARDS_AT_ONCE)
            yield from give_out(max(ready, 0))
            given_out += max(ready, 0)
    yield from give_out(None)
