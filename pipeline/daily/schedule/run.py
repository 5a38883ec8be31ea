"""A run keeps its schedule in two more files, which are all that its backup needs."""

from contextlib import AbstractContextManager

from ....engine.arguments import PathLike
from ....engine.errors import InputError
from ...catalog.files.run import Manifest, Run


class ScheduledRun(Run):
    def __init__(self, folder: PathLike) -> None:
        super().__init__(folder)
        self.plan = self._own("schedule.csv")
        self.ledger = self._own("calendar.json")

    def refuse_backup(self) -> None:
        if self.ledger.exists() and not self.manifest.exists():
            self.refuse_other_kind()
            raise InputError(f"{self.folder}: only a backup: `screen --out` builds it again")

    def read_manifest(self) -> Manifest:
        self.refuse_backup()
        return super().read_manifest()

    def editing_ledger(self) -> AbstractContextManager[None]:
        """Hold a lock of the ledger's own, so that an export need not wait for a long screen."""
        return self._holding(".calendar.lock", wait=600)

    def _remove_leftovers(self) -> None:
        with self.editing_ledger():
            super()._remove_leftovers()


def open_run(folder: PathLike) -> ScheduledRun:
    """Return a run that has a catalog, or that has at least the two files of its backup."""
    run = ScheduledRun(folder)
    if not run.ledger.exists():
        return ScheduledRun.open(folder)
    if run.manifest.exists():
        run.read_manifest()  # it may be of a newer format
    return run
