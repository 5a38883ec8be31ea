"""A deal that is offered to players: on a date, or in the pool."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

MAX_DAYS = 36_600

# How a day's deal was chosen: under a key, without one, or by the owner.
SECRET, PUBLIC, PINNED = ORDERS = ("secret", "public", "pinned")


class Pick(NamedTuple):
    """A graded deal. Its solution has `par` moves, but format 1 stored none."""

    id: str
    layout: str
    tier: str
    par: int
    solution: str | None = None


@dataclass(frozen=True)
class Day:
    date: datetime.date
    id: str
    layout: str
    tier: str  # empty in a row that a user has typed, until it is graded
    par: int
    order: str
    notes: tuple[tuple[str, str], ...] = field(default=(), compare=False)  # a user's own columns
    solution: str | None = field(default=None, compare=False, repr=False)
    shortest: bool = False  # whether par is proved
    work_tried: int = field(default=0, compare=False, repr=False)  # on proving it

    @classmethod
    def of(cls, when: datetime.date, pick: Pick, order: str) -> "Day":
        return cls(when, pick.id, pick.layout, pick.tier, pick.par, order, solution=pick.solution)


def cards_of(*groups: Iterable[Any]) -> set[str]:
    """Of days, picks, or anything else with a layout."""
    return {same_cards(deal.layout) for group in groups for deal in group}


def same_cards(layout: str) -> str:
    """Equal for two layouts that differ only in the order of their columns."""
    return "/".join(sorted(layout.split("/")))


def days_left(days: Sequence[Day], today: datetime.date) -> int:
    """The scheduled dates from today on, today included."""
    return sum(day.date >= today for day in days)


def public_deal(deal: Day | Pick) -> dict[str, Any]:
    """All that a player may know of a deal."""
    columns = [column.split() for column in deal.layout.split("/")]
    return {"id": deal.id, "columns": columns, "tier": deal.tier, "par": deal.par}


def public_day(days: Sequence[Day], day: Day) -> dict[str, Any]:
    number = (day.date - days[0].date).days + 1
    dated = {"date": day.date.isoformat(), "number": number}
    return dated | public_deal(day) | {"shortest": day.shortest}
