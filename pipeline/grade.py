"""Adding par and difficulty to a run's catalog."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from ..engine.arguments import PathLike
from ..engine.errors import InputError
from ..reports.statistics import Summary
from ..solver.warm_up import warm_up
from .messages import counted, log, progress_bar
from .report import write_report, write_statistics
from .store.assemble import read_shard, winnable_in, with_grades, write_tables
from .store.run import SHARD_SIZE, Run, shard_spans
from .store.shards import GRADES_COLUMNS, write_piece
from .store.tables import row_count, rows_of
from .workers.jobs import Entry, Job, grade_deals, split_into_jobs
from .workers.local import Executor, local_workers

_DEALS_A_JOB = 100  # about two seconds: the most that a worker can lose


def grade(run: PathLike, *, workers: int | None = None) -> Summary:
    """Grade every winnable deal that has no grade yet. The same call resumes."""
    stored = Run.open(run)
    with local_workers(workers) as executor, stored.writing():
        manifest = stored.read_manifest()
        if not manifest.finished:
            raise InputError(f"{stored.folder}: its screen has not ended: run that command again")
        warm_up("grader")
        _fill_grades(stored, manifest.deals, executor)
        write_tables(stored, shard_spans(manifest.deals))
        return write_report(stored, manifest, write_statistics(stored, manifest))


def _fill_grades(run: Run, deals: int, executor: Executor) -> None:
    rows: dict[int, dict[str, tuple[Any, ...]]] = {}  # of the shards in hand, in their order
    jobs_left = Counter[int]()
    graded = 0
    with progress_bar(row_count(run.catalog), "Grading") as bar:

        def jobs() -> Iterator[Job]:
            for index, span in shard_spans(deals):
                wins = with_grades(run, index, winnable_in(read_shard(run, index, span)))
                listed = rows_of(wins.select(["id", "layout", "solution", "tier"]))
                to_do = [Entry(*row[:3]) for row in listed if row[3] is None]
                bar.update(len(listed) - len(to_do))
                parts = split_into_jobs(to_do, _DEALS_A_JOB, first=span.start)
                if parts:
                    rows[index] = {row[0]: row for row in rows_of(wins.select(GRADES_COLUMNS))}
                    jobs_left[index] = len(parts)
                yield from parts

        for job, grades in executor.run(grade_deals, jobs()):
            index = job.number // SHARD_SIZE
            for entry, new in zip(job.entries, grades, strict=True):
                rows[index][entry.id] = (entry.id, entry.layout, *new)
            done = [row for row in rows[index].values() if row[-1] is not None]
            write_piece(run.grades_path(index), GRADES_COLUMNS, done)
            jobs_left[index] -= 1
            if not jobs_left[index]:
                del rows[index], jobs_left[index]
            graded += len(grades)
            bar.update(len(grades))
    log.info("Graded %s.", counted(graded, "deal"))
