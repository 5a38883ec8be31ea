"""Which step to try first. The order changes how long a search takes, never its verdict.

A step's cost is a sum of weights, one looked up for each of its features.
benchmarks/fit_order.py fits the weights in weights.json.
"""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..bits import at_rank, bit, count, has, lower_in_suit, lowest, scramble, tally
from ..game.relaxed import (
    CARD,
    LIFT,
    MAX_CHOICES,
    holes,
    open_lifts,
    open_plays,
    ranks_with_hole,
)
from ..game.start import NO_CARD
from ..game.state import State, buried, free, wanted
from ..jit import Record, compiled, inlined

FEATURES = (
    "supply",
    "rivals",
    "delay",
    "blocking",
    "rank",
    "gain",
    "freezing",
    "first_under",
    "second_under",
    "third_under",
)
FEATURE_VALUES = 64
WEIGHTS_FILE = Path(__file__).with_name("weights.json")

_FEATURE_COUNT = len(FEATURES)
_ABSENT = FEATURE_VALUES - 1
_STEP_BITS = 7
_fitted = json.loads(WEIGHTS_FILE.read_text())
_WEIGHTS = np.array(
    [[_fitted[f"{kind}.{name}"] for name in FEATURES] for kind in ("play", "lift")], "i2"
)

# The steps that a frame has yet to try, each as `cost << _STEP_BITS | step`.
CHOICE_FIELDS = [("choices", "i8", MAX_CHOICES), ("choices_left", "i8")]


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
def _prospect(start: Record, state: State, census: Census, card: int) -> int:
    """How useful a buried card would be: as a play, as a parent, and as the next lift."""
    if card == NO_CARD:
        return _ABSENT
    onward = has(start.liftable, card) * (1 + min(at_rank(census.holes >> 4, card), 1))
    scarcity = min(at_rank(census.holes, card), 2)
    if scarcity == 0 and at_rank(census.waiting << 4, card):
        scarcity = 3
    return (min(obstacles(state, card), 4) * 3 + onward) * 4 + scarcity


@inlined
def features(start: Record, state: State, census: Census, step: int) -> tuple[int, ...]:
    """One value under FEATURE_VALUES for each of FEATURES."""
    card, lift = step & CARD, step >> 6
    is_anchor = has(state.anchors, card)
    first = start.under[card] if is_anchor else NO_CARD
    second = start.under[first]
    third = start.under[second]

    spent = card + 4 * lift  # a card of the rank that loses a hole
    spare = min(max(at_rank(census.holes, spent) - 1, 0), 2)
    wanting_now = at_rank(census.waiting << 4, spent) - lift
    wanting_later = at_rank(census.waiting_later << 4, spent)
    playable = min(at_rank(tally(free(state) & wanted(state.home)), spent), 1)
    lifts_held_up = min(at_rank(census.waiting, spent), 2)
    delay = obstacles(state, card) if lift else (card >> 2) - (lowest(~state.home) >> 2)
    blocking = has(start.blockers, card) + has(start.suit_blockers, card) if is_anchor else 3
    depth = min(count(start.beneath[card]), 3) * is_anchor

    gained = first if is_anchor else card + 4  # a card of the rank that gains a hole
    gain = _ABSENT
    if gained != NO_CARD:
        gain = min(at_rank(census.holes, gained), 2) * 16
        gain += min(at_rank(census.waiting << 4, gained), 3) * 4
        gain += min(at_rank(census.waiting_later << 4, gained), 3)

    freezing = min(at_rank(census.floating, spent), 3) * 4
    freezing += min(at_rank(census.floating << 4, spent), 3)
    return (
        (spare * 4 + min(wanting_now + wanting_later, 3)) * 4
        + min(at_rank(census.buried, spent), 3),
        ((spare * 3 + lifts_held_up) * 3 + min(wanting_now, 2)) * 2 + playable,
        (min(delay, 7) * 3 + spare) * 2 + has(free(state), card + 4),
        (blocking * 4 + depth) * 3 + spare,
        (card >> 2) * 3 + spare,
        gain,
        freezing * 3 + spare,
        _prospect(start, state, census, first),
        _prospect(start, state, census, second),
        _prospect(start, state, census, third),
    )


@compiled
def list_choices(start: Record, state: State, frame: Record, noise: int, seed: int) -> None:
    """Put the open steps in a frame. Noise depends on the state, so both searches agree."""
    with_hole = ranks_with_hole(start, state)
    census = take_census(start, state)
    listed = 0
    for lift in range(2):
        cards = open_lifts(start, state, with_hole) if lift else open_plays(state, with_hole)
        while cards:
            step = lowest(cards) | lift * LIFT
            cards &= cards - 1
            values = features(start, state, census, step)
            cost = 0
            for feature in range(_FEATURE_COUNT):
                cost += _WEIGHTS[lift, feature, values[feature] & _ABSENT]
            if noise:
                cost += (scramble(state.key * 131 + step + scramble(seed)) & 255) * noise >> 8
            frame.choices[listed] = cost << _STEP_BITS | step
            listed += 1
    frame.choices_left = listed


@inlined
def next_choice(frame: Record) -> int:
    """Remove and return a frame's cheapest step. Most frames never ask for a second."""
    frame.choices_left -= 1
    best = frame.choices[frame.choices_left]
    for index in range(frame.choices_left):
        other = frame.choices[index]
        frame.choices[index] = max(best, other)
        best = min(best, other)
    return int(best & bit(_STEP_BITS) - 1)


@inlined
def seat_cost(start: Record, state: State, children: int, parent: int) -> int:
    """How much one of these children would be in the way on this parent."""
    # A child of the parent's own suit goes home before it in any case.
    cost = 0 if has(children << 4, parent) else 5 - min(obstacles(state, parent), 4)
    if has(state.anchors & start.liftable, parent):
        cost += 4 + 2 * has(start.suit_blockers, parent)
    return cost + has(state.floating, parent)
