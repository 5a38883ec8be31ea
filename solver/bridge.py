"""Between the engine's positions and moves, and the kernel's bytes and codes."""

import threading
from collections.abc import Iterable

import numpy as np

from ..engine.cards import DECK
from ..engine.rules import Move, Position
from .kernel.exact.workspace import SCRATCH
from .kernel.game.line import FOUNDATION, MAX_MOVES
from .kernel.game.start import END_OF_COLUMN
from .kernel.jit import Ints

_END = bytes([END_OF_COLUMN])
_CODE_OF = {Move(card, onto): card * 64 + onto for card in DECK for onto in DECK}
_CODE_OF |= {Move(card): card * 64 + FOUNDATION for card in DECK}
_TEXT_OF = {code: str(move) for move, code in _CODE_OF.items()}


class _Buffers(threading.local):
    """The kernel releases the GIL, so each thread needs its own."""

    def __init__(self) -> None:
        self.scratch = np.zeros(1, SCRATCH)
        self.codes = np.zeros(MAX_MOVES, np.int64)


buffers = _Buffers()


def encode_position(position: Position) -> bytes:
    return _END.join(map(bytes, position.columns)) + _END


def encode_moves(moves: Iterable[Move]) -> Ints:
    return np.array([_CODE_OF[move] for move in moves], np.int64)


def decode_moves(codes: Ints) -> str:
    return " ".join([_TEXT_OF[code] for code in codes.tolist()])
