"""A run's folder: the names of its files, its manifest, and its lock."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import filelock

from ...engine.arguments import PathLike, as_path
from ...engine.dealers import DealId
from ...engine.errors import InputError
from .files import WRITTEN_FORMAT, read_json, remove_leftovers, write_json

SHARD_SIZE = 1000
FROM_FILE = "file"


@dataclass(frozen=True)
class Manifest:
    """What a run is of. `deals` counts those in its tables: it grows only when a `screen` ends."""

    dealer: str  # or FROM_FILE
    seed: int
    node_limit: int
    deals: int = 0
    deals_sha256: str | None = None  # for a file: the hash of those deals' ids and layouts
    finished: bool = False

    @classmethod
    def from_json(cls, document: dict[str, Any], path: Path) -> "Manifest":
        fields = {name: document.get(name) for name in cls.__dataclass_fields__}
        kinds = {"dealer": str, "seed": int, "node_limit": int, "deals": int, "finished": bool}
        for name, kind in kinds.items():
            if type(fields[name]) is not kind:
                raise InputError(f"{path}: damaged: {name} is missing or of the wrong type")
        manifest = cls(**fields)  # type: ignore[arg-type]
        if manifest.dealer != FROM_FILE:
            try:
                DealId(manifest.dealer, manifest.seed, 1).check()
            except InputError as error:
                raise InputError(f"{path}: damaged: {error}") from None
        return manifest

    @property
    def source(self) -> str:
        if self.dealer == FROM_FILE:
            return "a file"
        return f"dealer {self.dealer}" + (f", seed {self.seed}" if self.dealer == "bd" else "")


class Run:
    def __init__(self, folder: PathLike) -> None:
        self.folder = as_path("run", folder)
        self.manifest = self.folder / "run.json"
        self.shards = self.folder / "shards"
        self.grades = self.folder / "grades"
        self.verdicts = self.folder / "verdicts.parquet"
        self.catalog = self.folder / "catalog.parquet"
        self.stats = self.folder / "stats.json"
        self.report = self.folder / "report.html"
        self.schedule = self.folder / "schedule.csv"
        self.calendar = self.folder / "calendar.json"

    @classmethod
    def open(cls, folder: PathLike) -> "Run":
        """A run that has a catalog to work from."""
        run = cls(folder)
        if not run.read_manifest().deals:
            raise InputError(f"{run.folder}: its screen has not ended: run that command again")
        return run

    def read_manifest(self) -> Manifest:
        if not self.manifest.exists():
            what = "it has no run.json" if self.folder.is_dir() else "there is no such folder"
            raise InputError(f"{self.folder}: not a run: {what}. `screen --out` makes one")
        return Manifest.from_json(read_json(self.manifest), self.manifest)

    def write_manifest(self, manifest: Manifest) -> None:
        write_json(self.manifest, {"format": WRITTEN_FORMAT, **asdict(manifest)})

    def shard_path(self, index: int) -> Path:
        return self.shards / f"{index:06}.parquet"

    def grades_path(self, index: int) -> Path:
        return self.grades / f"{index:06}.parquet"

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Be the run's one writer. The system frees the lock when its holder dies."""
        with self._holding(".lock", wait=0):
            with self.editing_calendar():
                for folder in (self.folder, self.shards, self.grades):
                    remove_leftovers(folder)
            yield

    @contextmanager
    def editing_calendar(self) -> Iterator[None]:
        """A lock of its own, so that a daily export need not wait for a long screen."""
        with self._holding(".calendar.lock", wait=600):
            yield

    @contextmanager
    def _holding(self, name: str, wait: int) -> Iterator[None]:
        lock = filelock.FileLock(self.folder / name)
        try:
            lock.acquire(timeout=wait)
        except filelock.Timeout:
            raise InputError(f"{self.folder}: another process is writing to this run") from None
        except OSError as error:
            raise InputError(f"{self.folder}: cannot be written: {error.strerror}") from None
        try:
            yield
        finally:
            lock.release()


def shard_spans(deals: int) -> Iterator[tuple[int, range]]:
    """Each shard's index, with the places in the run of its deals."""
    for index, start in enumerate(range(0, deals, SHARD_SIZE)):
        yield index, range(start, min(start + SHARD_SIZE, deals))
