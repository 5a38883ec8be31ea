"""The check of a loss again, written to be compiled. Tests hold it equal to loss.py.

A set of cards is a mask, with card `rank * 4 + suit` at that bit. A position is three masks, which
give each card three bits:

    seated  low  high
      1      the suit of the parent that it lies on
      0      0    0    where it began, on a card that is not its parent
      0      1    0    alone in a column
      0      0    1    on some parent
      0      1    1    home
"""

from typing import Any, NamedTuple, TypeAlias

Array: TypeAlias = Any

WON, TOO_MANY = 0, -1
MODULUS = 67  # no two cards' bits leave the same remainder

_DECK = 2**52 - 1
_CLUBS = _DECK // 15
_KINGS = 15 << 48


class Position(NamedTuple):
    seated: int
    low: int
    high: int
    covered: int  # it follows from the others


class Game(NamedTuple):
    bound: int
    tied: int
    take_back: int
    under: Array  # by a card's bit modulo MODULUS: the bit of the card that it began on


class Memory(NamedTuple):
    found: Array  # three words for each position
    slots: Array  # a hash table of their numbers, from 1
    stack: Array


def _tally(cards: int) -> int:
    pairs = cards - (cards >> 1 & _CLUBS * 5)
    return (pairs & _CLUBS * 3) + (pairs >> 2 & _CLUBS * 3)


def _whole_ranks(cards: int) -> int:
    pairs = cards | cards >> 2
    return ((pairs | pairs >> 1) & _CLUBS) * 15


def _home(position: Position) -> int:
    return ~position.seated & position.low & position.high


def _alone(position: Position) -> int:
    return ~position.seated & position.low & ~position.high


def _next(home: int) -> int:
    return (home << 4 | 15) & ~home & _DECK


def _under(game: Game, position: Position, card: int) -> int:
    if position.seated & card:
        suit = (position.low & card != 0) + 2 * (position.high & card != 0)
        return (_whole_ranks(card) & _CLUBS) << 4 + suit
    return 0 if (position.low | position.high) & card else int(game.under[card % MODULUS])


def _moved(
    game: Game, position: Position, card: int, low: bool, high: bool, parent: int
) -> Position:
    return Position(
        position.seated & ~card | (card if parent else 0),
        position.low & ~card | card * low,
        position.high & ~card | card * high,
        position.covered & ~_under(game, position, card) | parent,
    )


def _wanted(game: Game, position: Position) -> int:
    if game.take_back:
        return -(_whole_ranks(game.tied & -game.tied) & _CLUBS) << 4
    in_play = _DECK & ~_home(position)
    return _whole_ranks(game.tied & in_play & ~_alone(position)) << 4 & _whole_ranks(in_play) << 8


def _settled(game: Game, position: Position) -> Position:
    while True:
        exposed = _DECK & ~_home(position) & ~position.covered
        plays = exposed & _next(_home(position)) & ~_wanted(game, position)
        cards = plays or exposed & ~game.tied & ~_alone(position)
        if not cards:
            return position
        position = _moved(game, position, cards & -cards, True, plays != 0, 0)


def _visit(memory: Memory, position: Position, counts: tuple[int, int]) -> tuple[int, int]:
    """Stack a position if it is new. `counts` is how many have been found, and are stacked."""
    found, stacked = counts
    mixed = (position.seated * 0x2545F4914F6CDD1D + position.low) * 0x5851F42D4C957F2D
    mixed = (mixed ^ mixed >> 29) * 0x2545F4914F6CDD1D + position.high * 0x5851F42D4C957F2D
    slot = (mixed ^ mixed >> 31) * 0x2545F4914F6CDD1D >> 36 & len(memory.slots) - 1
    while memory.slots[slot]:
        at = 3 * (memory.slots[slot] - 1)
        if (memory.found[at], memory.found[at + 1], memory.found[at + 2]) == position[:3]:
            return counts
        slot = slot + 1 & len(memory.slots) - 1
    if found >= len(memory.stack):
        return len(memory.stack) + 1, stacked
    at, memory.slots[slot], memory.stack[stacked] = 3 * found, found + 1, found
    memory.found[at], memory.found[at + 1], memory.found[at + 2] = position[:3]
    return found + 1, stacked + 1


def _with_covers(game: Game, seated: int, low: int, high: int) -> Position:
    covered, cards = 0, _DECK & (seated | ~(low | high))
    while cards:
        covered |= _under(game, Position(seated, low, high, 0), cards & -cards)
        cards &= cards - 1
    return Position(seated, low, high, covered)


def _visit_successors(
    game: Game, memory: Memory, position: Position, counts: tuple[int, int]
) -> tuple[int, int]:
    home = _home(position)
    somewhere = ~position.seated & ~position.low & position.high
    exposed = _DECK & ~home & ~position.covered
    to_spare = (_tally(exposed) + _CLUBS * 7 - _tally(somewhere << 4)) >> 3 & _CLUBS
    usable = exposed & to_spare * 15
    returning = home & ~(home >> 4) & ~_KINGS & _wanted(game, position) if game.take_back else 0

    # The last to be stacked is tried first. Hops come last, for they rarely lead to a win.
    lifts = usable & ~(position.seated | position.low | position.high)
    for kind, cards in enumerate(
        (returning | usable & position.seated, usable & _next(home), lifts)
    ):
        while cards:
            card = cards & -cards
            cards ^= card
            parents = usable & _whole_ranks(card) << 4
            if kind == 1 or not card & game.tied:
                after = _moved(game, position, card, True, kind == 1, 0)
                counts = _visit(memory, _settled(game, after), counts)
                continue
            while parents:
                parent = parents & -parents
                if card & game.bound:
                    low, high = parent & _CLUBS * 10 != 0, parent & _CLUBS * 12 != 0
                    after = _moved(game, position, card, low, high, parent)
                    parents = parents ^ parent
                else:
                    after = _moved(game, position, card, False, True, 0)
                    parents = 0
                counts = _visit(memory, _settled(game, after), counts)
    return counts


def _first_position(game: Game, in_play: int) -> Position:
    seated, low, high = 0, _DECK & ~in_play, _DECK & ~in_play
    while in_play:
        card = in_play & -in_play
        in_play ^= card
        under = game.under[card % MODULUS]
        if under & _whole_ranks(card) << 4:
            seated |= card
            if under & _CLUBS * 0b1010:  # diamonds or spades
                low |= card
            if under & _CLUBS * 0b1100:  # hearts or spades
                high |= card
        elif not under:
            low |= card
    return _settled(game, _with_covers(game, seated, low, high))


def explore(
    under: Array,
    in_play: int,
    bound: int,
    counted: int,
    take_back: int,
    found: Array,
    slots: Array,
    stack: Array,
) -> int:
    """The number of positions of a lost game, or WON, or TOO_MANY for `stack` to hold.

    `slots` must be empty, and a power of two larger than that.
    """
    game = Game(bound, bound | counted | _KINGS, take_back, under)
    memory = Memory(found, slots, stack)
    count, stacked = _visit(memory, _first_position(game, in_play), (0, 0))
    while stacked:
        at = 3 * stack[stacked - 1]
        position = _with_covers(game, found[at], found[at + 1], found[at + 2])
        if _home(position) == _DECK:
            return WON
        count, stacked = _visit_successors(game, memory, position, (count, stacked - 1))
        if count > len(stack):
            return TOO_MANY
    return count
