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
    from .pipeline.daily.export import export
    from .pipeline.daily.schedule import check_schedule, schedule
    from .pipeline.features import features
    from .pipeline.grade import grade
    from .pipeline.listing import list_deals, list_ids
    from .pipeline.play.server import play
    from .pipeline.referee.plays import plays
    from .pipeline.report import report
    from .pipeline.screen import screen
    from .pipeline.strategy.study import strategy
    from .pipeline.studies.bench import bench
    from .pipeline.studies.census import census
    from .pipeline.studies.reproduce import reproduce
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
    "census": ".pipeline.studies.census",
    "check_schedule": ".pipeline.daily.schedule",
    "export": ".pipeline.daily.export",
    "features": ".pipeline.features",
    "grade": ".pipeline.grade",
    "list_deals": ".pipeline.listing",
    "list_ids": ".pipeline.listing",
    "play": ".pipeline.play.server",
    "plays": ".pipeline.referee.plays",
    "report": ".pipeline.report",
    "reproduce": ".pipeline.studies.reproduce",
    "schedule": ".pipeline.daily.schedule",
    "screen": ".pipeline.screen",
    "strategy": ".pipeline.strategy.study",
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
