"""How hard a deal is: how far a quick simulated player gets, and how deep its low cards lie.

The player never undoes, and knows nothing of the solver's order. It plays the relaxed game, so a
game of its takes under a microsecond. It sends home every card that it can. Otherwise it lifts an
anchor, and at each turn it minds each of three habits with an even chance.
"""

from ....native.primitives import Array, Record, count, inlined, lowest, wrapped
from ..bits import DECK, at_least, bit, has, ranks_present, scramble
from ..game.relaxed import LIFT, holes, open_lifts, open_plays, take
from ..game.start import load
from ..game.state import State
from ..game.text import read_layout

GAMES = 64
RANKS = 13
WORK_WORDS = RANKS + 3  # the player looks three ranks past the lowest that is in play


def _note_what_lies_over_what(start: Record, state: State, over_rank: Array) -> None:
    """For each rank, the blockers that lie over a card of that rank or a lower one."""
    for rank in range(len(over_rank)):
        over_rank[rank] = 0
    blockers = start.blockers & ~state.home
    while blockers:
        card = lowest(blockers)
        blockers &= blockers - 1
        over_rank[lowest(start.beneath[card]) >> 2] |= bit(card)
    for rank in range(1, len(over_rank)):
        over_rank[rank] |= over_rank[rank - 1]


@inlined
def _preferring(cards: int, liked: int) -> int:
    return cards & liked if cards & liked else cards


@inlined
def _if_minded(habit: int, chance: int, toss: int) -> int:
    """The cards that suit a habit, or all cards if this toss of a coin says to forget it."""
    return habit | -has(chance, toss)


@inlined
def _card_to_lift(start: Record, state: State, over_rank: Array, lifts: int, chance: int) -> int:
    lowest_rank = lowest(~state.home) >> 2
    with_hole_to_spare = at_least(holes(start, state), 2) * 15

    # Dig for the two lowest ranks in play, then for the four lowest, then leave a parent exposed.
    lifts = _preferring(lifts, _if_minded(over_rank[lowest_rank + 1], chance, 63))
    lifts = _preferring(lifts, _if_minded(over_rank[lowest_rank + 3], chance, 62))
    lifts = _preferring(lifts, _if_minded(start.blockers & with_hole_to_spare >> 4, chance, 61))

    # Thin the rest out at random, twice.
    lifts = _preferring(lifts, chance >> 8)
    return lowest(_preferring(lifts, wrapped(chance * 0x2545F4914F6CDD1D) >> 12))


@inlined
def _cards_left(start: Record, state: State, over_rank: Array, chance: int) -> int:
    """After one game. It is as good as won once no card lies over a lower one."""
    while start.blockers & ~(state.home | state.floating):
        chance = wrapped(chance * 0x5851F42D4C957F2D + 1)
        with_hole = ranks_present(holes(start, state))
        plays = open_plays(state, with_hole)
        lifts = open_lifts(start, state, with_hole)
        if plays:
            step = lowest(plays)
        elif lifts:
            step = _card_to_lift(start, state, over_rank, lifts, chance) | LIFT
        else:
            return count(DECK & ~state.home)
        state = take(start, state, step)
    return 0


def _burial(start: Record, state: State) -> int:
    """Each card counts the cards on top of it, times the ranks by which it is below a King."""
    total, cards = 0, DECK & ~state.home
    while cards:
        beneath = start.beneath[lowest(cards)]
        cards &= cards - 1
        while beneath:
            total += RANKS - 1 - (lowest(beneath) >> 2)
            beneath &= beneath - 1
    return total


def measure_batch(
    starts: Array,
    over_rank: Array,
    layouts: Array,
    offsets: Array,
    seed: int,
    cards_left: Array,
    burials: Array,
) -> int:
    """For each layout, the cards that all the player's games leave between them, and its burial."""
    start = starts[0]
    for index in range(len(cards_left)):
        read_layout(layouts[offsets[index] : offsets[index + 1]], start)
        state, _ = load(start, 0)
        _note_what_lies_over_what(start, state, over_rank)
        cards_left[index], burials[index] = 0, _burial(start, state)
        for game in range(GAMES):
            cards_left[index] += _cards_left(
                start, state, over_rank, scramble(seed * GAMES + game + 1)
            )
    return len(cards_left)
