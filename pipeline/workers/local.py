"""Run jobs on this machine's cores.

`multiprocess.Pool` hangs when a worker is killed and leaves orphans when the parent is, so each
worker here is one Process with one Pipe.
"""

import gc
import itertools
import os
import pickle
import signal
import sys
import threading
import traceback
import types
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from queue import SimpleQueue
from typing import Any, NamedTuple

import multiprocess
from multiprocess import resource_tracker

from ...engine.errors import CheckFailed, require_range
from ...engine.messages import log
from .jobs import AnyJob, Executor, Output, SomeJob, keeps_killing

MAX_WORKERS = 1024
_JOBS_PER_WORKER = 3
_TRIES = 3
_YOUNG_OBJECTS = 50_000  # with Python's 700, collections are a tenth of a worker's start
_TAKEN = b"taken"


def worker_count(workers: int | None) -> int:
    """Return the number asked for, or else one for each core that this process may use."""
    if workers is None:
        has_affinity = hasattr(os, "sched_getaffinity")
        return len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1
    require_range("the number of workers", workers, 1, MAX_WORKERS)
    return workers


@contextmanager
def local_workers(workers: int | None) -> Iterator[Executor]:
    started = _Workers(worker_count(workers))
    try:
        yield started
    finally:
        started.close()


class _Ending(NamedTuple):
    """This tells what became of a job that was sent. With no answer, its worker has died."""

    pipe: Any
    job: Any
    was_taken: bool
    answer: bytes | None = None


class _Workers:
    """A thread attends each worker, so that it gets its next job while the caller is busy."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._processes: dict[Any, Any] = {}  # by the parent's end of each one's pipe
        self._to_do = SimpleQueue[tuple[AnyJob, bytes] | None]()
        self._ended = SimpleQueue[_Ending]()
        self._idle_deaths = 0  # since a job last ended well

    def run(
        self, work: Callable[[SomeJob], Output], jobs: Iterable[SomeJob]
    ) -> Iterator[tuple[SomeJob, Output]]:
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
            ending = self._ended.get()
            if ending.answer is None:
                self._note_death(ending, deaths)
                self._to_do.put((ending.job, pickle.dumps((work, ending.job))))
                continue
            output, error = pickle.loads(ending.answer)
            if error:
                raise error
            self._idle_deaths = 0
            out -= 1
            job = ending.job
            del ending  # its answer is as large as the output
            yield job, output

    def _note_death(self, ending: _Ending, deaths: Counter[int]) -> None:
        """Note a worker's death. A job is charged with it only if the worker had it in hand."""
        self._stop(ending.pipe)
        if not ending.was_taken:
            self._idle_deaths += 1
            if self._idle_deaths > _TRIES * self._size:
                raise CheckFailed("workers keep dying before they take a job: try --workers 1")
            return
        deaths[ending.job.number] += 1
        if deaths[ending.job.number] == _TRIES:
            raise keeps_killing(ending.job)
        log.warning("A worker died on %s. Trying again.", ending.job)

    def close(self) -> None:
        for pipe in list(self._processes):
            self._stop(pipe)
            self._to_do.put(None)

    def _attend(self, pipe: Any) -> None:
        with pipe:
            while order := self._to_do.get():
                job, call = order
                was_taken = False
                try:
                    pipe.send_bytes(call)
                    was_taken = pipe.recv_bytes() == _TAKEN
                    self._ended.put(_Ending(pipe, job, was_taken, pipe.recv_bytes()))
                except (EOFError, OSError):
                    self._ended.put(_Ending(pipe, job, was_taken))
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
    """Hide the caller's script, which each child would otherwise run again."""
    main = sys.modules["__main__"]
    sys.modules["__main__"] = types.ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(_YOUNG_OBJECTS)
    log.addFilter(lambda record: not hasattr(record, "say_once"))  # the parent has said it
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    try:
        while True:
            call = pipe.recv_bytes()
            pipe.send_bytes(_TAKEN)
            pipe.send_bytes(_answer(call))
    except (EOFError, OSError):
        os._exit(0)


def _answer(call: bytes) -> bytes:
    """Run a pickled call. Return its output and None, or else None and an error, pickled."""
    try:
        work, job = pickle.loads(call)
        return pickle.dumps((work(job), None))
    except MemoryError:
        os._exit(1)
    except Exception as error:
        return pickle.dumps((None, _fit_to_send(error)))


def _fit_to_send(error: Exception) -> Exception:
    """Return an error that survives pickling, with its traceback as a note."""
    note = "In a worker:\n" + "".join(traceback.format_exception(error))
    try:
        copy: Exception = pickle.loads(pickle.dumps(error))
    except Exception:
        copy = RuntimeError(repr(error))
    copy.add_note(note)
    return copy


def _leave_with_parent() -> None:
    multiprocess.parent_process().join()
    os._exit(0)
