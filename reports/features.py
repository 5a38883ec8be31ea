"""Counts that describe a deal at a glance, which the report sets against losses and difficulty."""

from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..native.primitives import Array

TITLES = {
    "on_aces": "Cards on top of the Aces",
    "under_queens": "Cards underneath the Queens",
    "blockers": "Cards that lie over a lower one",
    "first_moves": "Exposed cards that have a parent to go to",
}
OF_LOSSES = ("on_aces", "under_queens")  # those that the report also sets against losses

_FULL_DEAL_MARKS = np.frombuffer((b"   /" * 13)[:-1], "u1")
_FULL_DEAL_BYTES = 52 * 3 - 1
_RANK_OF = np.array([b"A23456789TJQK".find(byte) for byte in range(256)], "i1")
_ACE, _QUEEN = 0, 11


class FullDeals(NamedTuple):
    """Those of some layouts that are 13 columns of four cards. Only they have features."""

    places: Array  # among the layouts
    ranks: Array  # by the number of cards underneath, then by column, then by deal

    def feature(self, name: str) -> Array:
        return _COUNTERS[name](self.ranks)


def full_deals(layouts: Any) -> FullDeals:
    """From an Arrow column."""
    is_long = pc.equal(pc.binary_length(layouts), _FULL_DEAL_BYTES).fill_null(False)
    places = np.flatnonzero(is_long)
    data = layouts.filter(is_long).cast(pa.binary(_FULL_DEAL_BYTES)).combine_chunks().buffers()[1]
    text = np.frombuffer(data or b"", "u1")[: len(places) * _FULL_DEAL_BYTES]
    text = text.reshape(-1, _FULL_DEAL_BYTES)
    is_even = (text[:, 2::3] == _FULL_DEAL_MARKS).all(1)
    letters = text[is_even, ::3].reshape(-1, 13, 4).T
    return FullDeals(places[is_even], _RANK_OF.take(letters))


def _cards_of(rank: int, ranks: Array) -> Array:
    """For each number of cards underneath, and each deal."""
    return (ranks == rank).sum(1, dtype="i1")


def _on_aces(ranks: Array) -> Array:
    return np.array([3, 2, 1, 0]) @ _cards_of(_ACE, ranks)


def _under_queens(ranks: Array) -> Array:
    return np.array([0, 1, 2, 3]) @ _cards_of(_QUEEN, ranks)


def _blockers(ranks: Array) -> Array:
    lowest_underneath = np.minimum.accumulate(ranks[:-1])
    return (ranks[1:] > lowest_underneath).sum((0, 1))


def _first_moves(ranks: Array) -> Array:
    exposed = ranks[-1].astype("i2")
    on_offer = np.bitwise_or.reduce(1 << exposed)
    return (on_offer >> (exposed + 1) & 1).sum(0)


_COUNTERS = {
    "on_aces": _on_aces,
    "under_queens": _under_queens,
    "blockers": _blockers,
    "first_moves": _first_moves,
}
