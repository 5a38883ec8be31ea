"""Measure how hard a deal is: how far a quick simulated player gets, and how deep low cards lie.

The player never undoes, and knows nothing of the solver's order. It plays the relaxed game, so a
game of its takes under a microsecond. It sends home every card that it can. Otherwise it lifts an
anchor, and at each turn it minds each of three habits with an even chance.
"""

from ....native.primitives import Array, Record, count, inlined, lookup_table, lowest, wrapped
from ..bits import DECK, MIXER, OTHER_MIXER, bit, has, lowered, pop_lowest, ranks_with, scramble
from ..cards import KING, RANKS, rank_of
from ..game.relaxed import LIFT, holes, open_lifts, open_plays, take
from ..game.start import load
from ..game.state import State
from ..game.text import read_layout
from ..rules import GOOD_MEASURE

WORK_WORDS = RANKS + 3  # the player looks three ranks past the lowest that is in play

_GAMES = 64
_POINTS_A_CARD_LEFT = 5

# The points at which the score reaches each of these values. Between them it rises evenly. They
# are quantiles of seed 1000, chosen to give each tier its share of each kind of deal.
_SCORES = lookup_table([0, 50, 68, 77, 100])
_OF_OUR_DEALS = (325, 515, 588, 637, 750)
_OF_GOOD_MEASURE = (465, 684, 731, 759, 850)
_OF_UNBURIED_KINGS = (365, 555, 626, 674, 790)

# The bits of a random word that toss a coin for each habit. They are the best stirred.
_DIG_TOSS, _DEEP_TOSS, _PARENT_TOSS = 63, 62, 61


def _note_what_lies_over_what(start: Record, state: State, over_rank: Array) -> None:
    """Note for each rank the blockers that lie over a card of that rank or a lower one."""
    for rank in range(len(over_rank)):
        over_rank[rank] = 0
    blockers = start.blockers & ~state.home
    while blockers:
        card, blockers = pop_lowest(blockers)
        over_rank[rank_of(lowest(start.beneath[card]))] |= bit(card)
    for rank in range(1, len(over_rank)):
        over_rank[rank] |= over_rank[rank - 1]


def _preferring(cards: int, liked: int) -> int:
    return cards & liked if cards & liked else cards


def _if_minded(habit: int, chance: int, toss: int) -> int:
    """Return the cards that suit a habit, or all cards if this toss says to forget it."""
    return DECK if has(chance, toss) else habit


@inlined
def _card_to_lift(start: Record, state: State, over_rank: Array, lifts: int, chance: int) -> int:
    lowest_rank = rank_of(lowest(~state.home))
    leaving_a_parent = start.blockers & lowered(ranks_with(holes(start, state), 2))

    # Dig for the two lowest ranks in play, then for the four lowest, then leave a parent exposed.
    lifts = _preferring(lifts, _if_minded(over_rank[lowest_rank + 1], chance, _DIG_TOSS))
    lifts = _preferring(lifts, _if_minded(over_rank[lowest_rank + 3], chance, _DEEP_TOSS))
    lifts = _preferring(lifts, _if_minded(leaving_a_parent, chance, _PARENT_TOSS))

    # Thin the rest out at random, twice. The shifts drop a word's least random bits.
    lifts = _preferring(lifts, chance >> 8)
    return lowest(_preferring(lifts, wrapped(chance * OTHER_MIXER) >> 12))


@inlined
def _cards_left(start: Record, state: State, over_rank: Array, chance: int) -> int:
    """Return the cards left after a game. It is as good as won once none lies over a lower one."""
    while start.blockers & ~(state.home | state.floating):
        chance = wrapped(chance * MIXER + 1)
        with_hole = ranks_with(holes(start, state), 1)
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
    """Sum, over the cards, those on top of each, times the ranks by which it is below a King."""
    total, cards = 0, DECK & ~state.home
    while cards:
        card, cards = pop_lowest(cards)
        beneath = start.beneath[card]
        while beneath:
            covered, beneath = pop_lowest(beneath)
            total += KING - rank_of(covered)
    return total


def _scale_for(start: Record) -> tuple[int, int, int, int, int]:
    if start.rules & GOOD_MEASURE:
        return _OF_GOOD_MEASURE
    return _OF_UNBURIED_KINGS if start.movable_kings & start.blockers else _OF_OUR_DEALS


def _on_the_scale(points: int, scale: tuple[int, ...]) -> int:
    points = min(max(points, scale[0]), scale[len(scale) - 1])
    above = 1
    while scale[above] < points:
        above += 1
    below = above - 1
    rise, run = _SCORES[above] - _SCORES[below], scale[above] - scale[below]
    return int(_SCORES[below] + (points - scale[below]) * rise // run)


def score_layout(start: Record, over_rank: Array, layout: Array, rules: int, seed: int) -> int:
    """Return a sound layout's difficulty, from 0 to 100."""
    read_layout(layout, rules, start)
    state = load(start, 0).state
    _note_what_lies_over_what(start, state, over_rank)
    cards_left = 0
    for game in range(_GAMES):
        cards_left += _cards_left(start, state, over_rank, scramble(seed * _GAMES + game + 1))
    points = _POINTS_A_CARD_LEFT * cards_left // _GAMES + _burial(start, state)
    return _on_the_scale(points, _scale_for(start))


def score_batch(
    starts: Array,
    over_rank: Array,
    layouts: Array,
    offsets: Array,
    rules: int,
    seed: int,
    scores: Array,
) -> int:
    for index in range(len(scores)):
        layout = layouts[offsets[index] : offsets[index + 1]]
        scores[index] = score_layout(starts[0], over_rank, layout, rules, seed)
    return len(scores)
