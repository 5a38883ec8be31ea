"""Run the searches on a board. Each line is replayed, and left as the desk's message."""

from ....checker.fast_replay import REFUSED, replay_one
from ....native.primitives import Array, Record
from ..bits import modulo
from ..decide import HINTED, decide_layout
from ..exact.workspace import DEAD, WON, Workspace
from ..game.board import copy_board, hash_of, is_same_board, write_layout
from ..game.text import write_line
from ..heuristics.shorten import FOR_A_HINT, shorten_text
from .memory import beam_tables, search_tables

UNWINNABLE, WINNABLE, UNKNOWN = 0, 1, 2


def _line_wins(desk: Record, board: Record) -> bool:
    layout = desk.layout[: write_layout(board, desk.layout[:])]
    line = desk.message.letters[: desk.message.length]
    return replay_one(layout, desk.rules, line, desk.for_checker[:]) != REFUSED


def require_win(desk: Record, board: Record) -> None:
    if not _line_wins(desk, board):
        raise AssertionError("the solver's line failed its replay")


def decide_board(desk: Record, tables: Array, board: Record, spelling: int) -> int:
    """Return a board's verdict. The line is empty unless that is WINNABLE."""
    layout = desk.layout[: write_layout(board, desk.layout[:])]
    slots, nogoods = search_tables(tables)
    outcome = decide_layout(Workspace(desk.scratch, slots, nogoods), layout, desk.rules, spelling)
    desk.message.length = write_line(desk.scratch.line, desk.message.letters[:], 0)
    desk.report.nodes = desk.scratch.nodes
    if outcome == WON:
        require_win(desk, board)
        return WINNABLE
    if outcome == DEAD:
        return UNWINNABLE
    desk.report.nodes, desk.report.met_limit = desk.scratch.node_limit, True
    return UNKNOWN


def shorten_win(desk: Record, tables: Array, board: Record, purpose: int) -> None:
    layout = desk.layout[: write_layout(board, desk.layout[:])]
    line = desk.message.letters[: desk.message.length]
    slots, nogoods, rooms = beam_tables(tables)
    desk.message.length, desk.report.lower_bound = shorten_text(
        Workspace(desk.scratch, slots, nogoods), rooms[0], layout, desk.rules, purpose, line
    )
    require_win(desk, board)


def short_plan(desk: Record, tables: Array, board: Record) -> int:
    """Return a board's verdict, with a short line. A plan is kept until another takes its place."""
    plan = desk.plans[modulo(hash_of(board), len(desk.plans))]
    if _recall(desk, len(tables), board, plan):
        desk.report.met_limit |= plan.verdict == UNKNOWN
        return int(plan.verdict)
    verdict = decide_board(desk, tables, board, HINTED)
    if verdict == WINNABLE:
        shorten_win(desk, tables, board, FOR_A_HINT)
    if desk.message.length <= len(plan.letters):
        copy_board(board, plan.board)
        plan.rules = desk.rules
        plan.node_limit, plan.table_bytes = desk.scratch.node_limit, len(tables)
        plan.verdict, plan.length = verdict, desk.message.length
        for index in range(plan.length):
            plan.letters[index] = desk.message.letters[index]
    return verdict


def _recall(desk: Record, table_bytes: int, board: Record, plan: Record) -> bool:
    """Take up a kept plan if it is this board's. The caller may have written anything over it."""
    has_same_limits = plan.node_limit == desk.scratch.node_limit and plan.table_bytes == table_bytes
    if not (plan.rules == desk.rules and has_same_limits and is_same_board(board, plan.board)):
        return False
    desk.message.length = 0
    if plan.verdict != WINNABLE:
        return bool(plan.verdict == UNWINNABLE or plan.verdict == UNKNOWN)
    desk.message.length = min(max(plan.length, 0), len(plan.letters))
    for index in range(desk.message.length):
        desk.message.letters[index] = plan.letters[index]
    return _line_wins(desk, board)
