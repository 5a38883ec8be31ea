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
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from queue import SimpleQueue
from typing import Any

import multiprocess
from multiprocess import resource_tracker

from ...engine.arguments import as_whole
from ...engine.errors import require_range
from ..messages import log
from .jobs import TRIES, Executor, Job, Output, keeps_killing

MAX_WORKERS = 1024
_JOBS_PER_WORKER = 3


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
    """A thread attends each worker, so that it gets its next job while the caller is busy."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._processes: dict[Any, Any] = {}  # by the parent's end of each one's pipe
        self._to_do = SimpleQueue[tuple[Job, bytes] | None]()
        self._ended = SimpleQueue[tuple[Any, Job, bytes | None]]()

    def run(
        self, work: Callable[[Job], Output], jobs: Iterable[Job]
    ) -> Iterator[tuple[Job, Output]]:
        if self._size == 1:  # no child, so that a debugger and a profiler work
            yield from ((job, work(job)) for job in jobs)
            return
        fresh, out, deaths = iter(jobs), 0, Counter[int]()
        while True:
            for job in itertools.islice(fresh, _JOBS_PER_WORKER * self._size - out):
                self._to_do.put((job, pickle.dumps((work, job))))
                out += 1
            if not out:
                return
            while len(self._processes) < min(out, self._size):
                self._start()
            pipe, job, answer = self._ended.get()
            if answer is None:
                self._stop(pipe)
                deaths[job.number] += 1
                if deaths[job.number] == TRIES:
                    raise keeps_killing(job)
                log.warning("A worker died on %s. Trying again.", job)
                self._to_do.put((job, pickle.dumps((work, job))))
                continue
            output, error = pickle.loads(answer)
            if error:
                raise error
            out -= 1
            yield job, output

    def close(self) -> None:
        for pipe in list(self._processes):
            self._stop(pipe)
            self._to_do.put(None)

    def _attend(self, pipe: Any) -> None:
        with pipe:
            while order := self._to_do.get():
                try:
                    pipe.send_bytes(order[1])
                    self._ended.put((pipe, order[0], pipe.recv_bytes()))
                except (EOFError, OSError):
                    self._ended.put((pipe, order[0], None))
                    return

    def _start(self) -> None:
        context = multiprocess.get_context("spawn")  # a fork is not safe once Arrow has threads
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs,), daemon=True)
        with _interrupts_held(), _main_module_hidden():
            process.start()
            self._processes[ours] = process
        theirs.close()
        threading.Thread(target=self._attend, args=(ours,), daemon=True).start()

    def _stop(self, pipe: Any) -> None:
        process = self._processes.pop(pipe)
        process.kill()
        process.join()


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
