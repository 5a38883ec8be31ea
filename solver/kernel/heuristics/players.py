"""Simulated players of rising foresight. They never undo, and know nothing of the solver's order.

A player sees which cards it can expose by hops, and picks among the steps that this opens.
With foresight 0 it goes by a rule of thumb. With foresight n it imagines every line of n steps,
counting holes as it goes, and heads for the position that it likes best. Whim blurs its choice.
"""

from ....native.primitives import Array, Record, count, inlined
from ..bits import scramble
from ..exact.classes import start_class
from ..exact.spell import expose, hole_for
from ..game.relaxed import (
    CARD,
    LIFT,
    NO_STEP,
    advance,
    ranks_with_hole,
    safe_step,
)
from ..game.start import load
from ..game.state import State, buried, free, wanted
from ..game.tableau import Tableau, after_move
from ..game.text import FOUNDATION, read_layout
from ..game.walk import backtrack, list_steps, next_state

_WHIM = 16
_WINNING = 1000
_STUCK = -1000


@inlined
def _rule_of_thumb(start: Record, state: State, step: int) -> int:
    """Play what can be played, and dig for cards that are wanted now or next."""
    if not step & LIFT:
        return 12
    beneath, now = start.beneath[step & CARD], wanted(state.home)
    return 8 * count(beneath & now) + 4 * count(beneath & now << 4)


@inlined
def _liking(start: Record, state: State) -> int:
    """Cards home and blockers gone are good. Blockers with nowhere to go are bad."""
    in_the_way = (buried(state) | state.anchors) & start.blockers
    stranded = in_the_way & ~(ranks_with_hole(start, state) >> 4)
    return (
        3 * count(state.home)
        - 4 * count(in_the_way)
        - 6 * count(stranded)
        - 2 * count(state.floating)
    )


def _best_in_sight(scratch: Record, state: State, steps: int) -> int:
    """The liking of the best state that lies `steps` steps on."""
    start, frames = scratch.start, scratch.oracle_frames
    best, depth = _STUCK, -1
    while free(state):
        if depth + 1 == steps:
            best = max(best, _liking(start, state))
        else:
            depth += 1
            list_steps(start, state, 0, frames[depth])
        depth = backtrack(frames, depth)
        if depth < 0:
            return best
        state = next_state(start, frames[depth])
    return _WINNING


@inlined
def _pick_step(scratch: Record, tableau: Tableau, foresight: int, seed: int) -> int:
    start, frame, state = scratch.start, scratch.frames[0], tableau.state
    start_class(start, frame, state, tableau.seats)
    list_steps(start, state, frame.covered, frame)
    best, most = NO_STEP, 2 * _STUCK
    for index in range(frame.choices_left):
        step = frame.choices[index]
        if foresight:
            appeal = _best_in_sight(scratch, advance(start, state, step), foresight - 1)
        else:
            appeal = _rule_of_thumb(start, state, step)
        appeal += scramble(seed + step) % _WHIM
        if appeal > most:
            best, most = step, appeal
    return best


@inlined
def _wins_game(scratch: Record, tableau: Tableau, foresight: int, seed: int) -> bool:
    start = scratch.start
    while free(tableau.state):
        step = safe_step(start, tableau.state)
        if step == NO_STEP:
            seed = scramble(seed)
            step = _pick_step(scratch, tableau, foresight, seed)
            if step == NO_STEP:
                return False
        card = step & CARD
        scratch.line.length = 0  # the hops are not kept
        tableau = expose(scratch, tableau, card)
        onto = hole_for(start, tableau, card) if step & LIFT else FOUNDATION
        tableau = after_move(start, tableau, card, onto)
    return True


def count_wins(scratch: Array, layout: Array, foresight: int, games: int, seed: int) -> int:
    read_layout(layout, scratch[0].start)
    state, seats = load(scratch[0].start, 0)
    wins = 0
    for game in range(games):
        game_seed = scramble(scramble(seed) + game * 8 + foresight)
        wins += _wins_game(scratch[0], Tableau(state, seats), foresight, game_seed)
    return wins
