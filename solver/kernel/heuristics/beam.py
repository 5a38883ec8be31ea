"""Shortening a line: beam search over single moves, with a known win as its guide."""

from typing import NamedTuple

import numpy as np

from ....native.primitives import Array, Record, count, inlined
from ..bits import DECK, bit, has, lower_in_suit, lower_ranks, scramble
from ..exact.search import search
from ..exact.workspace import WON, Workspace
from ..game.relaxed import ranks_with_hole
from ..game.single_moves import cards_beneath, list_moves, signature
from ..game.start import load
from ..game.state import State, buried, free
from ..game.tableau import Tableau, after_move
from ..game.text import FOUNDATION, read_layout
from .containers import NOT_FOUND, add, contains, pop, push, tableau_at, trace_back, write_node

_CARD_IN_PLAY = 20  # the unit of all other weights: about one move
_MOST_PER_KEY = 2  # or tableaus that differ only by hops would crowd out the rest

# A queue's entry is a score, then the node's place in its level, then the move's place and code.
_CODE_BITS = 12
_MOVE_BITS = _CODE_BITS + 6
_PLACE_BITS = _MOVE_BITS + 20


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


_TASTE = [(name, "i8") for name in Taste._fields]
BEAM = np.dtype([("width", "i8"), ("taste", _TASTE), ("follow", "i8"), ("patience", "i8")])


@inlined
def _burden(start: Record, tableau: Tableau, card: int, taste: Record) -> int:
    """The work that one card stands for."""
    if has(tableau.state.home, card):
        return 0
    blocked = cards_beneath(start, tableau, card) & lower_ranks(card)
    return int(
        _CARD_IN_PLAY
        + taste.blocks * min(blocked, 1)
        + taste.each_blocked * count(blocked)
        + taste.blocks_own_suit * min(blocked & lower_in_suit(card), 1)
        + taste.each_blocked_far * count(blocked & lower_ranks(card) >> 16)
    )


@inlined
def _change(start: Record, before: Tableau, after: Tableau, card: int, taste: Record) -> int:
    """A move changes no card's burden but the moved one's."""
    return _burden(start, after, card, taste) - _burden(start, before, card, taste)


@inlined
def _cramp(start: Record, state: State, taste: Record) -> int:
    stranded = start.blockers & ~(ranks_with_hole(start, state) >> 4)
    return int(
        taste.stranded * count(stranded & state.anchors)
        + taste.stranded_later * count(stranded & buried(state))
        + taste.far_from_home * count(~state.home << 12 & DECK)
    )


def _soon_won(work: Workspace, tableau: Tableau, patience: int) -> bool:
    """Whether the exact search quickly finds a win. Once its tables are full, all pass."""
    ledger = work.scratch.ledger
    if (ledger.keys + patience) * 2 > len(work.slots):
        return True
    if ledger.nogoods + patience + 1 >= len(work.nogoods):
        return True
    ledger.stop_at = ledger.nodes + patience
    return search(work, tableau.state, tableau.seats) == WON


def _score_moves(scratch: Record, level: Array, taste: Record, queue: Array) -> int:
    """Queue every move from one level's nodes. Returns their number."""
    start, options, size = scratch.start, scratch.options, 0
    for place in range(len(level)):
        before = tableau_at(level[place])
        for index in range(list_moves(start, before, options)):
            card = options[index] >> 6
            after = after_move(start, before, card, options[index] & FOUNDATION)
            score = level[place].burden + _change(start, before, after, card, taste)
            score += _cramp(start, after.state, taste)
            entry = place << _MOVE_BITS | index << _CODE_BITS | options[index]
            size = push(queue, size, score << _PLACE_BITS | entry)
    return size


@inlined
def _is_fresh(seen: Array, tableau: Tableau, level: int) -> bool:
    """Whether it is new, and its key still has a place in this level. If so, it takes that."""
    if contains(seen, signature(tableau)):
        return False
    for place in range(_MOST_PER_KEY):
        if add(seen, scramble(scramble(tableau.state.key) + level * _MOST_PER_KEY + place)):
            return add(seen, signature(tableau))
    return False


def beam_search(
    scratches: Array,
    slots: Array,
    nogoods: Array,
    nodes: Array,
    queue: Array,
    seen: Array,
    layout: Array,
    beams: Array,
    line: Array,
) -> int:
    """Replace a winning line with one that is no longer. Returns the new length.

    The old one stays in the beam whatever its score, so the search cannot fail. `nodes` must hold
    a full beam for each of its moves, and `queue` all the moves from one.
    """
    work, beam = Workspace(scratches[0], slots, nogoods), beams[0]
    start, ledger = work.scratch.start, work.scratch.ledger
    ledger.keys = ledger.nogoods = ledger.nodes = ledger.scanned = ledger.noise = 0
    read_layout(layout, start)
    state, seats = load(start, 0)
    write_node(nodes[0], Tableau(state, seats), 0, 0, 0)
    add(seen, signature(Tableau(state, seats)))
    first, end = 0, 1  # of the level in hand, whose first node is the old line's
    for level in range(len(line)):
        queued = _score_moves(work.scratch, nodes[first:end], beam.taste, queue)
        level_end, most = end, end + 1 + (beam.width if level >= beam.follow else 0)

        # Keep the old line's move, then the best of those that are new and alive.
        parent, move = first, line[level]
        while True:
            before = tableau_at(nodes[parent])
            after = after_move(start, before, move >> 6, move & FOUNDATION)
            needs_proof = beam.patience > 0 and after.state.key != before.state.key
            if end == level_end or (
                _is_fresh(seen, after, level)
                and (not needs_proof or _soon_won(work, after, beam.patience))
            ):
                change = _change(start, before, after, move >> 6, beam.taste)
                write_node(nodes[end], after, parent, move, nodes[parent].burden + change)
                if not free(after.state):
                    return trace_back(nodes, end, line)
                end += 1
            if not queued or end == most:
                break
            entry = pop(queue, queued) & bit(_PLACE_BITS) - 1
            queued -= 1
            parent, move = first + (entry >> _MOVE_BITS), entry & bit(_CODE_BITS) - 1
        first = level_end
    return NOT_FOUND if len(line) else 0
