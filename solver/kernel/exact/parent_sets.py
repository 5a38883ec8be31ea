"""Where frozen cards may lie.

Cards of one rank that freeze together could have taken their parents in any order. The search
leaves that order open: they share a *parent set* of as many parents as they are cards. Only when
some of them thaw does it decide which of the parents those were on.
"""

from typing import NamedTuple

import numpy as np

from ....native.primitives import Record, inlined, lowest
from ..bits import has, same_rank
from ..game.state import Seats


class ParentSets(NamedTuple):
    """For each suit, the children that may lie on the parent of that suit."""

    clubs: int
    diamonds: int
    hearts: int
    spades: int


PARENT_SETS = np.dtype([(name, "i8") for name in ParentSets._fields], align=True)


@inlined
def read_parent_sets(record: Record) -> ParentSets:
    return ParentSets(record.clubs, record.diamonds, record.hearts, record.spades)


@inlined
def write_parent_sets(record: Record, parent_sets: ParentSets) -> None:
    record.clubs, record.diamonds, record.hearts, record.spades = parent_sets


@inlined
def sets_of_one(seats: Seats) -> ParentSets:
    low, high = seats
    return ParentSets(~high & ~low, ~high & low, high & ~low, high & low)


@inlined
def parent_set_of(parent_sets: ParentSets, child: int) -> int:
    """The parents that a child may lie on."""
    suits = has(parent_sets.clubs, child) | has(parent_sets.diamonds, child) << 1
    suits |= has(parent_sets.hearts, child) << 2 | has(parent_sets.spades, child) << 3
    return suits << (child | 3) + 1


@inlined
def sharing(parent_sets: ParentSets, parent: int) -> int:
    """The children whose set holds this parent. Only frozen and buried ones mean anything."""
    if parent & 2:
        children = parent_sets.spades if parent & 1 else parent_sets.hearts
    else:
        children = parent_sets.diamonds if parent & 1 else parent_sets.clubs
    return children & same_rank(parent) >> 4


@inlined
def with_parent_set(parent_sets: ParentSets, children: int, parents: int) -> ParentSets:
    """Give these children, all of one rank, this parent set."""
    club = lowest(parents) & ~3
    return ParentSets(
        parent_sets.clubs & ~children | children * has(parents, club),
        parent_sets.diamonds & ~children | children * has(parents, club + 1),
        parent_sets.hearts & ~children | children * has(parents, club + 2),
        parent_sets.spades & ~children | children * has(parents, club + 3),
    )
