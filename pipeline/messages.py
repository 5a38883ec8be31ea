"""What the pipeline tells its user while it works. Results go elsewhere, to standard output."""

import logging
import sys
from typing import Any

from tqdm import tqdm

log = logging.getLogger("bakers_dozen")


def progress_bar(total: int | None, label: str) -> "tqdm[Any]":
    """A bar on standard error, shown only on a terminal."""
    return tqdm(total=total, desc=label, unit=" deals", disable=None, leave=False, file=sys.stderr)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
