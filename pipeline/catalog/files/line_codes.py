"""A shard stores a solution as one byte a move. This module is written to be compiled.

The byte is `card * 5 + target`: the target is the parent's suit, or 4 for the foundation. A King
can only go home, so the Kings' moves follow as 240 to 243.
"""

from ....engine.cards import NAMES
from ....native.primitives import Array, lookup_table

MOVE_CHARACTERS = 6

_MOVES = [
    f"{NAMES[card]}>{'F' if target == 4 else NAMES[(card | 3) + 1 + target]}"
    for card in range(52)
    for target in range(0 if card < 48 else 4, 5)
]
_MOVES += ["?"] * (256 - len(_MOVES))
_TEXT = lookup_table([*"".join(move.ljust(MOVE_CHARACTERS) for move in _MOVES).encode()], "u1")
_LENGTH = lookup_table([len(move) for move in _MOVES])

# A move is told by three of its letters: the card's two, and its last.
_WORTH = lookup_table([4 * 5 * max(b"A23456789TJQK".find(byte), 0) for byte in range(256)])
_SUIT = lookup_table([max(b"CDHSF".find(byte), 0) for byte in range(256)])
_FIRST_KING = 48 * 5
_HOME = ord("F")


def pack_lines(text: Array, offsets: Array, codes: Array, code_offsets: Array) -> int:
    """Pack lines that have been replayed and are in the standard spelling. Return their size."""
    end = code_offsets[0] = 0
    for row in range(len(offsets) - 1):
        place = offsets[row]
        while place < offsets[row + 1]:
            rank, suit = _WORTH[text[place]], _SUIT[text[place + 1]]
            place += 5 if text[place + 3] == _HOME else 6
            is_king = rank == _FIRST_KING
            codes[end] = rank + suit if is_king else rank + 5 * suit + _SUIT[text[place - 2]]
            end += 1
        code_offsets[row + 1] = end
    return end


def unpack_lines(codes: Array, offsets: Array, text: Array, text_offsets: Array) -> int:
    """Spell lines out, and return their size. `text` needs MOVE_CHARACTERS for each code."""
    end = text_offsets[0] = 0
    for row in range(len(offsets) - 1):
        for place in range(offsets[row], offsets[row + 1]):
            for letter in range(MOVE_CHARACTERS):
                text[end + letter] = _TEXT[codes[place] * MOVE_CHARACTERS + letter]
            end += _LENGTH[codes[place]] + (place + 1 < offsets[row + 1])
        text_offsets[row + 1] = end
    return end
