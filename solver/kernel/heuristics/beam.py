"""Shortening a line: beam search over single moves, with a known win as its guide."""

import heapq
from typing import NamedTuple

import numpy as np

from ..bits import DECK, bit, count, has, lower_in_suit, lower_ranks
from ..exact.search import search
from ..exact.workspace import WON, Workspace
from ..game.line import FOUNDATION
from ..game.relaxed import ranks_with_hole
from ..game.single_moves import MAX_SINGLE_MOVES, cards_beneath, list_moves, signature, trace_back
from ..game.start import load
from ..game.state import State, buried, free
from ..game.tableau import Tableau, after_move
from ..jit import Ints, Record, Records, allocating_entry_point, compiled, inlined

_CARD_IN_PLAY = 20  # the unit of all other weights: about one move
_MOST_PER_KEY = 2  # or tableaus that differ only by hops would crowd out the rest
_INDEX_BITS = 32
_FIRST_IN_QUEUE = -1 << 62


class Taste(NamedTuple):
    """What the beam holds against a tableau, for each card that it is true of."""

    blocks: int  # it lies over a lower card
    each_blocked: int
    blocks_own_suit: int
    each_blocked_far: int  # for each card under it that is five or more ranks lower
    stranded: int  # a blocking anchor with no hole to go to
    stranded_later: int  # the same, buried
    far_from_home: int  # four or more ranks above its foundation


class Beam(NamedTuple):
    width: int
    taste: Taste
    follow: int  # the moves of the guide to keep as they are
    patience: int  # nodes to spend on proving each new step winnable; 0 to take it on trust


@inlined
def _burden(start: Record, tableau: Tableau, card: int, taste: Taste) -> int:
    """The work that one card stands for."""
    if has(tableau.state.home, card):
        return 0
    blocked = cards_beneath(start, tableau, card) & lower_ranks(card)
    return (
        _CARD_IN_PLAY
        + taste.blocks * min(blocked, 1)
        + taste.each_blocked * count(blocked)
        + taste.blocks_own_suit * min(blocked & lower_in_suit(card), 1)
        + taste.each_blocked_far * count(blocked & lower_ranks(card) >> 16)
    )


@inlined
def _change(start: Record, before: Tableau, after: Tableau, card: int, taste: Taste) -> int:
    """A move changes no card's burden but the moved one's."""
    return _burden(start, after, card, taste) - _burden(start, before, card, taste)


@inlined
def _cramp(start: Record, state: State, taste: Taste) -> int:
    stranded = start.blockers & ~(ranks_with_hole(start, state) >> 4)
    return (
        taste.stranded * count(stranded & state.anchors)
        + taste.stranded_later * count(stranded & buried(state))
        + taste.far_from_home * count(~state.home << 12 & DECK)
    )


@compiled
def _soon_won(work: Workspace, tableau: Tableau, patience: int) -> bool:
    """Whether the exact search quickly finds a win. Once its tables are full, all pass."""
    ledger = work.scratch.ledger
    if (ledger.keys + patience) * 2 > len(work.slots):
        return True
    if ledger.nogoods + patience + 1 >= len(work.nogoods):
        return True
    ledger.stop_at = ledger.nodes + patience
    return search(work, tableau.state, tableau.seats) == WON


@allocating_entry_point
def beam_search(
    scratch: Records,
    slots: Records,
    nogoods: Records,
    columns: bytes,
    guide: Ints,
    beam: Beam,
    codes: Ints,
) -> int:
    """Write a winning line to `codes`, and return its length.

    The `guide` is a line that wins. It stays in the beam whatever its score, so the search
    cannot fail, and what it finds is never longer. `codes` must be as long as it.
    """
    work = Workspace(scratch[0], slots, nogoods)
    start, ledger = work.scratch.start, work.scratch.ledger
    ledger.keys = ledger.nogoods = ledger.nodes = ledger.scanned = ledger.noise = 0
    state, seats = load(start, columns, 0)
    tableaus, burdens = [Tableau(state, seats)], [0]
    parents = np.zeros(len(guide) * (beam.width + 1) + 1, np.int64)
    moves = np.zeros_like(parents)
    options = np.empty(MAX_SINGLE_MOVES, np.int64)
    seen = {signature(tableaus[0])}
    level_start = 0  # the guide's node comes first in each level
    for level, guide_move in enumerate(guide):
        # 1. Score every move from this level.
        candidates, queue = [(level_start, guide_move)], [_FIRST_IN_QUEUE]
        for node in range(level_start, len(tableaus)):
            tableau = tableaus[node]
            for index in range(list_moves(start, tableau, options)):
                card = options[index] >> 6
                after = after_move(start, tableau, card, options[index] & FOUNDATION)
                score = burdens[node] + _change(start, tableau, after, card, beam.taste)
                score += _cramp(start, after.state, beam.taste)
                queue.append(score << _INDEX_BITS | len(candidates))
                candidates.append((node, options[index]))
        heapq.heapify(queue)

        # 2. Keep the guide's move, then the best of those that are new and alive.
        level_start = len(tableaus)
        level_end = level_start + 1 + (beam.width if level >= beam.follow else 0)
        with_key = {0: 0}
        while queue and len(tableaus) < level_end:
            node, move = candidates[heapq.heappop(queue) & bit(_INDEX_BITS) - 1]
            before = tableaus[node]
            after = after_move(start, before, move >> 6, move & FOUNDATION)
            key = after.state.key
            if len(tableaus) > level_start:
                if signature(after) in seen or with_key.get(key, 0) == _MOST_PER_KEY:
                    continue
                seen.add(signature(after))
                with_key[key] = with_key.get(key, 0) + 1
                is_step = key != before.state.key
                if beam.patience and is_step and not _soon_won(work, after, beam.patience):
                    continue
            parents[len(tableaus)], moves[len(tableaus)] = node, move
            if not free(after.state):
                return trace_back(parents, moves, len(tableaus), codes)
            tableaus.append(after)
            burdens.append(burdens[node] + _change(start, before, after, move >> 6, beam.taste))
    return 0
