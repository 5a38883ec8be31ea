"""A deal is offered to players on a date, or in the pool."""

import datetime
import functools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from ....engine.games import OUR_RULES, Rules
from ....engine.notation import parse_layout, same_cards

MAX_DAYS = 36_600

# How a day's deal was chosen: under a key, without one, or by the owner.
SECRET, PUBLIC, PINNED = ORDERS = ("secret", "public", "pinned")


class Win(NamedTuple):
    """A win is a row of the catalog, with as much of a grade as that has."""

    id: str
    layout: str
    solution: str | None
    tier: str | None = None
    par: int | None = None
    short_solution: str | None = None


@dataclass(frozen=True)
class Pick:
    """A pick is a graded deal. Its solution, if one is stored, has `par` moves."""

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

    @property
    def shown(self) -> tuple[str, str, str, int, bool]:
        """Return what players see of the day."""
        return self.id, self.layout, self.tier, self.par, self.shortest


@dataclass(frozen=True)
class Public:
    """This holds what an exported folder shows to have been published."""

    days: list[Day] = field(default_factory=list)  # in order, and perhaps with gaps
    numbers: dict[datetime.date, int] = field(default_factory=dict)
    pool: list[Pick] = field(default_factory=list)
    zone: str | None = None
    late: list[datetime.date] = field(default_factory=list)
    pulled: list[str] = field(default_factory=list)  # their ids
    folder: Path | None = None
    rules: Rules = OUR_RULES


NOTHING_PUBLIC = Public()


@functools.lru_cache(maxsize=2 * MAX_DAYS)
def checked_layout(layout: str) -> str:
    """Return a layout in the standard spelling. It is cached, as three files hold each day's."""
    return parse_layout(layout).layout


def cards_of(*groups: Iterable[Any]) -> set[str]:
    """Return `same_cards` for each day, pick, or other thing that has a layout."""
    return {same_cards(deal.layout) for group in groups for deal in group}


def days_left(days: Sequence[Day], today: datetime.date) -> int:
    """Count the scheduled dates from today on, today included."""
    return sum(day.date >= today for day in days)
