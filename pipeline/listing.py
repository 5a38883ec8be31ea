"""A run's ids, by verdict and tier, for a site that deals from its own numbers."""

from collections.abc import Iterator
from typing import NamedTuple

import pyarrow.compute as pc

from ..engine.arguments import PathLike, as_path, as_text, optional
from ..engine.errors import InputError, quoted
from ..solver.grading.tiers import TIERS
from ..solver.verdict import Verdict
from .store.counts import read_counts
from .store.run import Census, Run
from .store.tables import column_names, read_batches, read_rows


class Listed(NamedTuple):
    id: str
    verdict: str
    tier: str | None = None
    par: int | None = None


def _one_of(name: str, value: object, choices: tuple[str, ...]) -> str:
    text = as_text(name, value).strip().lower()
    if text not in choices:
        raise InputError(f"no {name} {quoted(text)}: choose from {', '.join(choices)}")
    return text


def list_ids(
    run: PathLike, *, tier: str | None = None, verdict: str = "winnable"
) -> Iterator[Listed]:
    """In the run's order. Scheduled deals are listed too, or the gaps would show them."""
    verdict = _one_of("verdict", verdict, tuple(Verdict))
    tier = optional(lambda name, value: _one_of(name, value, TIERS), "tier", tier)
    if tier and verdict != Verdict.WINNABLE:
        raise InputError("only a winnable deal has a tier")
    if Census.is_at(folder := as_path("run", run)) and verdict != Verdict.WINNABLE:
        return (Listed(each, verdict) for each in read_counts(Census(folder).counts).ids(verdict))
    stored = Run.open(folder)
    if verdict != Verdict.WINNABLE:
        batches = read_batches(stored.verdicts, ("id", "verdict"))
        chosen = (batch["id"].filter(pc.equal(batch["verdict"], verdict)) for batch in batches)
        return (Listed(each, verdict) for ids in chosen for each in ids.to_pylist())
    grades = ("tier", "par") if "tier" in column_names(stored.catalog) else ()
    if tier and (not grades or any(b[0].null_count for b in read_batches(stored.catalog, grades))):
        raise InputError(f"{folder}: some deals have no tier yet: run `grade` first")
    wins = (Listed(row[0], verdict, *row[1:]) for row in read_rows(stored.catalog, ("id", *grades)))
    return (win for win in wins if tier in (None, win.tier))
