"""Whether the lines of a board are its columns or its rows. In doubt, the board is refused."""

import itertools
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from ..cards import KING, Card, rank_of
from ..errors import InputError
from ..rules import CARDS_PER_COLUMN, COLUMNS
from .grid import Columns, Grid, grid_of

GOOD_MEASURE_DEAL = [5] * 10  # the lengths of its columns
_WIDE = 7  # a first row of so many cards spans most of the table


class Mark(Enum):
    """What a board says of itself."""

    COLUMNS = auto()
    ROWS = auto()
    PRINTED_ROWS = auto()  # by a program, which puts each card exactly in its place


class CardLine(NamedTuple):
    number: int
    text: str
    cards: list[Card]
    is_blank: bool


def could_be_played(columns: Sequence[Sequence[Card]], dealt: int = CARDS_PER_COLUMN) -> bool:
    """Whether each column is what is left of a dealt one, under cards that were put on it."""
    return len(columns) <= COLUMNS and all(
        _may_lie(card, under, depth, dealt)
        for column in columns
        for depth, (under, card) in enumerate(itertools.pairwise(column), 1)
    )


def looks_reversed(columns: Sequence[Sequence[Card]]) -> bool:
    """Whether the columns make sense only when each is read from its other end."""
    lengths = [len(column) for column in columns if column]
    dealt = max(GOOD_MEASURE_DEAL) if lengths == GOOD_MEASURE_DEAL else CARDS_PER_COLUMN
    turned = [column[::-1] for column in columns]
    return not could_be_played(columns, dealt) and could_be_played(turned, dealt)


def _may_lie(card: Card, under: Card, depth: int, dealt: int = CARDS_PER_COLUMN) -> bool:
    as_dealt = depth < dealt and (rank_of(card) != KING or rank_of(under) == KING)
    return as_dealt or _is_parent(under, card)


def _is_parent(under: Card, card: Card) -> bool:
    return rank_of(under) == rank_of(card) + 1


def column_lines(lines: Sequence[CardLine]) -> Sequence[CardLine]:
    """A blank line is an empty column only where that makes exactly 13."""
    return lines if len(lines) == COLUMNS else [line for line in lines if not line.is_blank]


def columns_across(lines: Sequence[CardLine], mark: Mark | None) -> Columns | None:
    """The columns, if the lines are rows. None if they are themselves the columns."""
    written = [line for line in lines if not line.is_blank]
    rows = [line for line in written if line.cards]
    if mark == Mark.COLUMNS or not rows:
        return None
    grid = grid_of([line.text for line in written], mark == Mark.PRINTED_ROWS)
    as_columns = [line.cards for line in column_lines(lines)]
    columns_stand = mark is None and could_be_played(as_columns)
    if mark == Mark.PRINTED_ROWS or grid.shows_a_gap or grid.is_full_width:
        return _as_shown(grid, rows, columns_stand, len(as_columns))

    readings = _row_readings(grid, rows)
    if mark is None:
        if _are_surely_columns(lines, rows, readings, columns_stand):
            return None
        if columns_stand or not readings or max(map(len, as_columns)) < _WIDE:
            raise _either_way(rows)
    elif not readings and grid.is_padded:
        return _as_shown(grid, rows, False, len(as_columns))
    if len(readings) == 1:
        return readings[0]
    short = next((row for row in rows if len(row.cards) != len(rows[0].cards)), rows[-1])
    raise InputError(
        f"line {short.number}: a row of {len(short.cards)} cards, and nothing shows which "
        "columns they are in: write -- for each gap, up to the end of the row"
    )


def _are_surely_columns(
    lines: Sequence[CardLine], rows: list[CardLine], readings: list[Columns], columns_stand: bool
) -> bool:
    """For lines with no mark and no gap. `readings` are the ways in which they could be rows."""
    columns = [line.cards for line in column_lines(lines)]
    if len(columns) == COLUMNS and (columns_stand or not readings):
        return True

    width = max(map(len, columns))
    is_one_card = len(rows) == 1 and width == 1
    between = (line for line in lines if rows[0].number < line.number < rows[-1].number)
    is_broken_up = any(not line.cards for line in between)  # no row is empty, and a column may be
    if width < _WIDE and (is_broken_up or is_one_card):
        return True

    wide_lines = sum(len(column) >= _WIDE for column in columns)
    if not readings and (columns_stand or wide_lines < 2):
        return True
    return not columns_stand and _has_runs_only_along(columns, readings)


def refuse_rows_as_columns(columns: Columns) -> None:
    """For the forms that can only hold columns, and may still have been filled in by rows."""
    is_suspect = len(columns) < COLUMNS and columns and len(columns[0]) >= _WIDE
    if is_suspect and not could_be_played(columns) and next(_stackings(columns), None):
        raise InputError(f"these look like rows: write the columns, all {COLUMNS} of them")


def _as_shown(grid: Grid, rows: list[CardLine], columns_stand: bool, count: int) -> Columns | None:
    """A picture with gaps, or of the table's full width, is rows, unless play says otherwise."""
    shown = grid.columns()
    rows_stand = shown is not None and could_be_played(shown)
    if columns_stand and count == COLUMNS and not rows_stand:
        return None
    if columns_stand and (not rows_stand or (count == COLUMNS and not grid.shows_a_gap)):
        raise _either_way(rows)
    if shown is None:
        raise InputError(
            f"{_span(rows)}: as rows, these have a card under a gap or past column {COLUMNS}. "
            "If they are columns, put a line 'Columns:' above them"
        )
    return shown


def _row_readings(grid: Grid, rows: list[CardLine]) -> list[Columns]:
    """Up to two ways in which play could have led to these rows."""
    if grid.is_padded:
        return [shown] if (shown := grid.columns()) and could_be_played(shown) else []
    return list(itertools.islice(_stackings([row.cards for row in rows]), 2))


def _stackings(rows: Sequence[list[Card]]) -> Iterator[Columns]:
    """With no gaps shown, each row's cards may lie on any of those above, in order."""
    if not rows or len(rows[0]) > COLUMNS:
        return
    choices = [
        list(itertools.islice(_seatings(above, row, depth), 2))
        for depth, (above, row) in enumerate(itertools.pairwise(rows), 1)
    ]
    for chosen in itertools.product(*choices):
        open_columns = columns = [[card] for card in rows[0]]
        for row, seats in zip(rows[1:], chosen, strict=True):
            open_columns = [open_columns[seat] for seat in seats]
            for column, card in zip(open_columns, row, strict=True):
                column.append(card)
        yield columns


def _seatings(above: list[Card], row: list[Card], depth: int) -> Iterator[tuple[int, ...]]:
    for seats in itertools.combinations(range(min(len(above), COLUMNS)), len(row)):
        if all(_may_lie(card, above[seat], depth) for card, seat in zip(row, seats, strict=True)):
            yield seats


def _has_runs_only_along(lines: Columns, readings: list[Columns]) -> bool:
    """Most cards follow a parent in their line, and none lies on one: a composed position."""

    def on_parent(columns: Columns) -> list[bool]:
        return [_is_parent(*pair) for column in columns for pair in itertools.pairwise(column)]

    along = on_parent(lines)
    is_built = len(along) >= 2 * CARDS_PER_COLUMN and 2 * sum(along) > len(along)
    return is_built and not any(any(on_parent(reading)) for reading in readings)


def _span(rows: list[CardLine]) -> str:
    first, last = rows[0].number, rows[-1].number
    return f"line {first}" if first == last else f"lines {first}-{last}"


def _either_way(rows: list[CardLine]) -> InputError:
    return InputError(
        f"{_span(rows)}: each line could be a column or a row: "
        "put a line 'Columns:' or 'Rows:' above the cards"
    )
