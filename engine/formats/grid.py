"""Read lines of cards as a picture of the table, to find the column that shows each card."""

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

from ..cards import Card
from ..rules import COLUMNS
from ..spelling import card_spelled
from .words import DELIMITERS, GAP_MARKS, WORD

Columns = list[list[Card]]

_CARD_WIDTH, _CARD_AND_SPACE = 2, 3
_USUAL_PITCHES = (4, 3, 5, 6)


class Grid(NamedTuple):
    """A grid holds rows of cells. A gap is None, and a row may stop short."""

    rows: list[list[Card | None]]

    @property
    def shows_a_gap(self) -> bool:
        """Return whether a gap precedes some card. Gaps that start every row may be a margin."""
        places = [[at for at, cell in enumerate(row) if cell is not None] for row in self.rows]
        margin = min((row[0] for row in places if row), default=0)
        return any(row[-1] - margin >= len(row) for row in places if row)

    @property
    def is_padded(self) -> bool:
        return len(set(map(len, self.rows))) == 1

    @property
    def is_full_width(self) -> bool:
        return self.is_padded and len(self.rows[0]) == COLUMNS

    def columns(self) -> Columns | None:
        """Return the columns, or None if a card lies under a gap or past the last column."""
        filled = (row for row in self.rows if any(cell is not None for cell in row))
        columns: Columns = [[] for _ in range(COLUMNS)]
        for depth, row in enumerate(filled):
            for place, cell in enumerate(row):
                if cell is not None:
                    if place >= COLUMNS or len(columns[place]) != depth:
                        return None
                    columns[place].append(cell)
        return columns


def grid_of(texts: Sequence[str], is_printed: bool) -> Grid:
    """Split lines into cells by delimiters, or by alignment, or else word by word."""
    for delimiter in DELIMITERS:
        if any(delimiter in text for text in texts) and (grid := _delimited(texts, delimiter)):
            return grid
    words = Grid([[card_spelled(word) for word in WORD.findall(text)] for text in texts])
    texts = [text.expandtabs() for text in texts]
    if is_printed and (printed := _aligned(texts)):
        return printed
    spaced = [
        grid
        for grid in (_aligned(texts), _gaps_as_spaces(texts))
        if grid and grid.shows_a_gap and grid.columns()
    ]
    agree = len({frozenset(map(tuple, grid.columns() or ())) - {()} for grid in spaced}) == 1
    return spaced[0] if agree and not words.is_full_width else words


def _delimited(texts: Sequence[str], delimiter: str) -> Grid | None:
    rows = []
    for text in texts:
        if delimiter == "|" and text.lstrip().startswith("|"):
            text = text.strip()[1:].removesuffix("|")
        fields = [WORD.findall(field) for field in text.split(delimiter)]
        if any(len(words) > 1 for words in fields):
            return None
        rows.append([card_spelled(words[0]) if words else None for words in fields])
    used = [place for row in rows for place, cell in enumerate(row) if cell is not None] or [0]
    margin = min(max(max(used) + 1 - COLUMNS, 0), min(used))
    return Grid([row[margin : max(margin + COLUMNS, max(used) + 1)] for row in rows])


def _aligned(texts: Sequence[str]) -> Grid | None:
    """Take words that overlap from line to line as one column, if they line up on one side."""
    words = sorted(
        (*word.span(), depth, word[0])
        for depth, text in enumerate(texts)
        for word in WORD.finditer(text)
    )
    stacks: list[list[tuple[int, int, int, str]]] = []
    reach = 0
    for word in words:
        if word[0] >= reach:
            stacks.append([])
        stacks[-1].append(word)
        reach = max(reach, word[1])
    starts = [{start for start, _, _, _ in stack} for stack in stacks]
    ends = [{end for _, end, _, _ in stack} for stack in stacks]
    if any(len(left) > 1 and len(right) > 1 for left, right in zip(starts, ends, strict=True)):
        return None
    places = _places([*map(min, starts)]) or _places([max(end) - _CARD_WIDTH for end in ends])
    rows: list[list[Card | None]] = [[None] * max(COLUMNS, len(stacks)) for _ in texts]
    for place, stack in zip(places or range(len(stacks)), stacks, strict=True):
        for _, _, depth, text in stack:
            rows[depth][place] = card_spelled(text)
    return Grid(rows)


def _places(offsets: list[int]) -> list[int] | None:
    """Return the column at each offset, counting blank ones between, if they have one pitch."""
    pitch = math.gcd(*(right - left for left, right in itertools.pairwise(offsets)))
    if pitch < _CARD_AND_SPACE:
        return None
    is_evenly_spread = offsets[-1] - offsets[0] == pitch * (len(offsets) - 1)
    pitches = [pitch]
    if pitch > max(_USUAL_PITCHES) and not is_evenly_spread:
        pitches = [each for each in _USUAL_PITCHES if pitch % each == 0] or pitches
    for each in pitches:
        places = [(offset - offsets[0]) // each for offset in offsets]
        if places[-1] < COLUMNS:
            margin = min(offsets[0] // each, COLUMNS - 1 - places[-1])
            return [margin + place for place in places]
    return None


def _gaps_as_spaces(texts: Sequence[str]) -> Grid | None:
    """Read cells one space apart, with two spaces for a gap. A `10` pushes the rest out of line."""
    rows: list[list[Card | None]] = []
    for text in texts:
        rows.append([])
        expected = 0
        for word in WORD.finditer(text):
            gaps, odd = divmod(word.start() - expected, _CARD_AND_SPACE)
            if odd or word[0] in GAP_MARKS:
                return None
            rows[-1] += [None] * gaps + [card_spelled(word[0])]
            expected = word.end() + 1
    return Grid(rows)
