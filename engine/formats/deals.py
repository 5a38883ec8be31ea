"""Name a board, and warn of what is doubtful in it."""

from collections.abc import Iterator
from typing import NamedTuple

from ..cards import DECK
from ..dealers import MISDEALT_AS, is_deal_id, is_misdealt, parse_id
from ..errors import InputError
from ..ids import checked_id
from ..rules import CARDS_PER_COLUMN, COLUMNS, Position
from .boards import Board
from .orientation import GOOD_MEASURE_DEAL, could_be_played, looks_reversed


class Deal(NamedTuple):
    """A deal is a named position, with what a user should be told about how it was read."""

    id: str
    position: Position
    warning: str | None = None
    line: int = 1


def dealt(text: str) -> Deal:
    """Return a dealer's deal, under the one spelling of its id."""
    deal_id = parse_id(text)
    return Deal(str(deal_id), deal_id.deal())


def named(deal_id: str, board: Board) -> Deal:
    deal_id, position = checked_id(deal_id), board.position
    if is_misdealt(deal_id, position.layout):
        return Deal(MISDEALT_AS, position, f"an earlier release called these cards {deal_id}")
    if is_deal_id(deal_id):
        if dealt(deal_id).position != position:
            raise InputError(f"these are not the cards of {deal_id}: give them another id")
        return Deal(deal_id, position)
    return Deal(deal_id, position, "; ".join(_doubts(board)) or None)


def _doubts(board: Board) -> Iterator[str]:
    columns = board.position.columns
    lengths = [len(column) for column in columns if column]
    may_be_good_measure = _could_be_good_measure(board.position)
    is_good_measure_deal = may_be_good_measure and lengths == GOOD_MEASURE_DEAL
    absent = len(DECK) - sum(lengths)
    if absent and not board.states_foundations and not is_good_measure_deal:
        yield f"{absent} of its cards {'is' if absent == 1 else 'are'} absent, and taken to be home"
    if could_be_played(columns) or may_be_good_measure:
        return
    is_dealt = lengths == [CARDS_PER_COLUMN] * COLUMNS
    flaw = "its Kings are not buried" if is_dealt else "no play from a deal leads to it"
    if looks_reversed(columns):
        flaw = f"it looks reversed: {flaw}"
    yield f"{flaw}, and it is taken as given, with each column's exposed card last"


def _could_be_good_measure(position: Position) -> bool:
    """Return whether it fits Good Measure: our rules, two Aces home and ten columns of five."""
    columns = [column for column in position.columns if column]
    if len(columns) > len(GOOD_MEASURE_DEAL):
        return False
    aces_home = sum(height > 0 for height in position.foundations)
    return aces_home >= 2 and could_be_played(columns, dealt=max(GOOD_MEASURE_DEAL))
