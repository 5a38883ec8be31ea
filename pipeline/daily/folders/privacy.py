"""Keep what is private out of every exported folder, since all that lies in one is served."""

from pathlib import Path

from ....engine.errors import InputError
from ...store.ownership import json_in
from .manifest import MANIFEST
from .old_folders import looks_exported


def is_exported(folder: Path) -> bool:
    return (folder / MANIFEST).is_file() or looks_exported(folder)


def refuse_public(folder: Path, what: str) -> None:
    """Refuse to write something private in a folder that is exported, or that lies in one."""
    whole = folder.resolve()
    for place in (whole, *whole.parents):
        if is_exported(place):
            raise InputError(
                f"{folder}: {what} must stay private, and {place} is a public folder that "
                "was exported. Use a folder outside it"
            )


def private_files_in(folder: Path) -> list[Path]:
    """Return the ledgers and the solutions in a folder, and in the folders just inside it."""

    def found(name: str) -> list[Path]:
        return sorted([*folder.glob(name), *folder.glob(f"*/{name}")])

    def is_a_ledger(document: object) -> bool:
        return isinstance(document, dict) and "published_through" in document

    ledgers = [path for path in found("calendar.json") if is_a_ledger(json_in(path))]
    return ledgers + found("pool.solutions.json")
