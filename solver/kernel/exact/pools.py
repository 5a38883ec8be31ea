"""Where frozen cards may lie.

Cards of one rank that freeze together could have taken their parents in any order. The search
leaves that order open: they share a *pool* of as many parents as they are cards. Only when some
of them thaw does it decide which of the parents those were on.
"""

from typing import NamedTuple

import numpy as np

from ....native.primitives import Record, inlined, lowest
from ..bits import has, same_rank
from ..game.state import Seats


class Pools(NamedTuple):
    """For each suit, the children that may lie on the parent of that suit."""

    clubs: int
    diamonds: int
    hearts: int
    spades: int


POOLS = np.dtype([(name, "i8") for name in Pools._fields], align=True)


@inlined
def read_pools(record: Record) -> Pools:
    return Pools(record.clubs, record.diamonds, record.hearts, record.spades)


@inlined
def write_pools(record: Record, pools: Pools) -> None:
    record.clubs, record.diamonds, record.hearts, record.spades = pools


@inlined
def pools_of_one(seats: Seats) -> Pools:
    low, high = seats
    return Pools(~high & ~low, ~high & low, high & ~low, high & low)


@inlined
def pool_of(pools: Pools, child: int) -> int:
    """The parents that a child may lie on."""
    suits = has(pools.clubs, child) | has(pools.diamonds, child) << 1
    suits |= has(pools.hearts, child) << 2 | has(pools.spades, child) << 3
    return suits << (child | 3) + 1


@inlined
def sharing(pools: Pools, parent: int) -> int:
    """The children whose pool holds this parent. Only frozen and buried ones mean anything."""
    if parent & 2:
        children = pools.spades if parent & 1 else pools.hearts
    else:
        children = pools.diamonds if parent & 1 else pools.clubs
    return children & same_rank(parent) >> 4


@inlined
def pooled(pools: Pools, children: int, parents: int) -> Pools:
    """Give these children, all of one rank, this pool."""
    club = lowest(parents) & ~3
    return Pools(
        pools.clubs & ~children | children * has(parents, club),
        pools.diamonds & ~children | children * has(parents, club + 1),
        pools.hearts & ~children | children * has(parents, club + 2),
        pools.spades & ~children | children * has(parents, club + 3),
    )
