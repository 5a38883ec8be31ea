"""An exported folder: which files are ours, what they have made public, and renewing them."""

import re
from collections.abc import Mapping
from datetime import date
from pathlib import Path
from typing import Any

from ...engine.errors import InputError
from ...engine.notation import parse_layout
from ...solver.grading.tiers import TIERS
from ...web.site import as_written, is_sealed
from ..store.files import make_folder, remove_leftovers, write_bytes, write_json
from ..store.ownership import content_of, has_keys, json_in, refuse_foreign
from .calendar import Calendar
from .clock import today_in
from .days import PUBLIC, Day, Pick

_DATE = r"\d{4}-\d\d-\d\d"
_NAMES = rf"(?:{_DATE}|pool|schema|today|index)(?:\.solutions?)?\.json"
_SCHEMA_TITLE = "A public file written by bakers-dozen export"


def _is_ours(path: Path) -> bool:
    """By the keys that each release has written, so an older folder is known too."""
    if path.suffix != ".json":
        return is_sealed(path, content_of(path) or b"")
    document, (name, *kind) = json_in(path), path.stem.split(".")
    if kind == ["solutions"]:
        return isinstance(document, list) and all(
            has_keys(d, "id layout solution") for d in document
        )
    if kind:
        return has_keys(document, "date id layout solution")
    if name == "index":
        return has_keys(document, "format zone today dates", "next_day_at late rehearsal")
    if name == "pool":
        return has_keys(document, "format tiers")
    if name == "schema":
        return isinstance(document, dict) and document.get("title") == _SCHEMA_TITLE
    is_a_day = has_keys(document, "date id columns tier par", "number shortest")
    return is_a_day and name in ("today", document["date"])


def _pick(deal: dict[str, Any]) -> Pick:
    layout = parse_layout("/".join(map(" ".join, deal["columns"]))).layout
    return Pick(str(deal["id"]), layout, TIERS[TIERS.index(deal["tier"])], int(deal["par"]))


class PublicFolder:
    """The folder for solutions is handled alike."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        index = folder / "index.json"
        self._index: Any = json_in(index) if _is_ours(index) else None

    @property
    def is_new(self) -> bool:
        return self._index is None

    @property
    def zone(self) -> str | None:
        return str(self._index["zone"]) if self._is_live() else None

    def _is_live(self) -> bool:
        """Format 1 did not mark a rehearsal, but its "today" has not come yet."""
        try:
            index = self._index
            has_come = date.fromisoformat(index["today"]) <= today_in(index["zone"])
            return has_come and not index.get("rehearsal")
        except (TypeError, ValueError):
            return False

    def published_days(self) -> list[Day]:
        days = []
        for path in self._day_files() if self._is_live() else ():
            if path.stem in str(self._index["dates"]):
                deal = json_in(path)
                try:
                    pick, proved = _pick(deal), deal.get("shortest") is True
                    days.append(
                        Day(date.fromisoformat(path.stem), *pick[:4], PUBLIC, shortest=proved)
                    )
                except (TypeError, ValueError):
                    continue  # it is damaged, and will be written again
        return days

    def published_pool(self) -> list[Pick]:
        path = self.folder / "pool.json"
        if not (self._is_live() and _is_ours(path)):
            return []
        try:
            return [_pick(deal) for deals in json_in(path)["tiers"].values() for deal in deals]
        except (KeyError, TypeError, ValueError, AttributeError):
            raise InputError(f"{path}: damaged") from None

    def hold_to(self, calendar: Calendar) -> list[Day]:
        """Its published days, unless one differs, as after an old backup is restored."""
        days, pulled = self.published_days(), {(each.date, each.layout) for each in calendar.pulled}
        for day in days:
            planned = calendar.on(day.date)
            is_same = planned and (planned.layout, planned.par) == (day.layout, day.par)
            is_known = is_same or (day.date.isoformat(), day.layout) in pulled
            if not is_known and day.date >= calendar.days[0].date:
                raise InputError(
                    f"{self.folder} has published {day.id} on {day.date} with par {day.par}, and "
                    f"this schedule differs. Run `schedule --recover {self.folder}` to keep what "
                    "is public, or export to another folder"
                )
        return days

    def refuse_foreign(self, files: Mapping[str, Any]) -> None:
        folders = {self.folder / above for name in files for above in Path(name).parents[:-1]}
        refuse_foreign(sorted(folders), Path.is_dir)
        for name, document in files.items():
            path = self.folder / name
            if as_written(path, content_of(path) or b"") != document:
                refuse_foreign([path], _is_ours)

    def write(self, files: Mapping[str, Any]) -> None:
        remove_leftovers(self.folder, _NAMES)
        for name, document in files.items():
            path = self.folder / name
            if isinstance(document, bytes):
                make_folder(path.parent)
                remove_leftovers(path.parent, re.escape(path.name))
                write_bytes(path, document)
            else:
                write_json(path, document)

    def remove_stale(self, files: Mapping[str, Any], first: date) -> None:
        """A stale today.json would repeat a puzzle, and a rehearsal may have left later days."""
        for path in (*self._day_files(), self.folder / "today.json"):
            if path.name not in files and path.stem >= first.isoformat() and _is_ours(path):
                path.unlink()

    def _day_files(self) -> list[Path]:
        named = (path for path in self.folder.glob("*.json") if re.fullmatch(_DATE, path.stem))
        return sorted(filter(_is_ours, named))
