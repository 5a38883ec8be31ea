"""What the move order sees in a step. Each feature is a cell in a small table of counts."""

from typing import NamedTuple

from ....native.primitives import Record, count, inlined, lowest
from ..bits import at_least, at_rank, has, lower_in_suit, tally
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


class Supplies(NamedTuple):
    """Tallies that all steps from one state share. Each stops at the most that a feature tells."""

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
        scarcity=one + two + 3 * (at_least(waiting << 4, 1) & ~one),
        waiting=waiting,
        waiting_later=_up_to_three(buried(state) & start.liftable),
        buried=_up_to_three(buried(state)),
        floating=_up_to_three(state.floating),
        playable=at_least(tally(free(state) & wanted(state.home)), 1),
    )


@inlined
def _up_to_three(cards: int) -> int:
    counts = tally(cards)
    return counts - at_least(counts, 4)


@inlined
def obstacles(state: State, card: int) -> int:
    """How many buried cards must go home before this one."""
    return count(buried(state) & lower_in_suit(card))


@inlined
def _prospect(start: Record, state: State, supplies: Supplies, card: int) -> int:
    """How useful a buried card would be: as a play, as the next lift, and as a parent."""
    onward = has(start.liftable, card) * (1 + at_rank(at_least(supplies.holes >> 4, 1), card))
    cell = (min(obstacles(state, card), 4) * 3 + onward) * 4 + at_rank(supplies.scarcity, card)
    return _ABSENT if card == NO_CARD else cell


@inlined
def _gain(supplies: Supplies, card: int) -> int:
    wanting_now = min(at_rank(supplies.waiting << 4, card), 3)
    wanting_later = at_rank(supplies.waiting_later << 4, card)
    cell = (at_rank(supplies.holes, card) * 4 + wanting_now) * 4 + wanting_later
    return _ABSENT if card == NO_CARD else cell


@inlined
def features(start: Record, state: State, supplies: Supplies, step: int) -> Features:
    """Each cell is `(layer * rows + row) * columns + column`, of three small counts."""
    card, is_lift = step & CARD, step // LIFT
    assert has(free(state), card), "the step must be open"
    is_anchor = has(state.anchors, card)
    first = start.under[card if is_anchor else NO_CARD]
    second = start.under[first]

    spent = card + 4 * is_lift  # a card of the rank that loses a hole
    spare = at_rank(supplies.spare, spent)
    wanting_now = at_rank(supplies.waiting << 4, spent) - is_lift
    wanting = min(wanting_now + at_rank(supplies.waiting_later << 4, spent), 3)
    at_stake = (spare * 3 + min(at_rank(supplies.waiting, spent), 2)) * 3 + min(wanting_now, 2)
    floating = at_rank(supplies.floating, spent) * 4 + at_rank(supplies.floating << 4, spent)

    delay = obstacles(state, card) if is_lift else (card >> 2) - (lowest(~state.home) >> 2)
    blocks = has(start.blockers, card) + has(start.suit_blockers, card)
    depth = min(count(start.beneath[card]) * is_anchor, 3)
    return Features(
        supply=(spare * 4 + wanting) * 4 + at_rank(supplies.buried, spent),
        rivals=at_stake * 2 + at_rank(supplies.playable, spent),
        delay=(min(delay, 7) * 3 + spare) * 2 + has(free(state), card + 4),
        blocking=((blocks if is_anchor else _NOT_AN_ANCHOR) * 4 + depth) * 3 + spare,
        rank=(card >> 2) * 3 + spare,
        gain=_gain(supplies, first if is_anchor else card + 4),
        freezing=floating * 3 + spare,
        first_under=_prospect(start, state, supplies, first),
        second_under=_prospect(start, state, supplies, second),
        third_under=_prospect(start, state, supplies, start.under[second]),
    )
