"""Waiting for a file. Windows will not replace or remove one that another program has open."""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from ...engine.errors import InputError
from ..messages import log

OPEN_FILES_ARE_BUSY = sys.platform == "win32"

_PAUSE_SECONDS = 0.1
_QUIET_TRIES = 20
_MOST_TRIES = 1200

_Output = TypeVar("_Output")


def when_free(path: Path, action: Callable[[], _Output]) -> _Output:
    """Do something to a file, once an export, a web server or a virus scanner has let go of it."""
    for tries in range(1, _MOST_TRIES + 1):
        try:
            return action()
        except PermissionError:
            if not OPEN_FILES_ARE_BUSY:
                raise
        if tries == _QUIET_TRIES:
            log.info("Waiting for another program to close %s.", path)
        time.sleep(_PAUSE_SECONDS)
    raise InputError(
        f"{path}: it is open in another program, or is read-only. Close it, and run this again"
    )


def remove_file(path: Path) -> None:
    when_free(path, lambda: path.unlink(missing_ok=True))
