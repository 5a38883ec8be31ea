"""Running jobs on a Dask cluster. Jobs and outputs travel by network, so no disk is shared."""

import functools
import itertools
import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ... import checker, engine, solver
from ...engine.errors import InputError
from ...engine.version import VERSION
from ...solver import cache
from ..messages import log
from . import jobs
from .jobs import Job
from .local import Executor, Output, keeps_killing

_CONNECT_SECONDS = 10
_JOBS_PER_THREAD = 3

# Workers evaluate this themselves, since one of another version may lack any function of ours.
_ASK_BUILD = f"__import__({__name__!r}, fromlist=['build']).build()"

RESULT_SOURCES = (
    *(Path(package.__path__[0]) for package in (engine, checker, solver)),
    Path(jobs.__file__),
)


@functools.cache
def build() -> str:
    """The version, and a hash of all code that bears on a result."""
    return f"{VERSION}+{cache.fingerprint(RESULT_SOURCES)}"


def _work_if_same_build(expected: str, work: Callable[[Job], Output], job: Job) -> Output:
    """Workers can join at any time, so each job checks for itself."""
    if build() != expected:
        raise InputError(f"a worker runs bakers-dozen {build()}, and this is {expected}")
    return work(job)


@contextmanager
def cluster_workers(address: str) -> Iterator[Executor]:
    try:
        import distributed
    except ImportError:
        raise InputError(
            "--cluster needs Dask: in the checkout, run pip install '.[cluster]'"
        ) from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise InputError(f"{address}: no Dask scheduler answers there ({error})") from None
    try:
        _check_builds(client)
        yield _Cluster(client, address)
    finally:
        client.close(timeout=1)


def _check_builds(client: Any) -> None:
    answers = client.run(eval, _ASK_BUILD, {}, on_error="return")
    if not answers:
        log.info("Waiting for workers to join the cluster.")
    for worker, theirs in answers.items():
        if isinstance(theirs, OSError):
            continue  # it has just died, and the scheduler will drop it
        if theirs != build():
            found = f"runs {theirs}" if isinstance(theirs, str) else "cannot import it"
            raise InputError(
                f"workers must run this version of bakers-dozen, {build()}, and {worker} {found}"
            )


class _Cluster:
    def __init__(self, client: Any, address: str) -> None:
        self._client = client
        self._address = address

    def run(
        self, work: Callable[[Job], Output], jobs: Iterable[Job]
    ) -> Iterator[tuple[Job, Output]]:
        import distributed

        fresh = iter(jobs)
        running: dict[Any, Job] = {}
        try:
            while True:
                # Only a few jobs are out at once, so memory does not grow with the run.
                room = _JOBS_PER_THREAD * max(sum(self._client.nthreads().values()), 1)
                for job in itertools.islice(fresh, max(room - len(running), 0)):
                    task = functools.partial(_work_if_same_build, build(), work, job)
                    running[self._client.submit(task, pure=False)] = job
                if not running:
                    return
                for future in self._wait_for_some(list(running)):
                    job = running.pop(future)
                    yield job, future.result()
        except distributed.KilledWorker:
            raise keeps_killing(job) from None
        except (OSError, distributed.CancelledError):
            raise InputError(
                f"{self._address}: the scheduler is gone. Finished work is kept: run this again"
            ) from None

    def _wait_for_some(self, futures: list[Any]) -> list[Any]:
        import distributed

        with self._client.as_current():
            return list(distributed.wait(futures, return_when="FIRST_COMPLETED").done)
