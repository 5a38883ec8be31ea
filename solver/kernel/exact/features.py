"""Describe a step to the move order. Each feature is a cell in a small table of counts."""

from typing import NamedTuple

from ....native.primitives import Record, count, inlined, lowest
from ..bits import at_least, at_rank, has, lower_in_suit, lowered, raised, tally
from ..cards import SUITS, next_in_suit, rank_of
from ..game.relaxed import CARD, LIFT, holes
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
    """All steps from a state share these tallies. Each stops at the most that a feature tells."""

    holes: int  # 0 to 2
    spare: int  # the holes left after one is spent: 0 to 2
    scarcity: int  # as `holes`, but 3 where there is none and an anchor waits for one
    waiting: int  # anchors that may be lifted: 0 to 4
    waiting_later: int  # buried cards that may be: 0 to 3
    buried: int  # 0 to 3
    floating: int  # 0 to 3
    playable: int  # 0 or 1


@inlined
def count_supplies(start: Record, state: State) -> Supplies:
    all_holes = holes(start, state)
    one, two = at_least(all_holes, 1), at_least(all_holes, 2)
    waiting = tally(state.anchors & start.liftable)
    return Supplies(
        holes=one + two,
        spare=two + at_least(all_holes, 3),
        scarcity=one + two + 3 * (at_least(raised(waiting), 1) & ~one),
        waiting=waiting,
        waiting_later=_up_to_three(buried(state) & start.liftable),
        buried=_up_to_three(buried(state)),
        floating=_up_to_three(state.floating),
        playable=at_least(tally(free(state) & wanted(state.home)), 1),
    )


def _up_to_three(cards: int) -> int:
    counts = tally(cards)
    return counts - at_least(counts, 4)


def _cell(layer: int, row: int, rows: int, column: int, columns: int) -> int:
    """Return a cell's number, in a table whose layers have so many rows and columns."""
    assert 0 <= row < rows and 0 <= column < columns, "each count must fit its side"
    return (layer * rows + row) * columns + column


def obstacles(state: State, card: int) -> int:
    """Return how many buried cards must go home before this one."""
    return count(buried(state) & lower_in_suit(card))


@inlined
def _prospect(start: Record, state: State, supplies: Supplies, card: int) -> int:
    """Return how useful a buried card would be: as a play, as the next lift, and as a parent."""
    in_the_way = min(obstacles(state, card), _OBSTACLES - 1)
    onward = has(start.liftable, card) * (1 + at_rank(at_least(lowered(supplies.holes), 1), card))
    cell = _cell(in_the_way, onward, _ONWARD, at_rank(supplies.scarcity, card), _SCARCITIES)
    return _ABSENT if card == NO_CARD else cell


@inlined
def _gain(supplies: Supplies, card: int) -> int:
    wanting_now = min(at_rank(raised(supplies.waiting), card), _CARDS - 1)
    wanting_later = at_rank(raised(supplies.waiting_later), card)
    cell = _cell(at_rank(supplies.holes, card), wanting_now, _CARDS, wanting_later, _CARDS)
    return _ABSENT if card == NO_CARD else cell


@inlined
def features(start: Record, state: State, supplies: Supplies, step: int) -> Features:
    card, is_lift = step & CARD, step // LIFT
    assert has(free(state), card), "the step must be open"
    is_anchor = has(state.anchors, card)
    first = start.under[card if is_anchor else NO_CARD]
    second = start.under[first]

    spent = card + SUITS * is_lift  # a card of the rank that loses a hole
    spare = at_rank(supplies.spare, spent)
    wanting_now = at_rank(raised(supplies.waiting), spent)
    wanting_now -= is_lift & has(start.liftable, card)
    wanting = min(wanting_now + at_rank(raised(supplies.waiting_later), spent), _CARDS - 1)
    leaving = min(at_rank(supplies.waiting, spent), _RIVALS - 1)
    at_stake = _cell(spare, leaving, _RIVALS, min(wanting_now, _RIVALS - 1), _RIVALS)
    floating = at_rank(supplies.floating, spent)
    floating_below = at_rank(raised(supplies.floating), spent)

    delay = obstacles(state, card) if is_lift else rank_of(card) - rank_of(lowest(~state.home))
    is_next_free = has(free(state), next_in_suit(card))
    blocks = has(start.blockers, card) + has(start.suit_blockers, card)
    depth = min(count(start.beneath[card]) * is_anchor, _CARDS - 1)
    return Features(
        supply=_cell(spare, wanting, _CARDS, at_rank(supplies.buried, spent), _CARDS),
        rivals=at_stake * _YES_OR_NO + at_rank(supplies.playable, spent),
        delay=_cell(min(delay, _DELAYS - 1), spare, _HOLES, is_next_free, _YES_OR_NO),
        blocking=_cell(blocks if is_anchor else _NOT_AN_ANCHOR, depth, _CARDS, spare, _HOLES),
        rank=rank_of(card) * _HOLES + spare,
        gain=_gain(supplies, first if is_anchor else next_in_suit(card)),
        freezing=_cell(floating, floating_below, _CARDS, spare, _HOLES),
        first_under=_prospect(start, state, supplies, first),
        second_under=_prospect(start, state, supplies, second),
        third_under=_prospect(start, state, supplies, start.under[second]),
    )
