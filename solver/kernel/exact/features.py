"""Describe a step to the move order. Each feature is a cell in a small table of counts."""

from typing import NamedTuple

from ....native.primitives import Record, count, inlined, lookup_table, lowest
from ..bits import (
    CLUBS,
    as_suit,
    at_least,
    at_rank,
    has,
    lower_in_suit,
    lowered,
    raised,
    tally,
)
from ..cards import CARD_NUMBERS, CLUB, SUITS, next_in_suit, rank_of
from ..game.relaxed import holes
from ..game.state import State, buried, free, wanted
from ..game.text import NO_CARD

FEATURE_VALUES = 64  # no table below has more than 60 cells
_ABSENT = FEATURE_VALUES - 1
_NOT_AN_ANCHOR = 3

# The sizes of the tables' sides. A count that is too large for its side takes the last place.
_YES_OR_NO = 2
_HOLES = _RIVALS = 3
_ONWARD = 3  # a card cannot be lifted, or can, or has a hole to go to as well
_CARDS = _SCARCITIES = 4
_OBSTACLES = 5
_DELAYS = 8

_LOWER_IN_SUIT = lookup_table([lower_in_suit(card) for card in range(CARD_NUMBERS)])


class Features(NamedTuple):
    """A step *spends* a hole at one rank, and *gains* one where it uncovers a card."""

    supply: int  # at the spent rank: holes to spare, lifts that will want one, parents to come
    rivals: int  # what could use that hole now
    delay: int  # how early the step comes
    blocking: int  # what the card is in the way of
    rank: int
    gain: int  # how much the gained hole is wanted
    freezing: int  # the floating cards at the spent rank, and under it
    first_under: int  # the prospect of each card beneath
    second_under: int
    third_under: int


class Supplies(NamedTuple):
    """All steps from a state share these tallies. Each stops at the most that a feature tells.

    Where two counts always go together, one tally holds both, as a row and a column of a table.
    """

    holes: int  # 0 to 2
    spare: int  # the holes left after one is spent: 0 to 2
    playable: int  # 0 or 1
    stock: int  # the cards that will want a hole at a rank, by its buried cards
    contest: int  # the anchors that may leave a rank, by those that want a hole there now
    stock_of_lift: int  # these two are the same, but for one anchor that is being lifted there
    contest_of_lift: int
    demand: int  # the anchors that want a hole at a rank now, by the cards that will later
    afloat: int  # the floating cards of a rank, by those of the rank below
    outlook: int  # as `holes`, but 3 where there is none and an anchor waits for one
    outlook_of_liftable: int  # whether a card of the rank has a hole to go to, by the same


@inlined
def count_supplies(start: Record, state: State) -> Supplies:
    all_holes = holes(start, state)
    one, two = at_least(all_holes, 1), at_least(all_holes, 2)
    waiting = tally(state.anchors & start.liftable)
    any_waiting = at_least(waiting, 1)
    others = waiting - any_waiting
    later = _up_to_three(tally(buried(state) & start.liftable))
    to_come = _up_to_three(tally(buried(state)))
    floating = _up_to_three(tally(state.floating))
    leaving = _up_to_two(waiting)
    outlook = one + two + 3 * (raised(any_waiting) & CLUBS & ~one)
    return Supplies(
        holes=one + two,
        spare=two + at_least(all_holes, 3),
        playable=as_suit(free(state) & wanted(state.home), CLUB),
        stock=raised(_up_to_three(waiting + later)) * _CARDS + to_come,
        contest=leaving * _RIVALS + raised(leaving),
        stock_of_lift=raised(_up_to_three(others + later)) * _CARDS + to_come,
        contest_of_lift=leaving * _RIVALS + raised(_up_to_two(others)),
        demand=raised(_up_to_three(waiting) * _CARDS + later),
        afloat=floating * _CARDS + raised(floating),
        outlook=outlook,
        outlook_of_liftable=(CLUBS + lowered(one)) * _SCARCITIES + outlook,
    )


def _up_to_two(counts: int) -> int:
    return at_least(counts, 1) + at_least(counts, 2)


def _up_to_three(counts: int) -> int:
    """Return a tally with no count over 3, given one with none over 4."""
    return counts - at_least(counts, 4)


def _cell(row: int, column: int, columns: int) -> int:
    """Return a cell's number, in a table of so many columns. A row may be a cell of another."""
    assert 0 <= column < columns, "each count must fit its side"
    return row * columns + column


def obstacles(state: State, card: int) -> int:
    """Return how many buried cards must go home before this one."""
    return count(buried(state) & _LOWER_IN_SUIT[card])


@inlined
def _prospect(start: Record, state: State, supplies: Supplies, card: int) -> int:
    """Return how useful a buried card would be: as a play, as the next lift, and as a parent."""
    in_the_way = min(obstacles(state, card), _OBSTACLES - 1)
    outlook = supplies.outlook_of_liftable if has(start.liftable, card) else supplies.outlook
    cell = _cell(in_the_way, at_rank(outlook, card), _ONWARD * _SCARCITIES)
    return _ABSENT if card == NO_CARD else cell


@inlined
def _gain(supplies: Supplies, card: int) -> int:
    cell = _cell(at_rank(supplies.holes, card), at_rank(supplies.demand, card), _CARDS * _CARDS)
    return _ABSENT if card == NO_CARD else cell


@inlined
def features(start: Record, state: State, supplies: Supplies, card: int, is_lift: int) -> Features:
    assert has(free(state), card), "the step must be open"
    is_anchor = is_lift | has(state.anchors, card)
    first = start.under[card if is_anchor else NO_CARD]
    second = start.under[first]

    spent = card + SUITS * is_lift  # a card of the rank that loses a hole
    spare = at_rank(supplies.spare, spent)
    is_waiting = is_lift & has(start.liftable, card)
    stock = at_rank(supplies.stock_of_lift if is_waiting else supplies.stock, spent)
    contest = at_rank(supplies.contest_of_lift if is_waiting else supplies.contest, spent)
    at_stake = _cell(spare, contest, _RIVALS * _RIVALS)

    delay = obstacles(state, card) if is_lift else rank_of(card) - rank_of(lowest(~state.home))
    is_next_free = has(lowered(free(state)), card)
    blocks = has(start.blockers, card) + has(start.suit_blockers, card)
    depth = min(count(start.beneath[card]) * is_anchor, _CARDS - 1)
    in_the_way = _cell(blocks if is_anchor else _NOT_AN_ANCHOR, depth, _CARDS)
    return Features(
        supply=_cell(spare, stock, _CARDS * _CARDS),
        rivals=_cell(at_stake, at_rank(supplies.playable, spent), _YES_OR_NO),
        delay=_cell(_cell(min(delay, _DELAYS - 1), spare, _HOLES), is_next_free, _YES_OR_NO),
        blocking=_cell(in_the_way, spare, _HOLES),
        rank=_cell(rank_of(card), spare, _HOLES),
        gain=_gain(supplies, first if is_anchor else next_in_suit(card)),
        freezing=_cell(at_rank(supplies.afloat, spent), spare, _HOLES),
        first_under=_prospect(start, state, supplies, first),
        second_under=_prospect(start, state, supplies, second),
        third_under=_prospect(start, state, supplies, start.under[second]),
    )
