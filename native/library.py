"""A set of routines that are compiled together, at first use, and then called from any thread."""

import ctypes
import hashlib
import logging
import os
import pickle
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Any, TypeVar

import llvmlite.binding as llvm
import numpy as np

from ..engine.errors import CheckFailed
from . import build, cache
from .machine import processor, target_machine
from .primitives import RAISED

log = logging.getLogger(__name__)

Routine = Callable[..., int]
_Output = TypeVar("_Output")
_ENTRY = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p)
_LLVM = threading.Lock()


class Library:
    """`routines` gives each one's parameters: `int`, or the dtype of an array.

    `sources` must hold every file that their code and their dtypes come from.
    """

    def __init__(
        self, name: str, sources: Sequence[Path], routines: dict[Routine, Sequence[Any]]
    ) -> None:
        self.name, self._sources = name, sources
        self._parameters = {
            routine: [each if each is int else np.dtype(each) for each in parameters]
            for routine, parameters in routines.items()
        }
        self._entries: dict[Routine, Any] = {}
        self._lock = threading.Lock()

    def part(self, *routines: Routine) -> dict[Routine, Sequence[Any]]:
        """Some routines with their parameters, to make another library of."""
        return {routine: self._parameters[routine] for routine in routines}

    def call(self, routine: Routine, *arguments: Any) -> int:
        """Other threads run meanwhile. Ctrl-C does not, so a long call belongs `in_background`."""
        words: list[int] = []
        for kind, argument in zip(self._parameters[routine], arguments, strict=True):
            if kind is int:
                words.append(argument)
            elif argument.dtype == kind and argument.flags.c_contiguous:
                words += (argument.ctypes.data, argument.size)
            else:
                raise TypeError(f"{routine.__name__} takes an array of {kind}, in one piece")
        self.load()
        answer: int = self._entries[routine]((ctypes.c_int64 * len(words))(*words))
        if answer == RAISED:
            raise CheckFailed(f"{routine.__name__} failed in compiled code, which is a bug")
        return answer

    @property
    def is_loaded(self) -> bool:
        return bool(self._entries)

    def load(self) -> None:
        if self.is_loaded:
            return
        with self._lock:
            if not self._entries:
                self._link(self.machine_code())

    def machine_code(self, for_browser: bool = False) -> bytes:
        """An object file. WebAssembly's is a module as it stands, which imports its memory."""
        sources = cache.fingerprint([Path(__file__).parent, *self._sources])
        shapes = {routine.__name__: kinds for routine, kinds in self._parameters.items()}
        with _LLVM:
            target = "browser" if for_browser else processor()
        key = hashlib.sha256(repr((sources, shapes, target)).encode()).hexdigest()
        name = f"{self.name.replace(' ', '-')}-{key[:16]}.code"
        if code := cache.recall(name):
            return code
        with cache.one_at_a_time(name):
            if not (code := cache.recall(name)):
                log.info("Compiling the %s. This happens once, and takes some seconds.", self.name)
                cache.keep(name, code := self._compile(for_browser))
        return code

    def _compile(self, for_browser: bool) -> bytes:
        """In a child, which keeps Numba's memory and settings out of this process."""
        request = {f"entry_{each.__name__}": (each, p) for each, p in self._parameters.items()}
        with (
            tempfile.TemporaryFile() as errors,
            subprocess.Popen(
                [sys.executable, "-P", "-m", build.__name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            ) as child,
        ):
            assert child.stdin and child.stdout
            child.stdin.write(pickle.dumps((request, for_browser)))
            child.stdin.flush()
            code = child.stdout.read()
            if child.wait():
                errors.seek(0)
                said = errors.read().decode(errors="replace").strip()
                log.debug("%s", said)
                causes = [line for line in said.splitlines() if "Error" in line]
                cause = causes[-1] if causes else f"status {child.returncode}"
                raise CheckFailed(f"the {self.name} could not be compiled: {cause}")
        return code

    def _link(self, code: bytes) -> None:
        with _LLVM:
            self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
            self._engine.add_object_file(llvm.ObjectFileRef.from_data(code))
            self._engine.finalize_object()
            self._entries = {
                routine: _ENTRY(self._engine.get_function_address(f"entry_{routine.__name__}"))
                for routine in self._parameters
            }


def in_background(work: Callable[[], _Output]) -> "Future[_Output]":
    """On a thread that never holds the program up at its exit."""
    outcome: Future[_Output] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return outcome


def load_together(*libraries: Library) -> None:
    """Compile side by side those that need it, before any worker would."""
    for loading in [in_background(library.load) for library in libraries if not library.is_loaded]:
        loading.result()
