"""What compiled code may use besides Python's own arithmetic, which there wraps at 64 bits."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

import numpy as np

from .plain import PlainArray

# One element of a structured array, whose fields compiled code reads as attributes; and an array.
Record: TypeAlias = Any
Array: TypeAlias = Any

_Function = TypeVar("_Function", bound=Callable[..., Any])


def inlined(function: _Function) -> _Function:
    """Mark a function so hot that the call itself would show."""
    function.is_inlined = True  # type: ignore[attr-defined]
    return function


def lookup_table(values: Any, kind: str = "i8") -> Array:
    """A flat, constant array."""
    return np.array(values, kind).ravel().view(PlainArray)


def wrapped(number: int) -> int:
    """The low 64 bits, signed. Code that may overflow says so by this, for plain Python's sake."""
    return (number + 2**63) % 2**64 - 2**63


# Each of these compiles to one instruction.


def count(bits: int) -> int:
    return (bits % 2**64).bit_count()


def lowest(bits: int) -> int:
    return (bits & -bits).bit_length() - 1 if bits else 64


def highest(bits: int) -> int:
    return (bits % 2**64).bit_length() - 1
