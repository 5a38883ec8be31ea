"""Screen deals of Baker's Dozen solitaire. The names in `__all__` are the public API."""

import importlib
from typing import TYPE_CHECKING, Any

from .engine.deal_files import read_deals
from .engine.dealers import deal
from .engine.errors import BakersDozenError, CheckFailed, IllegalMove, InputError
from .engine.replay import replay
from .engine.rules import Move, Position
from .engine.version import VERSION as __version__
from .solver.verdict import Result, Verdict

if TYPE_CHECKING:
    from .pipeline.bench import bench
    from .pipeline.daily.export import export
    from .pipeline.daily.schedule import check_schedule, schedule
    from .pipeline.grade import grade
    from .pipeline.play import play
    from .pipeline.positions import hint, shorten, solve
    from .pipeline.report import report
    from .pipeline.reproduce import reproduce
    from .pipeline.screen import screen
    from .pipeline.verify import verify

__all__ = [
    "BakersDozenError",
    "CheckFailed",
    "IllegalMove",
    "InputError",
    "Move",
    "Position",
    "Result",
    "Verdict",
    "__version__",
    "bench",
    "check_schedule",
    "deal",
    "export",
    "grade",
    "hint",
    "play",
    "read_deals",
    "replay",
    "report",
    "reproduce",
    "schedule",
    "screen",
    "shorten",
    "solve",
    "verify",
]

# Loaded at first use: Numba, polars and matplotlib each take a good part of a second.
_HOMES = {
    name: name for name in ("bench", "grade", "play", "report", "reproduce", "screen", "verify")
}
_HOMES |= dict.fromkeys(("hint", "shorten", "solve"), "positions")
_HOMES |= {
    "export": "daily.export",
    "schedule": "daily.schedule",
    "check_schedule": "daily.schedule",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f".pipeline.{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
