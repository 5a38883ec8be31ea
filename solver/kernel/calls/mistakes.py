"""Find the move that threw the win away, for hints, `plays` and `strategy`.

A lost game stays lost, so the answer is found by halving. Only a move that cannot be undone can
lose. A position that the solver cannot decide is passed over, and never guessed.
"""

from ....native.primitives import Array, Record
from ..decide import ROUGH
from ..game.text import NO_CARD
from .hints import first_move
from .lines import UNWINNABLE, WINNABLE, decide_board, short_plan
from .message import say, say_move, say_number

# These stand in a report for the number of the move that lost.
FROM_THE_START, NO_MOVE = 0, -1

_NO_TURN = -1


def find_losing_turn(desk: Record, tables: Array) -> int:
    """Report the number of the move that lost a lost game. Return its turn, or else _NO_TURN."""
    turns, doubtful, left = desk.game.turns, desk.doubtful_turns, desk.game.turn_count
    last_won, first_lost = _NO_TURN, left
    for turn in range(left):
        doubtful[turn] = turn
    while left:
        middle = doubtful[left // 2]
        verdict = decide_board(desk, tables, turns[middle].board, ROUGH)
        if verdict == WINNABLE:
            last_won = middle
        elif verdict == UNWINNABLE:
            first_lost = middle
        listed, left = left, 0
        for turn in doubtful[:listed]:
            if turn != middle and last_won < turn < first_lost:
                doubtful[left] = turn
                left += 1
    desk.message.length = 0
    if first_lost != last_won + 1:
        return _NO_TURN
    desk.report.move_number = FROM_THE_START if last_won == _NO_TURN else turns[last_won].number
    return last_won


def say_mistake(desk: Record, tables: Array) -> None:
    """Give the number of the move that lost, that move, and a better one, if they are known."""
    losing_turn = find_losing_turn(desk, tables)
    if losing_turn == _NO_TURN:
        return
    turn, message = desk.game.turns[losing_turn], desk.message
    short_plan(desk, tables, turn.board)
    card, onto = first_move(message)
    message.length = 0
    if card == NO_CARD:  # a hint can take more nodes than a verdict, or be stopped from outside
        return
    say_number(message, turn.number)
    say(message, b" ")
    say_move(message, turn.card, turn.onto)
    say(message, b" ")
    say_move(message, card, onto)
