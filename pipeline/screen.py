"""The main job: deal, decide, check, write.

A *shard* is 1,000 deals. Workers take the first three steps, a shard at a time, and this process
does all the writing.
"""

import functools
from dataclasses import replace

from ..engine.arguments import DateLike, PathLike, as_date, as_flag, as_path, as_text, optional
from ..engine.errors import InputError
from ..reports.statistics import Summary
from ..reports.tally import Tally
from ..solver.verdict import DEFAULT_NODE_LIMIT
from .catalog import steps as screening
from .catalog.build import ShardOrder
from .catalog.claim import claim, plan_shards
from .catalog.files.assemble import has_tiers, writing_tables
from .catalog.files.pieces import encode_piece, write_piece
from .catalog.files.run import Run
from .catalog.files.shards import SHARD_COLUMNS
from .catalog.files.tables import parts_of, table_with, with_columns
from .catalog.report import count_grades, write_report, write_statistics
from .catalog.screening import compile_for_screening, screening_workers
from .catalog.sources import Source
from .daily.schedule.clock import REMEMBERED, When
from .daily.schedule.filling import fill_what_it_can
from .daily.schedule.secret import read_key
from .defaults import DEFAULT_DAYS, DEFAULT_RUN, Unset, UnsetText
from .messages import VerdictBar, log
from .screen_request import checked_request
from .workers.jobs import Executor, Job
from .workers.local import local_workers


def screen_shard(job: Job, with_tiers: bool = True) -> tuple[bytes, screening.Screened]:
    """A worker's part. It returns the shard's file, and what that holds."""
    rows = job.table()
    given = table_with(SHARD_COLUMNS, len(rows), **parts_of(rows))

    # 1. Deal the cards.
    deals = screening.with_layouts(screening.undecided_in(given))

    # 2. Decide each deal: winnable, unwinnable or unknown.
    decided = screening.decide_deals(deals, job.limit)

    # 3. Check each verdict, with code that shares nothing with the solver.
    checked = screening.check_verdicts(decided)

    shard, results = screening.merge_results(given, checked)
    if with_tiers:
        ratings = screening.ratings_for(results)
        shard = with_columns(shard, **ratings)
        results = with_columns(results, **ratings)
    return encode_piece(shard), screening.with_tally(results)


def _screen_all(
    run: Run, source: Source, executor: Executor, node_limit: int, redo: bool, with_tiers: bool
) -> Tally:
    """4. Write. The tables grow while the workers work, so that none of them waits at the end."""
    tally = Tally()
    work = functools.partial(screen_shard, with_tiers=with_tiers)
    with (
        writing_tables(run, with_tiers or has_tiers(run)) as append_to_tables,
        VerdictBar(source.count) as bar,
    ):
        order = ShardOrder(run, source.count, bar)
        jobs = order.jobs(plan_shards(run, source, node_limit, redo, with_tiers))
        for job, (file, screened) in executor.run(work, jobs):
            write_piece(run.shard_path(job.number), file)
            for shard in order.ready_after(job, screened):
                append_to_tables(shard.results)
                tally.add(shard.tally)
        for shard in order.rest():
            append_to_tables(shard.results)
            tally.add(shard.tally)
    return tally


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
    request = checked_request(run, deals, seed, dealer, from_file, node_limit, days)
    start = optional(as_date, "start", start)
    cluster = optional(as_text, "cluster", cluster)
    redo, tiers = as_flag("redo", redo), as_flag("tiers", tiers)
    key = read_key(key_file) if request.days else None
    when = When.given(None, zone)
    with (
        local_workers(workers) as local,
        request.open_source(run) as source,
        screening_workers(local, cluster) as executor,
        claim(run, source, request.node_limit) as manifest,
    ):
        run.write_manifest(manifest)
        compile_for_screening(cluster)
        tally = _screen_all(run, source, executor, request.node_limit, redo, tiers)

        # 5. Sum up: the statistics, the schedule and the report.
        manifest = replace(manifest, deals=source.count, deals_sha256=source.digest(source.count))
        count_grades(run, tally)
        write_statistics(run, manifest, tally)
        run.write_manifest(replace(manifest, finished=True))
        if request.days or when.zone:
            fill_what_it_can(run, request.days, start, when, key, local)
        elif run.ledger.exists():
            try:
                fill_what_it_can(run, 0, start, when, key, local)
            except InputError as error:
                log.warning("The schedule's record of the run is not up to date: %s", error)
        return write_report(run, manifest, tally)
