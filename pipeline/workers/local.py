"""Running jobs on this machine's cores.

`multiprocess.Pool` hangs when a worker is killed and leaves orphans when the parent is, so each
worker here is one Process with one Pipe.
"""

import itertools
import os
import pickle
import signal
import sys
import threading
import types
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import multiprocess
from multiprocess import connection, resource_tracker

from ...engine.arguments import as_whole
from ...engine.errors import require_range
from ..messages import log
from .jobs import TRIES, Executor, Job, Output, keeps_killing

MAX_WORKERS = 1024


def worker_count(workers: int | None) -> int:
    """The number asked for, or else one for each core that this process may use."""
    if workers is None:
        has_affinity = hasattr(os, "sched_getaffinity")
        return len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1
    workers = as_whole("workers", workers)
    require_range("the number of workers", workers, 1, MAX_WORKERS)
    return workers


@contextmanager
def local_workers(workers: int | None) -> Iterator[Executor]:
    pool = _Pool(worker_count(workers))
    try:
        yield pool
    finally:
        pool.close()


class _Pool:
    def __init__(self, size: int) -> None:
        self._size = size
        self._processes: dict[Any, Any] = {}  # by the parent's end of each one's pipe

    def run(
        self, work: Callable[[Job], Output], jobs: Iterable[Job]
    ) -> Iterator[tuple[Job, Output]]:
        if self._size == 1:  # no child, so that a debugger and a profiler work
            yield from ((job, work(job)) for job in jobs)
            return
        fresh, again = iter(jobs), deque[Job]()
        busy: dict[Any, Job] = {}
        deaths = Counter[int]()
        ended: list[tuple[Job, Output]] = []
        while True:
            # Workers get their next jobs before the caller gets to spend time on the last ones.
            for job in itertools.islice(_drain(again, fresh), self._size - len(busy)):
                pipe = next((pipe for pipe in self._processes if pipe not in busy), None)
                busy[self._send(pipe or self._start(), work, job)] = job
            yield from ended
            if not busy:
                return
            ended = []
            for pipe in connection.wait(list(busy)):
                job = busy.pop(pipe)
                try:
                    output, error = pickle.loads(pipe.recv_bytes())
                except (EOFError, OSError):
                    self._stop(pipe)
                    deaths[job.number] += 1
                    output, error = None, keeps_killing(job)
                    if deaths[job.number] < TRIES:
                        log.warning("A worker died on %s. Trying again.", job)
                        again.append(job)
                        continue
                if error:
                    yield from ended
                    raise error
                ended.append((job, output))

    def close(self) -> None:
        for pipe in list(self._processes):
            self._stop(pipe)

    def _send(self, pipe: Any, work: Callable[[Job], Any], job: Job) -> Any:
        try:
            pipe.send_bytes(pickle.dumps((work, job)))
        except OSError:
            self._processes[pipe].kill()  # its pipe now reads as ended, which `run` deals with
        return pipe

    def _start(self) -> Any:
        context = multiprocess.get_context("spawn")  # a fork is not safe once Arrow has threads
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs,), daemon=True)
        with _interrupts_held(), _main_module_hidden():
            process.start()
            self._processes[ours] = process
        theirs.close()
        return ours

    def _stop(self, pipe: Any) -> None:
        process = self._processes.pop(pipe)
        process.kill()
        process.join()
        pipe.close()


def _drain(first: deque[Job], then: Iterator[Job]) -> Iterator[Job]:
    while first:
        yield first.popleft()
    # Not `yield from`, which would close the jobs when this generator is dropped.
    for job in then:  # noqa: UP028
        yield job


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Keep Ctrl-C from catching a child half started, and deliver it afterwards.

    The child inherits the blocked signal. Our other threads can still receive it, so our own
    handler is put off as well.
    """
    if os.name != "posix" or threading.current_thread() is not threading.main_thread():
        yield
        return
    resource_tracker.ensure_running()  # it would unblock the signal
    received: list[int] = []
    handler = signal.signal(signal.SIGINT, lambda number, _: received.append(number))
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        signal.signal(signal.SIGINT, handler or signal.SIG_DFL)
        if received:
            signal.raise_signal(signal.SIGINT)


@contextmanager
def _main_module_hidden() -> Iterator[None]:
    """Else each child would run the caller's script again, unless that guards against it."""
    main, sys.modules["__main__"] = sys.modules["__main__"], types.ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    try:
        while True:
            work, job = pickle.loads(pipe.recv_bytes())
            pipe.send_bytes(pickle.dumps(_outcome(work, job)))
    except (EOFError, OSError):
        os._exit(0)


def _outcome(work: Callable[[Job], Any], job: Job) -> tuple[Any, Exception | None]:
    try:
        return work(job), None
    except MemoryError:
        os._exit(1)
    except Exception as error:
        return None, error


def _leave_with_parent() -> None:
    multiprocess.parent_process().join()
    os._exit(0)
