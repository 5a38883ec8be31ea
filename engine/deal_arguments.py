"""Taking a caller's deal in any of its forms."""

from typing import TypeAlias

from .arguments import as_card, wrong_type
from .cards import DECK
from .dealers import is_deal_id
from .errors import InputError
from .formats.deals import Deal, dealt
from .formats.lists import read_typed_layout
from .formats.words import count_cards
from .notation import checked_position
from .rules import COLUMNS, Position

DealLike: TypeAlias = Position | Deal | str

_ALL_CARDS = set(DECK)


def as_deal(name: str, value: object) -> Deal:
    """A dealer's id, a layout, a Position, or one of `read_deals`' results."""
    if isinstance(value, str):
        is_layout = not is_deal_id(value) and ("/" in value or count_cards(value))
        return read_typed_layout(value) if is_layout else dealt(value)
    position = value.position if isinstance(value, Deal) else value
    if not isinstance(position, Position):
        raise wrong_type(name, "a deal id, a layout or a Position", value)
    deal_id = value.id if isinstance(value, Deal) else "position"
    if _is_whole_deck(position):
        return Deal(deal_id, position)
    try:
        columns = [[as_card(card) for card in column] for column in position.columns]
    except TypeError:
        raise InputError(f"{name}: a Position holds columns of numbers from 0 to 51") from None
    return Deal(deal_id, checked_position(columns))


def _is_whole_deck(position: Position) -> bool:
    """A quick yes for what a dealer gives, so that a loop over deals pays little for the check."""
    columns = position.columns
    if type(columns) is not tuple or len(columns) != COLUMNS or set(map(type, columns)) != {tuple}:
        return False
    cards = sum(columns, ())
    return len(cards) == len(DECK) and set(map(type, cards)) == {int} and set(cards) == _ALL_CARDS
