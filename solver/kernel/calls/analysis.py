"""Give the verdict after every legal move, as in "AD>F winnable 5S>6H unwinnable".

Two positions that lead to each other have one verdict, so two kinds of move need no search:

1. A move that can be undone has the verdict of the position before it.
2. A card's move onto a second parent has the verdict of its move onto the first, since the card
   can go from either parent to the other.

Their wins are still replayed: one move to the position that was searched, and then its solution.
"""

from ....native.primitives import Array, Record, highest
from ..bits import CLUBS, bit, has, raised
from ..cards import DECK_SIZE, SUITS, rank_of
from ..decide import ROUGH
from ..game.board import (
    NOWHERE,
    can_be_undone,
    copy_board,
    first_empty_column,
    make_move,
    source_of,
)
from ..game.text import EMPTY_COLUMN, END_OF_COLUMN, FOUNDATION, NO_CARD, write_line
from ..rules import TAKE_BACK, fillers
from .lines import UNKNOWN, UNWINNABLE, WINNABLE, decide_board, require_win
from .message import say, say_move


def say_analysis(desk: Record, tables: Array) -> int:
    """Return the verdict on the game's last board, and leave those of its moves as the message."""
    _list_legal_moves(desk.analysis, desk.game.last, desk.rules)
    verdict = _decide_moves(desk, tables)
    message = desk.message
    message.length = 0
    for index in range(desk.analysis.move_count):
        move = desk.analysis.moves[index]
        if index:
            say(message, b" ")
        say_move(message, move.card, move.onto)
        if move.verdict == UNKNOWN:
            say(message, b" unknown")
        elif move.verdict == WINNABLE:
            say(message, b" winnable")
        else:
            say(message, b" unwinnable")
    return verdict


def _list_legal_moves(analysis: Record, board: Record, rules: int) -> None:
    """List the moves to foundations, then onto cards, then to an empty column, by column."""
    cards = analysis.movable_cards
    exposed = in_play = analysis.move_count = 0
    for place in range(board.length):
        if board.places[place] != END_OF_COLUMN:
            in_play |= bit(board.places[place])
            if board.places[place + 1] == END_OF_COLUMN:
                cards[exposed] = board.places[place]
                exposed += 1
    movable = exposed
    for suit in range(SUITS):
        foundation = CLUBS << suit & ~in_play
        if foundation and rules & TAKE_BACK:
            cards[movable] = highest(foundation)
            movable += 1

    for card in cards[:exposed]:
        if not has(raised(in_play), card):
            _add_move(analysis, card, FOUNDATION)
    for card in cards[:movable]:
        for onto in cards[:exposed]:
            if rank_of(onto) == rank_of(card) + 1:
                _add_move(analysis, card, onto)
    for card in cards[:movable]:
        if has(fillers(rules), card) and first_empty_column(board) != NOWHERE:
            _add_move(analysis, card, EMPTY_COLUMN)


def _add_move(analysis: Record, card: int, onto: int) -> None:
    move = analysis.moves[analysis.move_count]
    move.card, move.onto, move.verdict = card, onto, UNKNOWN
    analysis.move_count += 1


def _decide_moves(desk: Record, tables: Array) -> int:
    """Set each move's verdict, and return the board's. One winning move settles an unknown one."""
    board, moves = desk.game.last, desk.analysis.moves
    verdict = decide_board(desk, tables, board, ROUGH)
    if verdict == UNWINNABLE:
        for index in range(desk.analysis.move_count):
            moves[index].verdict = UNWINNABLE
        return verdict
    if verdict == WINNABLE:
        _win_by_undoing(desk, NO_CARD, NO_CARD)

    searched_card, searched_onto = NO_CARD, FOUNDATION
    for index in range(desk.analysis.move_count):
        move = moves[index]
        if can_be_undone(board, desk.rules, move.card, move.onto):
            continue
        _set_board_after(desk, move)
        if move.card == searched_card and max(move.onto, searched_onto) < DECK_SIZE:
            move.verdict = moves[index - 1].verdict
            if move.verdict == WINNABLE:
                _require_win_by(desk, move.card, searched_onto, NO_CARD, NO_CARD)
            continue
        searched_card, searched_onto = move.card, move.onto
        move.verdict = decide_board(desk, tables, desk.after_move, ROUGH)
        if move.verdict == WINNABLE and verdict == UNKNOWN:
            verdict = WINNABLE
            _win_by_undoing(desk, move.card, move.onto)
    return verdict


def _set_board_after(desk: Record, move: Record) -> None:
    copy_board(desk.game.last, desk.after_move)
    make_move(desk.after_move, move.card, move.onto)


def _win_by_undoing(desk: Record, card: int, onto: int) -> None:
    """Mark each move that can be undone as a win. The last search won after this move, if any."""
    board = desk.game.last
    for index in range(desk.analysis.move_count):
        move = desk.analysis.moves[index]
        if can_be_undone(board, desk.rules, move.card, move.onto):
            _set_board_after(desk, move)
            _require_win_by(desk, move.card, source_of(board, move.card), card, onto)
            move.verdict = WINNABLE


def _require_win_by(desk: Record, card: int, onto: int, next_card: int, next_onto: int) -> None:
    """Replay one move or two from `after_move`, and then the solution of the last search."""
    message, solution = desk.message, desk.scratch.line
    message.length = 0
    say_move(message, card, onto)
    if next_card != NO_CARD:
        say(message, b" ")
        say_move(message, next_card, next_onto)
    if solution.length:
        say(message, b" ")
        message.length = write_line(solution, message.letters[:], message.length)
    require_win(desk, desk.after_move)
