"""Between the engine's positions and moves, and the kernel's bytes and codes."""

import numpy as np

from ..engine.cards import DECK
from ..engine.moves import Move
from ..engine.rules import Position
from ..native.primitives import Array


def encode_layout(position: Position) -> Array:
    return np.frombuffer(position.layout.encode(), "u1")


def as_batch(position: Position) -> tuple[Array, Array]:
    """Its layout and offsets, as a batch of one."""
    layout = encode_layout(position)
    return layout, np.array([0, len(layout)], "i4")


def decode_moves(codes: Array) -> str:
    pairs = (divmod(code, 64) for code in codes.tolist())
    return " ".join(str(Move(card, onto if onto in DECK else None)) for card, onto in pairs)
