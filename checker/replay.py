"""Check that a solution wins.

It reads the very text that is shipped, and shares no code with the solver: it has its own deck
and its own statement of the rules.
"""

import itertools
from collections import Counter

from ..engine.errors import CheckFailed, IllegalMove, InputError, quoted

_COLUMNS = 13
_RANKS = "A23456789TJQK"
_SUITS = "CDHS"
NAMES = tuple(rank + suit for rank in _RANKS for suit in _SUITS)
_DECK = frozenset(NAMES)
_NUMBERS = {name: number for number, name in enumerate(NAMES)}
_NEXT_RANK = dict(itertools.pairwise(_RANKS))
_PREVIOUS_IN_SUIT = {up + suit: rank + suit for rank, up in _NEXT_RANK.items() for suit in _SUITS}

# Every move that some position allows: the card, the card that it goes on, and for a play to
# the foundation, the card that must be there already.
_MOVES: dict[str, tuple[str, str | None, str | None]] = {
    f"{card}>{onto}": (card, onto, None)
    for card in _DECK
    for onto in _DECK
    if _NEXT_RANK.get(card[0]) == onto[0]
}
_MOVES |= {f"{card}>F": (card, None, _PREVIOUS_IN_SUIT.get(card)) for card in _DECK}


def replay(layout: str, solution: str) -> int:
    """Play a solution on a layout, and return its number of moves.

    Raise IllegalMove at the first illegal move, CheckFailed if cards are left at the end, and
    InputError for text that is no layout or no move.
    """
    column_of = _read_layout(layout)
    moves = solution.split()
    for number, move in enumerate(moves, 1):
        try:
            card, onto, previous = _MOVES[move]
            source = column_of[card]
            if source[-1] != card or previous in column_of:
                raise _refusal(number, move, column_of)
            if onto:
                target = column_of[onto]
                if target[-1] != onto:
                    raise _refusal(number, move, column_of)
                target.append(card)
                column_of[card] = target
            else:
                del column_of[card]
            source.pop()
        except KeyError:
            raise _refusal(number, move, column_of) from None
    if column_of:
        raise CheckFailed(
            f"the solution ends after {len(moves)} moves, with {len(column_of)} cards left"
        )
    return len(moves)


def cards_under(layout: str) -> dict[int, int | None]:
    """Return what each card in play lies on: a card, or None. Cards are their places in NAMES."""
    _read_layout(layout)  # to refuse an unsound one
    under: dict[int, int | None] = {}
    for column in layout.split("/"):
        cards = [_NUMBERS[name] for name in column.split()]
        under |= zip(cards, [None, *cards], strict=False)
    return under


def _read_layout(layout: str) -> dict[str, list[str]]:
    columns = [column.split() for column in layout.split("/")]
    column_of = {card: column for column in columns for card in column}
    if not _DECK.issuperset(column_of):
        raise InputError(
            f"the layout holds {quoted(min(set(column_of) - _DECK))}, which is no card"
        )
    if len(columns) > _COLUMNS:
        raise InputError(f"the layout has {len(columns)} columns, and the game has {_COLUMNS}")
    if sum(map(len, columns)) != len(column_of):
        counts = Counter(card for column in columns for card in column)
        raise InputError(f"the layout holds {counts.most_common(1)[0][0]} twice")
    if len(column_of) < len(_DECK):  # only a suit's lowest cards can be home
        for card, previous in _PREVIOUS_IN_SUIT.items():
            if previous in column_of and card not in column_of:
                raise InputError(f"the layout lacks {card}")
    return column_of


def _refusal(number: int, move: str, column_of: dict[str, list[str]]) -> Exception:
    card, _, onto = move.partition(">")
    if card not in _DECK or (onto != "F" and onto not in _DECK):
        return InputError(f"move {number}: {quoted(move)} is not a move such as 5S>6S or AD>F")
    return IllegalMove.in_line(number, move, _why_not(card, onto, column_of))


def _why_not(card: str, onto: str, column_of: dict[str, list[str]]) -> str:
    named = [card] if onto == "F" else [card, onto]
    for needed in named:
        if needed not in column_of:
            return f"{needed} is already on its foundation"
        column = column_of[needed]
        if column[-1] != needed:
            return f"{needed} is covered by {column[column.index(needed) + 1]}"
    if onto == "F":
        return f"{_PREVIOUS_IN_SUIT[card]} is not on its foundation yet"
    return f"{onto} is not one rank above {card}"
