"""Play the games of the quick simulated player by whom a deal is scored.

The player never undoes, and knows nothing of the solver's order. It plays the relaxed game. It
sends home every card that it can. Otherwise it lifts an anchor, and at each turn it minds each of
three habits with an even chance. They are to dig for the two lowest ranks, to dig for the four
lowest, and to leave exposed some card of the rank that it covers.

A processor can seldom guess whether a play or a lift comes next. So the games go on side by side:
first all that must lift, and then all that have a play. A step looks its effects up in tables,
which are filled once for the deal.
"""

from ....native.primitives import Record, count, inlined, lowest, record_type, wrapped
from ..bits import (
    ACES,
    DECK,
    MIXER,
    OTHER_MIXER,
    bit,
    bit_if,
    has,
    lower_in_suit,
    lowered,
    pop_lowest,
    raised,
    ranks_with,
    scramble,
    tally,
)
from ..cards import DECK_SIZE, RANKS, rank_of
from ..game.relaxed import holes, open_lifts
from ..game.state import State, buried

GAMES = 64  # so that a set of games is one mask

PLAYERS_ROOM = record_type(
    # Of the deal.
    over_rank=("i8", RANKS + 3),  # the player looks three ranks past the lowest that is in play
    freed=("i8", DECK_SIZE),  # the cards that this one's first move frees
    holes_of_lift=("i8", DECK_SIZE),  # what a card's lift adds to the tally of holes
    holes_of_play=("i8", 2 * DECK_SIZE),  # likewise: when the card floats, and then as an anchor
    # Of each game.
    unburied=("i8", GAMES),
    unmoved=("i8", GAMES),  # the anchors, and the buried cards that will become anchors
    wanted=("i8", GAMES),  # the next card of each suit, or a bit past its King
    holes=("i8", GAMES),
    usable=("i8", GAMES),  # all cards of the ranks that have a hole
    chance=("i8", GAMES),
)

# The bits of a random word that toss a coin for each habit. They are the best stirred.
_DIG_TOSS, _DEEP_TOSS, _PARENT_TOSS = 63, 62, 61


def _note_what_lies_over_what(start: Record, room: Record) -> None:
    """Note for each rank the blockers that lie over a card of that rank or a lower one."""
    over_rank = room.over_rank
    for rank in range(len(over_rank)):
        over_rank[rank] = 0
    blockers = start.blockers
    while blockers:
        card, blockers = pop_lowest(blockers)
        over_rank[rank_of(lowest(start.beneath[card]))] |= bit(card)
    for rank in range(1, len(over_rank)):
        over_rank[rank] |= over_rank[rank - 1]


def _note_effects(start: Record, room: Record, unmoved: int) -> None:
    """Note what each card's steps do. An anchor's play is like a lift and then a play."""
    for card in range(DECK_SIZE):
        run = start.run_under[card] * has(unmoved, card)
        freed = run | start.next_anchor[card] * has(unmoved, card)
        own_hole, parents_hole = tally(bit(card)), raised(tally(bit(card)))
        room.freed[card] = freed
        room.holes_of_lift[card] = tally(freed) - raised(tally(run)) - parents_hole
        room.holes_of_play[2 * card] = parents_hole - own_hole
        room.holes_of_play[2 * card + 1] = room.holes_of_lift[card] + parents_hole - own_hole


def _preferring(cards: int, liked: int) -> int:
    return cards & liked if cards & liked else cards


def _if_minded(habit: int, chance: int, toss: int) -> int:
    """Return the cards that suit a habit, or all cards if this toss says to forget it."""
    return habit | -has(chance, toss)


@inlined
def _card_to_lift(room: Record, game: int, lifts: int, blockers: int) -> int:
    over_rank, chance = room.over_rank, room.chance[game]
    lowest_rank = rank_of(lowest(room.wanted[game]))
    leaving_a_parent = blockers & lowered(ranks_with(room.holes[game], 2))

    # Dig for the two lowest ranks in play, then for the four lowest, then leave a parent exposed.
    lifts = _preferring(lifts, _if_minded(over_rank[lowest_rank + 1], chance, _DIG_TOSS))
    lifts = _preferring(lifts, _if_minded(over_rank[lowest_rank + 3], chance, _DEEP_TOSS))
    lifts = _preferring(lifts, _if_minded(leaving_a_parent, chance, _PARENT_TOSS))

    # Thin the rest out at random, twice. The shifts drop a word's least random bits.
    lifts = _preferring(lifts, chance >> 8)
    return lowest(_preferring(lifts, wrapped(chance * OTHER_MIXER) >> 12))


def _home(room: Record, game: int) -> int:
    """Return the cards that are home in a game."""
    cards, home = room.wanted[game], 0
    while cards:
        card, cards = pop_lowest(cards)
        home |= lower_in_suit(card)
    return home


def _lifts_with_kings(start: Record, room: Record, game: int) -> int:
    """Return a game's open lifts, where Kings may go to empty columns."""
    unmoved, unburied, home = room.unmoved[game], room.unburied[game], _home(room, game)
    state = State(0, unmoved & unburied, unburied & ~unmoved & ~home, home)
    return open_lifts(start, state, room.usable[game])


@inlined
def _move(room: Record, game: int, card: int, holes_gained: int) -> int:
    """Make a move, and begin the next turn."""
    room.unburied[game] |= room.freed[card]
    room.unmoved[game] &= ~bit(card)
    room.holes[game] += holes_gained
    return _begin_turn(room, game)


@inlined
def _begin_turn(room: Record, game: int) -> int:
    """Draw a game's next chance, and return the game's bit if it has a play."""
    room.chance[game] = wrapped(room.chance[game] * MIXER + 1)
    room.usable[game] = ranks_with(room.holes[game], 1)
    return bit_if(game, _plays(room, game))


def _plays(room: Record, game: int) -> int:
    return int(room.wanted[game] & room.unburied[game] & room.usable[game])


def _is_blocked(room: Record, game: int, blockers: int) -> bool:
    """Return whether a card that does not float lies over a lower one. If none does, it is won."""
    return bool(blockers & (room.unmoved[game] | ~room.unburied[game]))


def _play_in(room: Record, games: int) -> int:
    """Make a play in each of some games, and return those that have another."""
    with_a_play = 0
    while games:
        game, games = pop_lowest(games)
        card = lowest(_plays(room, game))
        room.wanted[game] ^= bit(card) | raised(bit(card))
        gained = room.holes_of_play[2 * card + has(room.unmoved[game], card)]
        with_a_play |= _move(room, game, card, gained)
    return with_a_play


@inlined
def _lift_in(start: Record, room: Record, games: int, with_kings: bool) -> tuple[int, int]:
    """Make a lift in each of some games. Return those that go on, and those that have a play."""
    blockers, liftable = start.blockers, start.liftable
    going_on = with_a_play = 0
    while games:
        game, games = pop_lowest(games)
        usable = room.usable[game]
        lifts = room.unmoved[game] & room.unburied[game] & liftable & usable & lowered(usable)
        if with_kings:
            lifts = _lifts_with_kings(start, room, game)
        if lifts:
            card = _card_to_lift(room, game, lifts, blockers)
            has_a_play = _move(room, game, card, room.holes_of_lift[card])
            if _is_blocked(room, game, blockers):
                going_on |= bit(game)
                with_a_play |= has_a_play
    return going_on, with_a_play


def cards_left(start: Record, room: Record, first: State, seed: int) -> int:
    """Return the cards that the player leaves in all its games together."""
    unmoved = start.liftable | start.last_cards
    _note_what_lies_over_what(start, room)
    _note_effects(start, room, unmoved)
    going_on = with_a_play = 0
    for game in range(GAMES):
        room.unburied[game], room.unmoved[game] = DECK & ~buried(first), unmoved
        room.wanted[game] = (raised(first.home) | ACES) & ~first.home
        room.holes[game] = holes(start, first)
        room.chance[game] = scramble(seed * GAMES + game + 1)
        going_on |= bit(game)
        with_a_play |= _begin_turn(room, game)
    while going_on:
        if start.movable_kings:  # asked out here, so that the usual loop is compiled without them
            lifted, can_now_play = _lift_in(start, room, going_on & ~with_a_play, True)
        else:
            lifted, can_now_play = _lift_in(start, room, going_on & ~with_a_play, False)
        going_on = with_a_play | lifted
        with_a_play = _play_in(room, with_a_play | can_now_play)
    total = 0
    for game in range(GAMES):
        total += count(DECK & ~_home(room, game)) * _is_blocked(room, game, start.blockers)
    return total
