"""Read what one row of a log says: whose game, on which deal, and what is claimed of it."""

import re
from dataclasses import dataclass
from datetime import date
from typing import Any

from ...engine.errors import InputError, quoted, shown
from ...engine.formats.text import tidy, trimmed
from ...engine.ids import checked_id
from ..daily.schedule.dates import possible_dates
from .log_file import LogRow

_COUNT = re.compile(r"(\d{1,9})(?:[.,]0{1,2})?", re.ASCII)
_TIME = re.compile(r"\d[\d.,: ]*(?:e[-+]?\d+)?", re.IGNORECASE)
_NOT_TEXT = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_NO_VALUE = ("", "-", "null", "none", "nan", "na", "n/a", "\\n")  # as databases write it


@dataclass
class Claim:
    line: int
    id: str | None = None
    player: str | None = None
    dates: frozenset[date] = frozenset()  # all that its date can mean
    layout: str | None = None
    moves: str = ""
    claimed: int | None = None
    hints: int | None = None
    problem: str | None = None


def claim_in(row: LogRow) -> Claim:
    """Return a row's claim. One that is refused keeps what can be read of its player and id."""
    claim, fields = Claim(row.line, problem=row.problem), row.fields
    try:
        claim.player = _printable(trimmed(_text("player", fields.get("player"))))
        deal_id = trimmed(_text("id", fields.get("id")))
        claim.id = _printable(deal_id)
        if claim.problem:
            return claim
        if deal_id:
            claim.id = checked_id(deal_id)
        claim.dates = _dates(_value("date", fields))
        claim.layout = _value("layout", fields)
        claim.moves = _moves(fields)
        claim.claimed = _count("claimed", fields)
        claim.hints = _count("hints", fields)
        seconds = _value("seconds", fields)
        if seconds and not _TIME.fullmatch(seconds):
            raise InputError(f"seconds: {quoted(seconds)} is not a length of time")
    except InputError as error:
        claim.problem = str(error)
    return claim


def _text(name: str, value: Any) -> str:
    if value is None:
        return ""
    if type(value) not in (str, int, float):
        raise InputError(f"{name}: expected text or a number")
    return str(value)


def _printable(text: str) -> str | None:
    return _NOT_TEXT.sub(lambda found: shown(found[0]), text) or None


def _value(name: str, fields: dict[str, Any]) -> str | None:
    text = tidy(_text(name, fields.get(name))).strip()
    return None if text.lower() in _NO_VALUE else text


def _dates(text: str | None) -> frozenset[date]:
    if text is None:
        return frozenset()
    if not (dates := possible_dates(text)):
        raise InputError(f"date: {quoted(text)} is not a date: write YYYY-MM-DD")
    return frozenset(dates)


def _moves(fields: dict[str, Any]) -> str:
    moves = fields.get("moves")
    if moves is None:
        raise InputError("the row has no moves")
    listed = moves if isinstance(moves, list) else [moves]
    if not all(isinstance(move, str) for move in listed):
        raise InputError("moves: expected text such as 5S>6S AD>F. A count goes under claimed")
    return _NOT_TEXT.sub(_space_or_escape, " ".join(listed))


def _space_or_escape(found: re.Match[str]) -> str:
    return " " if found[0].isspace() else shown(found[0])


def _count(name: str, fields: dict[str, Any]) -> int | None:
    text = _value(name, fields)
    if text is None:
        return None
    if not (digits := _COUNT.fullmatch(text)):
        raise InputError(f"{name}: {quoted(text)} is not a count")
    return int(digits[1])
