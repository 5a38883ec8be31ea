"""Tell which files in an exported folder are ours and what they made public, and renew them."""

import functools
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any

from ....engine.errors import InputError, at
from ....engine.games import RULE_KEYS, Rules, rules_in
from ....solver.grading.tiers import TIERS
from ....web import ASSETS, GUIDE, SITEMAP
from ....web.seals import as_written, is_sealed
from ...store.files import (
    json_text,
    make_folder,
    remove_file,
    remove_leftovers,
    write_bytes,
    write_json,
)
from ...store.ownership import (
    content_of,
    has_keys,
    is_foreign,
    json_in,
    refuse_files_for_folders,
    refuse_foreign,
)
from ..schedule.clock import place_of, today_in
from ..schedule.days import PUBLIC, Day, GradedDeal, checked_layout
from ..schedule.privacy import is_a_pool, is_an_index
from ..schedule.published import PublishedState

DAYS = "days.json"

# An owner may have had a file of each of these names first, and the site works without ours.
OPTIONAL_FILES = (GUIDE, SITEMAP, DAYS)

_DATE = r"\d{4}-\d\d-\d\d"
_NAMES = rf"(?:{_DATE}|days|pool|schema|today|index)(?:\.solutions?)?\.json"
_NAMES_OF_THE_GAME = rf"index\.html|{GUIDE}|{SITEMAP}|{ASSETS}[-.].+"
_SCHEMA_TITLE = "A public file written by bakers-dozen export"
_DAMAGE = (KeyError, TypeError, ValueError, AttributeError)


def _is_our_document(name: str, document: Any) -> bool:
    """Return whether a document has the keys that some release has written under this name."""
    stem, *kind, _ = name.split(".")
    if kind == ["solutions"]:
        is_a_list = isinstance(document, list)
        return is_a_list and all(
            has_keys(each, "id layout solution", RULE_KEYS) for each in document
        )
    if kind:
        return has_keys(document, "date id layout solution", RULE_KEYS)
    if stem == "index":
        return is_an_index(document)
    if stem == "pool":
        return is_a_pool(document)
    if stem == "schema":
        return isinstance(document, dict) and document.get("title") == _SCHEMA_TITLE
    is_a_day = has_keys(document, "date id columns tier par", f"number shortest {RULE_KEYS}")
    return is_a_day and stem in ("today", document["date"])


def _pick(deal: dict[str, Any]) -> GradedDeal:
    layout = checked_layout("/".join(map(" ".join, deal["columns"])))
    return GradedDeal(str(deal["id"]), layout, TIERS[TIERS.index(deal["tier"])], int(deal["par"]))


def _day(deal: dict[str, Any]) -> Day:
    pick, is_proved = _pick(deal), deal.get("shortest") is True
    when = date.fromisoformat(deal["date"])
    return Day(when, pick.id, pick.layout, pick.tier, pick.par, PUBLIC, shortest=is_proved)


def _upgraded_index(index: dict[str, Any]) -> dict[str, Any]:
    """Mark a rehearsal's index of format 1, which is known by a "today" that has not come."""
    if index and "next_day_at" not in index:
        with suppress(KeyError, TypeError, ValueError, AttributeError):
            is_ahead = date.fromisoformat(index["today"]) > today_in(index["zone"])
            return index | {"rehearsal": is_ahead}
    return index


class PublicFolder:
    """This reads each file once, before any is written. It serves for solutions too."""

    def __init__(self, folder: Path, find_real_today: Callable[[], date]) -> None:
        self.folder, self._find_real_today = folder, find_real_today
        self._documents: dict[str, Any] = {}

    def _document(self, name: str) -> Any:
        """Return a file's JSON, or None unless the file is there and is ours."""
        if name not in self._documents:
            document = json_in(self.folder / name)
            if name == DAYS:
                is_ours = self._lists_days(document)
            else:
                is_ours = _is_our_document(name, document)
            self._documents[name] = document if is_ours else None
        return self._documents[name]

    def _lists_days(self, document: Any) -> bool:
        """Tell our list of days from an owner's, which may well have the same name and shape."""
        if not isinstance(document, dict) or not self._holds(DAYS, json_text(document).encode()):
            return False
        if not document:
            return self._was_written_to
        dates = (when for when in document if re.fullmatch(_DATE, when))
        days = filter(None, (self._document(f"{when}.json") for when in dates))
        return any(day["id"] == document[day["date"]] for day in days)

    @property
    def _index(self) -> dict[str, Any]:
        return _upgraded_index(self._document("index.json") or {})

    @property
    def is_new(self) -> bool:
        return not self._index

    @property
    def was_configured(self) -> bool:
        return b"bakers-dozen, from a site file" in (content_of(self.folder / "index.html") or b"")

    @functools.cached_property
    def _real_today(self) -> str:
        """Ask only when the index is lost, since the answer costs a reading of the ledger."""
        return self._find_real_today().isoformat()

    def _holds_a_rehearsal(self) -> bool:
        """Tell by the index, or else by a today.json or a day that has not come yet."""
        if self._index:
            return bool(self._index.get("rehearsal"))
        if today := self._document("today.json"):
            return str(today["date"]) > self._real_today
        return any(when > self._real_today for when in self._dates)

    def public_through(self) -> str | None:
        """Return the last date that is public here, or None if the folder has never been live."""
        if self._holds_a_rehearsal() and self._index:
            through = self._index.get("public_through")  # releases up to 1886c62 wrote this
            return through if isinstance(through, str) else None
        if self._holds_a_rehearsal():
            return max((when for when in self._dates if when <= self._real_today), default=None)
        if self._dates:
            return self._dates[-1]
        is_live = self._index or self._document("pool.json") or self._document("today.json")
        return date.min.isoformat() if is_live else None

    @functools.cached_property
    def _dates(self) -> list[str]:
        """Return the dates of the day files. The index may be lost, or have dropped some."""
        names = (path.stem for path in self.folder.glob("*.json"))
        dates = (name for name in names if re.fullmatch(_DATE, name))
        return sorted(when for when in dates if self._document(f"{when}.json"))

    def public(self) -> PublishedState:
        """Return all that is left of what it has published. A damaged day is left out."""
        through = self.public_through()
        if through is None:
            return PublishedState(self.folder)
        names = [f"{when}.json" for when in self._dates if when <= through]
        if not self._holds_a_rehearsal():
            names.insert(0, "today.json")  # in case its day's own file is lost
        days, numbers = {}, {}
        for deal in map(self._document, names):
            with suppress(*_DAMAGE):
                day = _day(deal)
                days[day.date] = day
                numbers[day.date] = int(deal["number"])
        in_order = [days[when] for when in sorted(days)]
        rules = self._rules(names)
        return PublishedState(self.folder, rules, in_order, numbers, self._pool(), *self._notes())

    def _rules(self, names: list[str]) -> Rules:
        """Return the rules that the first of these days states, or else the index or the pool."""
        documents = map(self._document, (*names, "index.json", "pool.json"))
        with at(self.folder):
            return rules_in(next(filter(None, documents), {}))

    def _pool(self) -> list[GradedDeal]:
        pool = self._document("pool.json") or {"tiers": {}}
        try:
            return [_pick(deal) for deals in pool["tiers"].values() for deal in deals]
        except _DAMAGE:
            raise InputError(f"{self.folder / 'pool.json'}: damaged. Move it away") from None

    def _notes(self) -> tuple[str | None, list[date], list[str]]:
        """Return the index's zone, its late dates and its pulled ids."""
        index = self._index
        try:
            zone = None if self._holds_a_rehearsal() else place_of(index["zone"]).key
            late = [date.fromisoformat(when) for when in index.get("late", [])]
            return zone, late, [str(deal_id) for deal_id in index.get("pulled", [])]
        except _DAMAGE:
            return None, [], []

    def changes_among(self, files: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
        """Return the files that are not here as they should be: those to write, and to leave.

        In a folder that we have exported to before, a file that the owner has changed is left, so
        that it does not stop the day. Anywhere else, a user's file in the way is refused.
        """
        refuse_files_for_folders(self.folder, files)
        changes = {name: new for name, new in files.items() if not self._holds(name, new)}
        left = {
            name: new
            for name, new in changes.items()
            if is_foreign(self.folder / name, self._is_ours) and not self._is_cut_short(name, new)
        }
        if not self._was_written_to:
            needed = (self.folder / name for name in left if name not in OPTIONAL_FILES)
            refuse_foreign(needed, self._is_ours)
        return {name: new for name, new in changes.items() if name not in left}, left

    @functools.cached_property
    def _was_written_to(self) -> bool:
        others = ("index.json", "pool.json", "today.json", "pool.solutions.json")
        return bool(self._dates) or any(self._document(name) is not None for name in others)

    def _is_cut_short(self, name: str, content: Any) -> bool:
        """Return whether a file is only the start of one of ours, as a failed upload leaves it."""
        path = self.folder / name
        found = content_of(path)
        if found is None or not self._was_written_to:
            return False
        found = as_written(path, found).rstrip(b"\0")
        if isinstance(content, bytes):
            return content.startswith(found)
        # It may be the start of an earlier day's file, so only its first key is compared.
        start = json_text(content).encode().partition(b":")[0]
        has_ended = found.rstrip().endswith((b"\n}", b"\n]"))
        is_whole = has_ended or json_in(path) is not None
        return start.startswith(found[: len(start)]) and not is_whole

    def _holds(self, name: str, content: Any) -> bool:
        if not isinstance(content, bytes):
            return bool(self._document(name) == content)
        path = self.folder / name
        return as_written(path, content_of(path) or b"") == content

    def _is_ours(self, path: Path) -> bool:
        if path.suffix == ".json":
            return self._document(path.name) is not None
        return is_sealed(path, content_of(path) or b"")

    def write(self, files: Mapping[str, Any]) -> None:
        remove_leftovers(self.folder, f"{_NAMES}|{_NAMES_OF_THE_GAME}")
        for inner in (self.folder / ASSETS).glob("**/"):
            remove_leftovers(inner, ".+")
        for name, content in files.items():
            path = self.folder / name
            if isinstance(content, bytes):
                make_folder(path.parent)
                write_bytes(path, content)
            else:
                write_json(path, content)

    def rehearsed_files(self) -> list[str]:
        """Return the days that only a rehearsal has written here. They were never public."""
        if not self._holds_a_rehearsal():
            return []
        through = self.public_through() or ""
        return ["today.json", DAYS, *(f"{when}.json" for when in self._dates if when > through)]

    def remove(self, name: str) -> None:
        if self._is_ours(self.folder / name):
            remove_file(self.folder / name)
            self._documents[name] = None
