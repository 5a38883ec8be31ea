"""What each habit asks of a move. Players, puzzles and the reading of real games all use this."""

import numpy as np

from ...native.primitives import Array, Record, lowest
from ..kernel.bits import bit, has, lower_in_suit, lower_ranks, same_rank
from ..kernel.game.relaxed import safe_ranks
from ..kernel.game.single_moves import cards_beneath
from ..kernel.game.start import load
from ..kernel.game.state import wanted
from ..kernel.game.tableau import Tableau, after_move, card_under, exposed
from ..kernel.game.text import FOUNDATION, read_layout
from .names import (
    ACES,
    ALL_HABITS,
    BURY,
    DIG,
    EARLY_HOME,
    HIGH,
    HOME,
    HOP,
    KINGS,
    LAST_CARD,
    LAST_PARENT,
    NEEDLESS,
    PARENT,
    SAFE_HOME,
    SPARE_PARENT,
    SUIT,
    THINK,
)

MOST_CHOICES = 13 * 4 + 4
CHOICE = np.dtype([(name, "i8") for name in ("card", "onto", "kind", "keeps", "breaks")])

_ACES_AND_TWOS = 0xFF
_KINGS = 0xF << 48


def _frees_in_one_move(start: Record, tableau: Tableau, cards_to_free: int) -> bool:
    on_top = cards = exposed(tableau)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        can_move = on_top & same_rank(card + 4) != 0
        if can_move and has(cards_to_free, card_under(start, tableau, card)):
            return True
    return False


def _kind_of(start: Record, tableau: Tableau, card: int, onto: int) -> int:
    if onto == FOUNDATION:
        return SAFE_HOME if has(safe_ranks(tableau.state.home), card) else EARLY_HOME
    if has(tableau.state.floating, card):
        return HOP
    if not start.beneath[card]:
        return LAST_CARD
    return SPARE_PARENT if exposed(tableau) & same_rank(onto) & ~bit(onto) else LAST_PARENT


def _habits_suited(start: Record, tableau: Tableau, card: int, onto: int, highest: int) -> int:
    """By a move between columns. `highest` is the rank of the highest card that can make one."""
    freed = cards_beneath(start, tableau, card)
    covered = cards_beneath(start, tableau, onto)
    after = after_move(start, tableau, card, onto)
    next_cards = wanted(tableau.state.home)
    suited = 0
    if freed & _ACES_AND_TWOS:
        suited |= ACES
    if not covered & lower_ranks(card):
        suited |= BURY
    if not freed & _KINGS:
        suited |= KINGS
    frees_now = has(next_cards, card_under(start, tableau, card))
    if frees_now or _frees_in_one_move(start, after, next_cards & ~bit(onto)):
        suited |= THINK
    if exposed(after) & same_rank(onto):
        suited |= PARENT
    if not covered & lower_in_suit(card):
        suited |= SUIT
    if freed & next_cards:
        suited |= DIG
    if freed & lower_ranks(card):
        suited |= NEEDLESS
    if card >> 2 == highest:
        suited |= HIGH
    return suited


def _list_legal_moves(tableau: Tableau, choices: Array) -> int:
    """From the lowest card up."""
    listed = 0
    on_top = cards = exposed(tableau)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        targets = on_top & same_rank(card + 4)
        if has(wanted(tableau.state.home), card):
            targets |= bit(FOUNDATION)
        while targets:
            choices[listed].card, choices[listed].onto = card, lowest(targets)
            targets &= targets - 1
            listed += 1
    return listed


def list_choices(start: Record, tableau: Tableau, choices: Array) -> int:
    """Every legal move, with its kind and the habits that it keeps and breaks. Returns how many."""
    listed = _list_legal_moves(tableau, choices)
    highest = 0
    for index in range(listed):
        if choices[index].onto != FOUNDATION:
            highest = choices[index].card >> 2

    can_keep = can_break = 0
    for index in range(listed):
        choice = choices[index]
        choice.kind = _kind_of(start, tableau, choice.card, choice.onto)
        if choice.onto == FOUNDATION:
            choice.keeps, choice.breaks = HOME, 0
        else:
            choice.keeps = _habits_suited(start, tableau, choice.card, choice.onto, highest)
            choice.breaks = ALL_HABITS & ~choice.keeps
        can_keep |= choice.keeps
        can_break |= choice.breaks

    # A habit is at stake only where the player has a choice.
    for index in range(listed):
        choices[index].keeps &= can_break
        choices[index].breaks &= can_keep
    return listed


def choices_in_layout(starts: Array, layout: Array, choices: Array) -> int:
    read_layout(layout, starts[0])
    state, seats = load(starts[0], 0)
    return list_choices(starts[0], Tableau(state, seats), choices)
