"""Answer one call: read its text, do its job, and hand over the message."""

from ....native.primitives import Array, Record, records_in
from ..decide import ENDLESS, ROUGH, SHORT, TIDY
from ..game.board import write_layout
from ..heuristics.shorten import FOR_PAR
from ..rules import are_known
from .analysis import say_analysis
from .hints import plan_hint
from .kings import is_possible
from .lines import UNWINNABLE, WINNABLE, decide_board, shorten_win
from .memory import DESK, DESK_BYTES, LEAST_MEMORY, MOST_MEMORY
from .message import say
from .mistakes import NO_MOVE, find_losing_turn, say_mistake
from .rating import say_rating
from .reading import read_board, read_moves
from .safe_moves import MOVE_LENGTH, write_safe_moves

# Each job gives the verdict on the position after the moves, and then:
SOLVE = 0  # a win
SOLVE_SHORT = 1  # the shortest win that is found, and in the report a lower bound
RATE = 2  # the difficulty and tier of a win
HINT = 3  # a short win, or the mistake that lost the game
JUDGE = 4  # a rough win, or in the report the number of the move that lost
ANALYZE = 5  # each legal move, and the verdict after it

SAFE_MOVES = 6  # this one gives the safe moves, and returns their number in place of a verdict

# A call returns a verdict, or one of these.
BAD_INPUT, NO_ROOM = -1, -2


def answer_call(
    job: int, memory: Array, rules: int, layout: Array, moves: Array, node_limit: int, answer: Array
) -> int:
    """Return a verdict or a refusal. The answer ends with a zero, as C's text does."""
    if len(answer):
        answer[0] = 0
    if len(memory) < LEAST_MEMORY:
        return NO_ROOM
    desk = records_in(memory[:DESK_BYTES], DESK)[0]
    tables = memory[DESK_BYTES : min(len(memory), MOST_MEMORY)]
    desk.message.length, desk.report.met_limit, desk.report.move_number = 0, False, NO_MOVE
    desk.scratch.node_limit = min(node_limit, ENDLESS)

    if not _read_call(desk, rules, layout, moves):
        _hand_over(desk.message, answer)
        return BAD_INPUT
    verdict = _do_job(desk, tables, job)
    if desk.message.length >= len(answer):
        return NO_ROOM
    _hand_over(desk.message, answer)
    return verdict


def _read_call(desk: Record, rules: int, layout: Array, moves: Array) -> bool:
    if not are_known(rules):
        say(desk.message, b"the rules must be a sum of known flags, with at most one game's")
        return False
    desk.rules = rules
    if desk.scratch.node_limit < 1:
        say(desk.message, b"the node limit must be 1 or more")
        return False
    return read_board(desk, layout) and is_possible(desk) and read_moves(desk, moves)


def _do_job(desk: Record, tables: Array, job: int) -> int:
    board = desk.game.last
    if job == SAFE_MOVES:
        layout = desk.layout[: write_layout(board, desk.layout[:])]
        desk.message.length = write_safe_moves(layout, desk.rules, desk.message.letters[:])
        return int(desk.message.length + 1) // MOVE_LENGTH
    if job == ANALYZE:
        return say_analysis(desk, tables)
    if job == HINT:
        verdict = plan_hint(desk, tables)
        if verdict == UNWINNABLE:
            say_mistake(desk, tables)
        return verdict
    spelling = SHORT if job == SOLVE_SHORT else TIDY
    verdict = decide_board(desk, tables, board, ROUGH if job == JUDGE else spelling)
    if job == JUDGE and verdict == UNWINNABLE:
        find_losing_turn(desk, tables)
    if job == SOLVE_SHORT and verdict == WINNABLE:
        shorten_win(desk, tables, board, FOR_PAR)
    if job == RATE and verdict == WINNABLE:
        say_rating(desk, board)
    return verdict


def _hand_over(message: Record, answer: Array) -> None:
    """Copy as much of the message as the answer has room for."""
    if len(answer):
        length = min(message.length, len(answer) - 1)
        for index in range(length):
            answer[index] = message.letters[index]
        answer[length] = 0
