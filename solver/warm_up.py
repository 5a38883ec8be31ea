"""Compiling the kernel once, before any worker starts."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future

from ..engine.dealers import deal
from .cache import is_cached

log = logging.getLogger(__name__)


def _exact() -> None:
    from .bridge import encode_position
    from .search import Meter, Search
    from .solve import decide

    decide(deal("pysol:1"))
    Search(encode_position(deal("pysol:417"))).run(1000, Meter(1000))  # its table has to grow


def _grading() -> None:
    from .grading.difficulty import grade_position
    from .solve import decide

    grade_position(deal("pysol:1"), decide(deal("pysol:1")).solution or "")


def _conventional() -> None:
    from .conventional import nodes_to_prove

    nodes_to_prove(deal("pysol:1"), 1)


# Each part of the kernel: how to exercise it, and the entry point that is compiled last.
_PARTS: dict[str, tuple[Callable[[], None], str]] = {
    "solver": (_exact, "memo.rehash"),
    "grader": (_grading, "players.count_wins"),
    "conventional solver": (_conventional, "best_first.best_first"),
}
_compiled_here: set[str] = set()


def warm_up(*parts: str) -> None:
    """Compile the solver and any further parts that are not cached yet, and say so."""
    for part in ("solver", *parts):
        exercise, entry_point = _PARTS[part]
        if part not in _compiled_here and not is_cached(entry_point):
            log.info("Compiling the %s. This happens once, and takes under a minute.", part)
            _run_interruptibly(exercise)
        _compiled_here.add(part)


def _run_interruptibly(work: Callable[[], None]) -> None:
    """LLVM ignores Ctrl-C for seconds on end, so it gets a thread while this one waits."""
    outcome: Future[None] = Future()

    def run() -> None:
        try:
            work()
        except BaseException as error:
            outcome.set_exception(error)
        else:
            outcome.set_result(None)

    threading.Thread(target=run, daemon=True).start()
    outcome.result()
