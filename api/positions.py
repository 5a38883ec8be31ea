"""The commands on one position: solving it, shortening its line, and hinting."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from .engine.errors import IllegalMove, InputError
from .engine.formats.deal_files import Deal, read_deals, read_typed_id, read_typed_layout
from .engine.notation import checked_position, parse_moves
from .engine.rules import Position
from .solver.verdict import DEFAULT_NODE_LIMIT, Result, check_node_limit
from .solver.warm_up import warm_up

if TYPE_CHECKING:
    from .solver.grading.short_lines import ShortLine
    from .solver.hints import Hint

_LONGEST_FILE_NAME = 255


def read_target(target: str) -> Iterator[Deal]:
    """The deals that a word of the command line names: an id, a layout, a file, or `-`."""
    is_file = max(map(len, target.split("/"))) <= _LONGEST_FILE_NAME and Path(target).exists()
    if not is_file and (_is_layout(target) or (":" in target[2:] and "/" not in target)):
        yield _typed(target)
    else:
        yield from read_deals(target)


def _is_layout(text: str) -> bool:
    return text.count("/") >= 12 or (text.count("/") > 2 and text.count(" ") > text.count("/"))


def _typed(text: str) -> Deal:
    if "/" in text:
        return read_typed_layout(text)
    return read_typed_id(text)


def _position(given: Position | str) -> Position:
    if isinstance(given, str):
        return _typed(given).position
    if not all(card in range(52) for column in given.columns for card in column):
        raise InputError("a card is a number from 0 to 51")
    return checked_position(given.columns)


def solve(position: Position | str, node_limit: int = DEFAULT_NODE_LIMIT) -> Result:
    """Decide a position, a deal id or a layout."""
    from .solver.solve import decide

    check_node_limit(node_limit)
    checked = _position(position)
    warm_up()
    return decide(checked, node_limit)


def shorten(position: Position | str, solution: str) -> "ShortLine":
    """Improve a solution from `solve` to one that a person can follow."""
    from .checker.replay import replay
    from .solver.grading import short_lines

    checked = _position(position)
    replay(checked.layout, solution)
    warm_up("grader")
    return short_lines.shorten(checked, solution)


def hint(position: Position | str, moves: str = "", node_limit: int = DEFAULT_NODE_LIMIT) -> "Hint":
    """A move that keeps the win after these moves, or the first of them that threw it away."""
    from .solver.hints import advise

    check_node_limit(node_limit)
    checked, played = _position(position), parse_moves(moves)
    warm_up()
    try:
        return advise(checked, played, node_limit)
    except IllegalMove as error:
        raise InputError(str(error)) from None
