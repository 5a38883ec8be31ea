"""What the move order sees in a step. Each feature is a cell in a small table of counts."""

from typing import NamedTuple

from ....native.primitives import Record, count, inlined, lowest
from ..bits import at_rank, has, lower_in_suit, tally
from ..game.relaxed import CARD, LIFT, holes
from ..game.start import NO_CARD
from ..game.state import State, buried, free, wanted

FEATURE_VALUES = 64  # no table below has more than 60 cells
_ABSENT = FEATURE_VALUES - 1
_NOT_AN_ANCHOR = 3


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


class Census(NamedTuple):
    """Tallies that all steps from one state share."""

    holes: int
    waiting: int  # anchors that may be lifted
    waiting_later: int  # buried cards that may be
    buried: int
    floating: int


@inlined
def take_census(start: Record, state: State) -> Census:
    return Census(
        holes(start, state),
        tally(state.anchors & start.liftable),
        tally(buried(state) & start.liftable),
        tally(buried(state)),
        tally(state.floating),
    )


@inlined
def obstacles(state: State, card: int) -> int:
    """How many buried cards must go home before this one."""
    return count(buried(state) & lower_in_suit(card))


@inlined
def _cell(layer: int, layers: int, row: int, rows: int, column: int, columns: int) -> int:
    """Where three counts fall in a table. None is negative, and the last level takes any more."""
    place = min(layer, layers - 1) * rows + min(row, rows - 1)
    return place * columns + min(column, columns - 1)


@inlined
def _prospect(start: Record, state: State, census: Census, card: int) -> int:
    """How useful a buried card would be: as a play, as the next lift, and as a parent."""
    if card == NO_CARD:
        return _ABSENT
    onward = has(start.liftable, card) * (1 + at_rank(census.holes >> 4, card))
    scarcity = min(at_rank(census.holes, card), 2)
    if scarcity == 0 and at_rank(census.waiting << 4, card):
        scarcity = 3
    return _cell(obstacles(state, card), 5, onward, 3, scarcity, 4)


@inlined
def _gain(census: Census, card: int) -> int:
    if card == NO_CARD:
        return _ABSENT
    wanting_now = at_rank(census.waiting << 4, card)
    wanting_later = at_rank(census.waiting_later << 4, card)
    return _cell(at_rank(census.holes, card), 3, wanting_now, 4, wanting_later, 4)


@inlined
def features(start: Record, state: State, census: Census, step: int) -> Features:
    card, is_lift = step & CARD, step // LIFT
    assert has(free(state), card), "the step must be open"
    is_anchor = has(state.anchors, card)
    first = start.under[card] if is_anchor else NO_CARD
    second = start.under[first]

    spent = card + 4 * is_lift  # a card of the rank that loses a hole
    spare = max(at_rank(census.holes, spent) - 1, 0)
    wanting_now = at_rank(census.waiting << 4, spent) - is_lift
    wanting = wanting_now + at_rank(census.waiting_later << 4, spent)
    lifts_at_stake = _cell(spare, 3, at_rank(census.waiting, spent), 3, wanting_now, 3)
    has_play = min(at_rank(tally(free(state) & wanted(state.home)), spent), 1)
    floating_under = at_rank(census.floating << 4, spent)

    delay = obstacles(state, card) if is_lift else (card >> 2) - (lowest(~state.home) >> 2)
    blocks = has(start.blockers, card) + has(start.suit_blockers, card)
    depth = count(start.beneath[card]) * is_anchor
    return Features(
        supply=_cell(spare, 3, wanting, 4, at_rank(census.buried, spent), 4),
        rivals=lifts_at_stake * 2 + has_play,
        delay=_cell(delay, 8, spare, 3, has(free(state), card + 4), 2),
        blocking=_cell(blocks if is_anchor else _NOT_AN_ANCHOR, 4, depth, 4, spare, 3),
        rank=_cell(0, 1, card >> 2, 13, spare, 3),
        gain=_gain(census, first if is_anchor else card + 4),
        freezing=_cell(at_rank(census.floating, spent), 4, floating_under, 4, spare, 3),
        first_under=_prospect(start, state, census, first),
        second_under=_prospect(start, state, census, second),
        third_under=_prospect(start, state, census, start.under[second]),
    )
