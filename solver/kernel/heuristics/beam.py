"""Look for a shorter win, by a beam search over single moves with a known win as its guide."""

from typing import NamedTuple

from ....native.primitives import Array, Record, count, inlined, record_type
from ..bits import DECK, bit_if, has, lower_in_suit, lower_ranks, pack, scramble, unpack
from ..cards import DECK_SIZE
from ..exact.oracle import ask_oracle
from ..exact.restarts import allow_nodes
from ..exact.search import search
from ..exact.workspace import WON, Workspace
from ..game.line import MOVE_BITS, append, decode_move, encode_move
from ..game.relaxed import after_safe_steps, safe_step
from ..game.single_moves import MAX_SINGLE_MOVES, cards_beneath, list_moves, signature
from ..game.state import free
from ..game.tableau import Tableau, after_move, card_under
from ..game.text import FOUNDATION
from ..heap import pop, push
from .containers import TABLEAU_FIELDS, add, contains, tableau_at, write_tableau
from .guess import GUESSER, card_guess, tableau_guess

WIDEST = 2047
_MOST_LEVELS = 255
_MOST_PER_KEY = 2  # or tableaus that differ only by hops would crowd out the rest

# A link is a node's place in its level, then the code of a move from it. A queued one has a score.
_LINK_BITS = WIDEST.bit_length() + MOVE_BITS

_NODE = record_type(**TABLEAU_FIELDS, card_guesses="i8", blocking="i8", must="i8")

BEAM_ROOM = record_type(
    guesser=GUESSER,
    nodes=(_NODE, 2 * (WIDEST + 1)),  # two levels
    queue=("i8", (WIDEST + 1) * MAX_SINGLE_MOVES),
    seen=("i8", 1 << 19),
    links=("i4", (WIDEST + 1) * _MOST_LEVELS),  # to each node of each level
    best_length="i8",
    best_level="i8",
    best_link="i8",
)


class Beam(NamedTuple):
    width: int
    follow: int  # the moves of the guide to keep as they are
    patience: int  # nodes to spend on showing each new step winnable
    is_exact: int  # whether that is in the real game, or only in the relaxed one
    trust_after: int  # the node count at which patience is used up


class _Load(NamedTuple):
    """A _Load holds the sum of some cards' guesses, those that block, and those that must move."""

    card_guesses: int
    blocking: int
    must: int


@inlined
def _load_of(guesser: Record, start: Record, tableau: Tableau, card: int) -> _Load:
    if has(tableau.state.home, card):
        return _Load(0, 0, 0)
    beneath = cards_beneath(start, tableau, card)
    return _Load(
        card_guess(guesser, card, beneath, has(tableau.state.floating, card)),
        bit_if(card, beneath & lower_ranks(card)),
        bit_if(card, beneath & lower_in_suit(card)),
    )


@inlined
def _successor(guesser: Record, start: Record, node: Record, code: int) -> tuple[Tableau, _Load]:
    card, onto = decode_move(code)
    before = tableau_at(node)
    after = after_move(start, before, card, onto)
    old = _load_of(guesser, start, before, card)
    new = _load_of(guesser, start, after, card)
    return after, _Load(
        node.card_guesses - old.card_guesses + new.card_guesses,
        node.blocking ^ old.blocking | new.blocking,
        node.must ^ old.must | new.must,
    )


def _write_node(node: Record, tableau: Tableau, load: _Load) -> None:
    write_tableau(node, tableau)
    node.card_guesses, node.blocking, node.must = load


def _soon_won(work: Workspace, tableau: Tableau, beam: Beam) -> bool:
    counters = work.scratch.counters
    if counters.nodes >= beam.trust_after:
        return True
    allow_nodes(work, beam.patience)
    if beam.is_exact:
        return search(work, tableau.state, tableau.seats) == WON
    return ask_oracle(work, after_safe_steps(work.scratch.start, tableau.state)) == WON


def _queue_moves(scratch: Record, room: Record, nodes: Array, level: int) -> int:
    """Queue each move that might beat the best line, note one that does, and return the size."""
    start, options, size = scratch.start, scratch.options, 0
    for place in range(len(nodes)):
        for index in range(list_moves(start, tableau_at(nodes[place]), options)):
            after, load = _successor(room.guesser, start, nodes[place], options[index])
            least = level + 1 + count(DECK & ~after.state.home) + count(load.must)
            if least >= room.best_length:
                continue
            link = pack(place, options[index], MOVE_BITS)
            if load.blocking:
                score = load.card_guesses + tableau_guess(
                    room.guesser, start, after.state, load.blocking, load.must
                )
                size = push(room.queue, size, pack(score, link, _LINK_BITS))
            else:  # only safe plays are left
                room.best_length, room.best_level, room.best_link = least, level, link
    return size


@inlined
def _is_fresh(seen: Array, tableau: Tableau, level: int) -> bool:
    """Return whether a tableau is new and its key has a place left in the level. If so, take it."""
    places = scramble(tableau.state.key) + level * _MOST_PER_KEY
    # Most that fail do so by their key, which is the quicker test: it has just been looked at.
    if contains(seen, scramble(places + _MOST_PER_KEY - 1)) or contains(seen, signature(tableau)):
        return False
    for place in range(_MOST_PER_KEY):
        if add(seen, scramble(places + place)):
            break
    return add(seen, signature(tableau))


def _begin(room: Record, start: Record, first: Tableau, width: int) -> int:
    """Write the first node, empty as much of `seen` as suits the width, and return that size."""
    total = _Load(0, 0, 0)
    for card in range(DECK_SIZE):
        load = _load_of(room.guesser, start, first, card)
        total = _Load(total[0] + load[0], total[1] | load[1], total[2] | load[2])
    _write_node(room.nodes[0], first, total)
    size = 1 << 10
    while size < min(256 * width, len(room.seen)):
        size *= 2
    for index in range(size):
        room.seen[index] = 0
    return size


def _write_best(scratch: Record, room: Record, tableau: Tableau) -> None:
    codes, link, line = room.queue, room.best_link, scratch.line
    for level in range(room.best_level, -1, -1):
        place, codes[level] = unpack(link, MOVE_BITS)
        link = room.links[level * (WIDEST + 1) + place]
    line.length = 0
    while free(tableau.state):
        if line.length <= room.best_level:
            card, onto = decode_move(codes[line.length])
        else:
            card, onto = safe_step(scratch.start, tableau.state), FOUNDATION
        append(line, card, card_under(scratch.start, tableau, card), onto)
        tableau = after_move(scratch.start, tableau, card, onto)


def beam_search(work: Workspace, room: Record, first: Tableau, beam: Beam) -> None:
    """Replace `scratch.line` with a shorter win, if one is found.

    The old line stays in the beam whatever its score, so there is always a live node to go on from.
    """
    assert 0 < beam.width <= WIDEST, "the beam must fit its room"
    start, line = work.scratch.start, work.scratch.line
    seen = room.seen[: _begin(room, start, first, beam.width)]
    nodes, spare, size = room.nodes[: WIDEST + 1], room.nodes[WIDEST + 1 :], 1
    room.best_length, level = line.length, 0
    while level < min(room.best_length, _MOST_LEVELS) - 1:
        queued = 0 if level < beam.follow else _queue_moves(work.scratch, room, nodes[:size], level)
        link, size = encode_move(line.moves[level].card, line.moves[level].onto), 0
        level += 1
        while True:
            place, code = unpack(link, MOVE_BITS)
            card, onto = decode_move(code)
            parent = nodes[place]
            after = after_move(start, tableau_at(parent), card, onto)
            is_hop = after.state.key == parent.key
            if not size or (
                _is_fresh(seen, after, level) and (is_hop or _soon_won(work, after, beam))
            ):
                _write_node(spare[size], after, _successor(room.guesser, start, parent, code)[1])
                room.links[level * (WIDEST + 1) + size] = link
                size += 1
            if not queued or size > beam.width:
                break
            _, link = unpack(pop(room.queue, queued), _LINK_BITS)
            queued -= 1
        nodes, spare = spare, nodes
    if room.best_length < line.length:
        _write_best(work.scratch, room, first)
