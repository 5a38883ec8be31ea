"""How the kernel is compiled."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
import numpy.typing as npt

from ..cache import cache_folder

# One element of a structured array. Compiled code reads its fields as attributes.
Record: TypeAlias = Any
Records: TypeAlias = npt.NDArray[Any]
Ints: TypeAlias = npt.NDArray[np.int64]

_Function = TypeVar("_Function", bound=Callable[..., Any])

# The searches allocate nothing, so they need no reference counts on the arrays that they pass.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def compiled(function: _Function) -> _Function:
    """A function that only other compiled functions call."""
    return cast(_Function, numba.njit(function, no_cpython_wrapper=True, **_OPTIONS))


def inlined(function: _Function) -> _Function:
    """The same, for a function so hot that the call itself would show."""
    options = _OPTIONS | {"no_cpython_wrapper": True, "forceinline": True}
    return cast(_Function, numba.njit(function, **options))


def entry_point(function: _Function) -> _Function:
    """A function that Python calls. It is cached with all its callees, and lets threads run."""
    return cast(_Function, _cached(numba.njit(function, nogil=True, **_OPTIONS)))


def allocating_entry_point(function: _Function) -> _Function:
    """The same, for a function that makes lists and sets of its own."""
    return cast(_Function, _cached(numba.njit(function, nogil=True, **_OPTIONS | {"_nrt": True})))


def _cached(dispatcher: Any) -> Any:
    if folder := cache_folder():
        # Numba reads the folder now, so the setting of the program around us can be put back.
        theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            dispatcher.enable_caching()
        finally:
            numba.config.CACHE_DIR = theirs
    return dispatcher
