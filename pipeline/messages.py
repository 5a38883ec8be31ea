"""What the pipeline tells its user while it works. Results go elsewhere, to standard output."""

import logging
import sys
from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from ..solver.verdict import Verdict

if TYPE_CHECKING:
    from tqdm import tqdm

log = logging.getLogger("bakers_dozen")


def progress_bar(total: int | None, label: str, unit: str = "deals") -> "tqdm[Any]":
    """A bar on standard error, shown only on a terminal."""
    from tqdm import tqdm

    return tqdm(
        total=total, desc=label, unit=f" {unit}", disable=None, leave=False, file=sys.stderr
    )


def amount(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


class VerdictBar:
    """The progress of a screen or a census, which ends by saying what was kept from before."""

    def __init__(self, total: int) -> None:
        self._bar = progress_bar(total, "Screening")
        self._verdicts, self._kept = Counter[str](), 0

    def add(self, verdicts: Mapping[str, int], are_kept: bool = False) -> None:
        self._verdicts.update(verdicts)
        if are_kept:
            self._kept += sum(verdicts.values())
        shown = ", ".join(f"{self._verdicts[each]} {each}" for each in Verdict)
        self._bar.set_postfix_str(shown, refresh=False)
        self._bar.update(sum(verdicts.values()))

    def __enter__(self) -> "VerdictBar":
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        self._bar.close()
        if self._kept and not failure:
            screened = amount(self._verdicts.total() - self._kept, "deal")
            log.info("Screened %s, and kept %s from before.", screened, f"{self._kept:,}")
