"""List a run's deals: as ids, as a pack of levels, or with their features for a study."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import polars as pl
import pyarrow as pa

from ...engine.arguments import PathLike, as_list, as_path, as_text, as_whole, optional
from ...engine.errors import InputError, quoted
from ...engine.messages import amount, log
from ...reports.features import TITLES, full_deals
from ...solver.grading.tiers import TIERS
from ...solver.verdict import Verdict
from ..store.parquet import column_names
from .files.counts import read_counts
from .files.run import Census, Run
from .files.tables import PAR_COLUMNS, TIER_COLUMNS, known_columns, read_batches, schema_of
from .summary import MIXED_GRADERS

_PLACE = "place in the table"
_DESCENDING = "-"
_BESIDE_FEATURES = ("id", "verdict", "nodes")


class Listed(NamedTuple):
    id: str
    verdict: str
    tier: str | None = None
    par: int | None = None


def list_ids(
    run: PathLike,
    *,
    tier: str | None = None,
    verdict: str = "winnable",
    sort: str | None = None,
    spread: int | None = None,
) -> Iterator[Listed]:
    """Yield all the deals of a verdict or a tier, in the run's order or by `sort`."""
    verdict = _one_of("verdict", verdict, tuple(Verdict))
    folder = as_path("run", run)
    is_plain = tier is None and sort is None and spread is None
    if Census.is_at(folder) and verdict != Verdict.WINNABLE and is_plain:
        return (Listed(each, verdict) for each in read_counts(Census(folder).counts).ids(verdict))
    choice = _Choice(folder, tier, verdict)
    grades = itertools.takewhile(choice.columns.__contains__, ("tier", "par"))
    parts = choice.rows(["id", *grades], sort, spread)
    return (Listed(verdict=verdict, **row) for part in parts for row in part.iter_rows(named=True))


def list_deals(
    run: PathLike,
    *,
    columns: str | Iterable[str] | None = None,
    tier: str | None = None,
    verdict: str = "winnable",
    sort: str | None = None,
    spread: int | None = None,
) -> pl.DataFrame:
    """Return the same deals as `list_ids`, as a table with any of the catalog's columns, or all."""
    choice = _Choice(as_path("run", run), tier, _one_of("verdict", verdict, tuple(Verdict)))
    names = choice.columns if columns is None else _names_in(columns)
    return pl.concat([choice.empty(names), *choice.rows(names, sort, spread)])


def features(run: PathLike) -> pl.DataFrame:
    """Return a row for each deal, in order: its verdict, difficulty, tier and features.

    The features are null for a layout that is not 13 columns of four cards.
    """
    stored = Run.open(run)
    batches = read_batches(stored.verdicts, (*_BESIDE_FEATURES, "layout"))
    deals = pl.concat([_with_features(batch) for batch in batches])
    ratings = [schema_of(("id", *TIER_COLUMNS)).empty_table()]
    if "tier" in column_names(stored.catalog):
        ratings += read_batches(stored.catalog, ("id", *TIER_COLUMNS))
    rated = deals.join(pl.concat(map(pl.DataFrame, ratings)), "id", "left", maintain_order="left")
    number = pl.int_range(1, pl.len() + 1).alias("number")
    return rated.select(number, *_BESIDE_FEATURES, *TIER_COLUMNS, *TITLES)


def _with_features(batch: pa.Table) -> pl.DataFrame:
    full = full_deals(batch["layout"])
    columns = []
    for name in TITLES:
        nulls = pl.Series(name, dtype=pl.Int64).extend_constant(None, len(batch))
        columns.append(nulls.scatter(full.places, full.feature(name).astype("i8")))
    return pl.DataFrame(batch.select(_BESIDE_FEATURES)).with_columns(columns)


def _one_of(name: str, value: object, choices: tuple[str, ...]) -> str:
    text = as_text(name, value).strip().lower()
    if text not in choices:
        raise InputError(f"no {name} {quoted(text)}: choose from {', '.join(choices)}")
    return text


def _names_in(columns: object) -> list[str]:
    given = columns.split(",") if isinstance(columns, str) else as_list("columns", columns, (str,))
    names = [as_text("columns", name).strip().lower() for name in given]
    if not any(names):
        raise InputError("columns: name at least one")
    return list(dict.fromkeys(filter(None, names)))


class _Choice:
    """A choice is the rows of a run that have one verdict, and perhaps one tier."""

    def __init__(self, folder: Path, tier: str | None, verdict: str) -> None:
        self._tier = None if tier is None else _one_of("tier", tier, TIERS)
        if self._tier and verdict != Verdict.WINNABLE:
            raise InputError("only a winnable deal has a tier")
        self._run, self._verdict = Run.open(folder), verdict
        self._path = self._run.catalog if verdict == Verdict.WINNABLE else self._run.verdicts
        self.columns = known_columns(self._path)
        if self._tier:
            self._require_whole("tier")

    def require(self, names: Iterable[str]) -> None:
        for name in names:
            if name in self.columns:
                continue
            if self._verdict == Verdict.WINNABLE and name in (*PAR_COLUMNS, *TIER_COLUMNS):
                raise self._lacking(name)
            raise InputError(f"no column {quoted(name)}: choose from {', '.join(self.columns)}")

    def empty(self, names: Sequence[str]) -> pl.DataFrame:
        self.require(names)
        return pl.DataFrame(schema_of(names).empty_table())

    def rows(
        self, names: Sequence[str], sort: str | None, spread: int | None
    ) -> Iterator[pl.DataFrame]:
        """Give the rows in parts. All are held at once only for a sort or a spread."""
        sort = optional(as_text, "sort", sort)
        spread = optional(as_whole, "spread", spread)
        self.require(names)
        key = None if sort is None else sort.strip().lower()
        in_use = set(names) if key is None else {*names, key.removeprefix(_DESCENDING)}
        if in_use & set(TIER_COLUMNS):
            self._warn_of_mixed_graders()
        if key is None and spread is None:
            return (part.select(names) for part in self._parts(names))
        places = self._places_in_order(key)
        if spread is not None:
            places = self._spread(places, spread)
        wanted = places.to_frame()
        found = [part.join(wanted, _PLACE, "semi") for part in self._parts(names)]
        if not found:
            return iter(())
        return iter([wanted.join(pl.concat(found), _PLACE, maintain_order="left").select(names)])

    def _parts(self, names: Sequence[str]) -> Iterator[pl.DataFrame]:
        wanted = {"tier": self._tier} if self._tier else {}
        if self._verdict != Verdict.WINNABLE:
            wanted["verdict"] = self._verdict
        first = 0
        for batch in read_batches(self._path, list(dict.fromkeys([*names, *wanted]))):
            part = pl.DataFrame(batch).with_row_index(_PLACE, first)
            yield part.filter(**wanted) if wanted else part
            first += len(batch)

    def _whole(self, name: str) -> pl.DataFrame:
        empty = self.empty([name]).with_row_index(_PLACE)
        return pl.concat([empty, *(part.select(_PLACE, name) for part in self._parts([name]))])

    def _places_in_order(self, key: str | None) -> pl.Series:
        """Return the rows' places, sorted by a column. Deals that tie stay in the run's order."""
        if key is None:
            return self._whole("nodes")[_PLACE]
        name = key.removeprefix(_DESCENDING)
        rows = self._whole(name)
        if rows[name].null_count() and self._verdict == Verdict.WINNABLE:
            raise self._lacking(name)
        by = pl.col(name).cast(pl.Enum(TIERS), strict=False) if name == "tier" else pl.col(name)
        return rows.sort(by, descending=key != name, maintain_order=True)[_PLACE]

    def _spread(self, places: pl.Series, count: int) -> pl.Series:
        """Return the first, the last, and the others evenly between them."""
        if count < 1:
            raise InputError(f"--spread must be 1 or more, not {count:,}")
        if count > len(places):
            raise InputError(
                f"--spread asks for {amount(count, 'deal')}, and {self._run.folder} has only "
                f"{len(places):,} such: screen more"
            )
        steps = pl.int_range(count, eager=True)
        return places.gather(steps * (len(places) - 1) // max(count - 1, 1))

    def _require_whole(self, name: str) -> None:
        self.require([name])
        if any(batch[name].null_count for batch in read_batches(self._path, [name])):
            raise self._lacking(name)

    def _lacking(self, name: str) -> InputError:
        advice = "run `grade` first"
        if name not in PAR_COLUMNS:
            advice = "run its `screen` again, without --no-tiers, or run `grade` first"
        return InputError(f"{self._run.folder}: some deals have no {name} yet: {advice}")

    def _warn_of_mixed_graders(self) -> None:
        if "grader" in self.columns:
            graders = {each for part in self._parts(["grader"]) for each in part["grader"].unique()}
            if len(graders - {None}) > 1:
                log.warning(MIXED_GRADERS)
