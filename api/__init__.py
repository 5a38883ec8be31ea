"""Screen deals of Baker's Dozen solitaire. The names in `__all__` are the public API."""

import importlib
from typing import TYPE_CHECKING, Any

from .engine.errors import BakersDozenError, CheckFailed, IllegalMove, InputError
from .engine.moves import Move
from .engine.rules import Position
from .engine.version import VERSION as __version__
from .positions import deal, explain, hint, rate, read_deals, replay, shorten, solve
from .solver.verdict import Result, Verdict

if TYPE_CHECKING:
    from .pipeline.catalog.census import census
    from .pipeline.catalog.features import features
    from .pipeline.catalog.grade import grade
    from .pipeline.catalog.listing import list_deals, list_ids
    from .pipeline.catalog.report import report
    from .pipeline.daily.exporting import export
    from .pipeline.daily.scheduling import check_schedule, schedule
    from .pipeline.referee.plays import plays
    from .pipeline.screen import screen
    from .pipeline.serve.server import play
    from .pipeline.studies.bench import bench
    from .pipeline.studies.reproduce import reproduce
    from .pipeline.studies.strategy.study import strategy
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
    "census",
    "check_schedule",
    "deal",
    "explain",
    "export",
    "features",
    "grade",
    "hint",
    "list_deals",
    "list_ids",
    "play",
    "plays",
    "rate",
    "read_deals",
    "replay",
    "report",
    "reproduce",
    "schedule",
    "screen",
    "shorten",
    "solve",
    "strategy",
    "verify",
]

# Loaded at first use: NumPy, Arrow and matplotlib each take a good part of a second.
_HOMES = {
    "bench": ".pipeline.studies.bench",
    "census": ".pipeline.catalog.census",
    "check_schedule": ".pipeline.daily.scheduling",
    "export": ".pipeline.daily.exporting",
    "features": ".pipeline.catalog.features",
    "grade": ".pipeline.catalog.grade",
    "list_deals": ".pipeline.catalog.listing",
    "list_ids": ".pipeline.catalog.listing",
    "play": ".pipeline.serve.server",
    "plays": ".pipeline.referee.plays",
    "report": ".pipeline.catalog.report",
    "reproduce": ".pipeline.studies.reproduce",
    "schedule": ".pipeline.daily.scheduling",
    "screen": ".pipeline.screen",
    "strategy": ".pipeline.studies.strategy.study",
    "verify": ".pipeline.verify",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        name = "list_ids" if name == "list" else name  # in __all__ it would hide the built-in
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(_HOMES[name], __name__), name)


def __dir__() -> list[str]:
    return __all__
