"""The main job: deal, decide, replay, and write the catalog, statistics, schedule and report."""

import itertools
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace

from ..engine.arguments import DateLike, PathLike, as_date, as_path, as_text, as_whole, optional
from ..engine.errors import InputError, require_range
from ..reports.statistics import Summary
from ..solver.verdict import DEFAULT_NODE_LIMIT, Verdict, checked_node_limit
from ..solver.warm_up import warm_up
from .daily.schedule import fill_what_it_can
from .daily.schedule_file import MAX_DAYS
from .daily.secret import read_key
from .defaults import DEFAULT_DAYS, DEFAULT_DEALS, DEFAULT_RUN
from .messages import counted, log, progress_bar
from .plan import ShardPlan, claim, plan_shards
from .report import write_report, write_statistics
from .sources import DealerRange, Source, listed_deals
from .store.assemble import write_tables
from .store.files import make_folder
from .store.run import Run, shard_spans
from .store.shards import SHARD_COLUMNS, write_piece
from .workers.jobs import Job, screen_deals
from .workers.local import Executor, local_workers

_MOST_SHARDS_AT_ONCE = 4


def screen(
    out: PathLike = DEFAULT_RUN,
    *,
    deals: int | None = None,
    seed: int = 0,
    dealer: str = "bd",
    from_file: PathLike | None = None,
    node_limit: int = DEFAULT_NODE_LIMIT,
    workers: int | None = None,
    days: int = DEFAULT_DAYS,
    start: DateLike | None = None,
    key_file: PathLike | None = None,
    cluster: str | None = None,
) -> Summary:
    """Screen 8,000 deals, or as many as `deals`, or all in a file, into the folder `out`.

    The same call resumes a run that was cut short, and a larger one grows it.
    """
    run, node_limit = Run(as_path("out", out)), checked_node_limit(node_limit)
    deals, from_file = optional(as_whole, "deals", deals), optional(as_path, "from_file", from_file)
    seed, dealer, days = as_whole("seed", seed), as_text("dealer", dealer), as_whole("days", days)
    start, cluster = optional(as_date, "start", start), optional(as_text, "cluster", cluster)
    require_range("the number of days", days, 0, MAX_DAYS)
    key = read_key(key_file) if days else None
    with ExitStack() as stack:
        local = executor = stack.enter_context(local_workers(workers))
        if from_file is None:
            source: Source = DealerRange(dealer, seed, DEFAULT_DEALS if deals is None else deals)
        elif seed:
            raise InputError("--from takes its deals from the file: leave out --seed")
        else:
            source = stack.enter_context(listed_deals(from_file, deals, dealer, run))
        if cluster is not None:
            from .workers.cluster import cluster_workers

            executor = stack.enter_context(cluster_workers(cluster))
        make_folder(run.folder)
        stack.enter_context(run.writing())

        manifest = claim(run, source, node_limit)
        run.write_manifest(manifest)
        if cluster is None:
            warm_up()
        write_tables(run, _finished_shards(run, source, node_limit, executor))

        manifest = replace(manifest, deals=source.count, deals_sha256=source.digest(source.count))
        tally = write_statistics(run, manifest)
        run.write_manifest(replace(manifest, finished=True))
        if days:
            fill_what_it_can(run, days, start, key, local)
        return write_report(run, manifest, tally)


def _finished_shards(
    run: Run, source: Source, node_limit: int, executor: Executor
) -> Iterator[tuple[int, range]]:
    """Screen what is left to do, and give out the shards in order, each as soon as it is stored.

    So the tables are written while the workers work, and not afterwards with all of them idle.
    """
    spans, given_out = shard_spans(source.count), 0
    started: dict[int, ShardPlan] = {}
    verdicts = Counter[str]()
    screened = 0
    with progress_bar(source.count, "Screening") as bar:

        def count(new: Iterator[str], deals: int) -> None:
            verdicts.update(new)
            bar.set_postfix_str(", ".join(f"{verdicts[each]} {each}" for each in Verdict), False)
            bar.update(deals)

        def jobs() -> Iterator[Job]:
            for plan in plan_shards(run, source, node_limit):
                count((row.verdict for row in plan.kept.values()), len(plan.kept))
                if to_do := plan.to_do:
                    started[plan.number] = plan
                    yield Job(plan.number, to_do, node_limit)

        for job, rows in executor.run(screen_deals, jobs()):
            plan = started.pop(job.number)
            row_of = {row.id: row for row in itertools.chain(plan.kept.values(), rows)}
            in_order = [row_of[entry.id] for entry in plan.entries]
            write_piece(run.shard_path(plan.number), SHARD_COLUMNS, in_order)
            count((row.verdict for row in rows), len(rows))
            screened += len(rows)
            # A long wait for one shard leaves a backlog, which must not hold up the next jobs.
            ready = min(min(started, default=plan.number + 1) - given_out, _MOST_SHARDS_AT_ONCE)
            yield from itertools.islice(spans, max(ready, 0))
            given_out += max(ready, 0)
    yield from spans
    if screened < source.count:
        log.info(
            "Screened %s, and kept %s from before.",
            counted(screened, "deal"),
            f"{source.count - screened:,}",
        )
