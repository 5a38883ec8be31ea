"""What compiled code may use besides Python's own arithmetic, which there wraps at 64 bits."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

# One element of a structured array, whose fields compiled code reads as attributes; and an array.
Record: TypeAlias = Any
Array: TypeAlias = Any

RAISED = -(2**63)  # what an entry returns if its code has raised

_Function = TypeVar("_Function", bound=Callable[..., Any])


def inlined(function: _Function) -> _Function:
    """Mark a function so hot that the call itself would show."""
    function.is_inlined = True  # type: ignore[attr-defined]
    return function


# Each of these compiles to one instruction.


def count(bits: int) -> int:
    return bits.bit_count()


def lowest(bits: int) -> int:
    return (bits & -bits).bit_length() - 1 if bits else 64


def highest(bits: int) -> int:
    return bits.bit_length() - 1
