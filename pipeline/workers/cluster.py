"""Run jobs on a Dask cluster. Jobs and outputs travel by network, so no disk is shared.

Dask sends a function that is defined inside another whole, and not by its name. So the scheduler
needs none of this package, and a worker that lacks it can still say so.
"""

import functools
import itertools
import logging
import pickle
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

from ...engine.errors import InputError, install_advice
from ...engine.messages import log
from ...engine.version import VERSION
from ...native.cache import fingerprint
from .jobs import AnyJob, Output, SomeJob, keeps_killing

_CONNECT_SECONDS = 10
_JOBS_PER_THREAD = 3
_SUBPACKAGES = ("engine", "native", "checker", "solver", "reports", "web", "pipeline")


@functools.cache
def build() -> str:
    """Return the version, and a hash of the package's code and data."""
    root = Path(__file__).parents[2]
    return f"{VERSION}+{fingerprint(root / name for name in _SUBPACKAGES)}"


def _task() -> Callable[[bytes | None], bytes | str]:
    """Return a task that gives a pickled call's output, or says what is wrong with its worker."""
    this_module, expected = __name__, build()

    def work_if_same_build(call: bytes | None) -> bytes | str:
        try:
            found = __import__(this_module, fromlist=["build"]).build()
        except Exception:
            return "cannot import it"
        if found != expected:
            return f"runs {found}"
        return pickle.dumps(pickle.loads(call)()) if call else b""

    return work_if_same_build


@contextmanager
def cluster_workers(address: str) -> Iterator["_Cluster"]:
    """Connect to a cluster whose workers have the same code as we have."""
    try:
        import distributed
    except ImportError:
        raise InputError(f"--cluster needs Dask: {install_advice('dask[distributed]')}") from None
    for name in ("distributed", "distributed.client"):  # they would print tracebacks
        logging.getLogger(name).setLevel(logging.CRITICAL)
    warnings.filterwarnings("ignore", category=distributed.versions.VersionMismatchWarning)
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except Exception as error:
        cause = " ".join(str(error).split())[:200] or type(error).__name__
        raise InputError(
            f"{address}: no Dask scheduler of version {distributed.__version__} answers there "
            f"({cause})"
        ) from None
    try:
        cluster = _Cluster(client, address)
        with cluster.explaining():
            cluster.check_versions()
            for worker, answer in client.run(_task(), None, on_error="return").items():
                if isinstance(answer, str):  # one that has just died gives an error
                    raise cluster.other_build(worker, answer)
        yield cluster
    finally:
        with suppress(OSError):
            client.close(timeout=1)


class _Cluster:
    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self._workers: dict[str, int] | None = None

    def other_build(self, worker: str, complaint: str) -> InputError:
        return InputError(
            f"workers must run this version of bakers-dozen, {build()}, and {worker} {complaint}"
        )

    def check_versions(self) -> None:
        versions = self._client.get_versions()

        def described(side: dict[str, Any]) -> str:
            python = ".".join(side["packages"]["python"].split(".")[:2])
            return f"Dask {side['packages']['distributed']} on Python {python}"

        ours = described(versions["client"])
        for name, side in {"the scheduler": versions["scheduler"], **versions["workers"]}.items():
            if "packages" in side and described(side) != ours:
                raise InputError(
                    f"{self._address}: {name} runs {described(side)}, and this is {ours}"
                )

    @contextmanager
    def explaining(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if isinstance(error, OSError | CancelledError) or self._client.status != "running":
                raise InputError(
                    f"{self._address}: the scheduler is gone. Finished work is kept: run this again"
                ) from None
            raise

    def run(
        self, work: Callable[[SomeJob], Output], jobs: Iterable[SomeJob]
    ) -> Iterator[tuple[SomeJob, Output]]:
        fresh, task = iter(jobs), _task()
        running: dict[Any, SomeJob] = {}
        while True:
            # Only a few jobs are out at once, so memory does not grow with the run.
            room = _JOBS_PER_THREAD * max(self._count_threads(), 1) - len(running)
            for job in itertools.islice(fresh, max(room, 0)):
                call = pickle.dumps(functools.partial(work, job))
                with self.explaining():
                    future = self._client.submit(task, call, key=f"bakers-dozen-{uuid4().hex}")
                running[future] = job
            if not running:
                return
            for future in self._wait_for_some(list(running)):
                job = running.pop(future)
                yield job, self._output(future, job)

    def _count_threads(self) -> int:
        """Count the workers' threads, and check the version of any worker that has just joined."""
        with self.explaining():
            before, self._workers = self._workers, self._client.nthreads()
            if not self._workers and before != {}:
                log.info("Waiting for workers to join the cluster at %s.", self._address)
            if before is not None and self._workers.keys() - before.keys():
                self.check_versions()
        return sum(self._workers.values())

    def _wait_for_some(self, futures: list[Any]) -> list[Any]:
        import distributed

        with self.explaining(), self._client.as_current(), suppress(TimeoutError):
            return list(distributed.wait(futures, timeout=1, return_when="FIRST_COMPLETED").done)
        return []

    def _output(self, future: Any, job: AnyJob) -> Any:
        import distributed

        try:
            with self.explaining():
                answer = future.result()
        except distributed.KilledWorker:  # past the scheduler's `allowed-failures`
            raise keeps_killing(job) from None
        if isinstance(answer, str):
            raise self.other_build("one that has just joined", answer)
        return pickle.loads(answer)
