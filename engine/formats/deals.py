"""Name a board, and warn of what is doubtful in it."""

from typing import NamedTuple

from ..cards import DECK
from ..dealers import (
    GOOD_MEASURE_ACES,
    MISDEALT_AS,
    is_deal_id,
    is_misdealt,
    may_be_own_id,
    parse_id,
)
from ..errors import InputError
from ..games import GOOD_MEASURE, Game, Rules, games_dealt_by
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
        if dealt(deal_id).position == position:
            return Deal(deal_id, position)
        if not may_be_own_id(deal_id):
            raise InputError(f"these are not the cards of {deal_id}: give them another id")
        return Deal(deal_id, position, "these are not the cards that this id deals")
    absent = len(DECK) - sum(map(len, position.columns))
    if not absent or board.states_foundations or _is_good_measure_deal(position):
        return Deal(deal_id, position)
    are = "is" if absent == 1 else "are"
    return Deal(deal_id, position, f"{absent} of its cards {are} absent, and taken to be home")


def played_by(deal: Deal, rules: Rules) -> Deal:
    """Return a deal under some rules. Its warning says if its cards do not suit them."""
    doubt = _dealers_doubt(deal.id, rules) if is_deal_id(deal.id) else _doubt(deal.position, rules)
    warning = f"{deal.warning}; {doubt}" if deal.warning and doubt else deal.warning or doubt
    return Deal(deal.id, deal.position.under(rules), warning, deal.line)


def _dealers_doubt(deal_id: str, rules: Rules) -> str | None:
    dealer, _, _ = deal_id.partition(":")
    if dealer in rules.dealers:
        return None
    return f"it is judged as {rules}. For its dealer's game, give {games_dealt_by(dealer)}"


def _doubt(position: Position, rules: Rules) -> str | None:
    columns = position.columns
    if rules.game != Game.GOOD_MEASURE and _is_good_measure_deal(position):
        return f"it looks like a deal of {GOOD_MEASURE}: for that, give {games_dealt_by('gm')}"
    if could_be_played(columns, rules) or _could_be_good_measure(position):
        return None
    is_dealt = [len(column) for column in columns] == [CARDS_PER_COLUMN] * COLUMNS
    flaw = "its Kings are not buried" if is_dealt else "no play from a deal leads to it"
    if looks_reversed(columns):
        flaw = f"it looks reversed: {flaw}"
    return f"{flaw}, and it is taken as given, with each column's exposed card last"


def _is_good_measure_deal(position: Position) -> bool:
    lengths = [len(column) for column in position.columns if column]
    return lengths == GOOD_MEASURE_DEAL and _could_be_good_measure(position)


def _could_be_good_measure(position: Position) -> bool:
    """Return whether it fits Good Measure: our rules, two Aces home and ten columns of five."""
    columns = [column for column in position.columns if column]
    if len(columns) > len(GOOD_MEASURE_DEAL):
        return False
    aces_home = sum(height > 0 for height in position.foundations)
    return aces_home >= GOOD_MEASURE_ACES and could_be_played(columns, GOOD_MEASURE)
