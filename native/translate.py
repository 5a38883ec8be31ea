"""From Python functions to LLVM's code, by Numba. All that reaches into Numba is in this file.

It replaces functions inside their modules, so it belongs in a process of its own.
"""

import functools
import inspect
from collections.abc import Callable, Sequence
from typing import Any

import numba
from numba import types
from numba.core import cgutils, compiler
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.cpython import slicing
from numba.extending import intrinsic

from . import primitives

_WORDS = types.CPointer(types.int64)


def _count(_context: Any, _bits: Any) -> Any:
    def emit(_target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.int64), emit


def _lowest(_context: Any, _bits: Any) -> Any:
    def emit(target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], target.get_constant(types.boolean, False))

    return types.int64(types.int64), emit


def _highest(_context: Any, _bits: Any) -> Any:
    def emit(target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        zeros = builder.ctlz(arguments[0], target.get_constant(types.boolean, False))
        return builder.sub(target.get_constant(types.int64, 63), zeros)

    return types.int64(types.int64), emit


_PRIMITIVES = {
    primitives.count: intrinsic(_count),
    primitives.lowest: intrinsic(_lowest),
    primitives.highest: intrinsic(_highest),
}

# Numba's own convention: a status, with the result and any exception left at two addresses.
_ENTRY = """
define i64 @{name}(ptr %words) "wasm-export-name"="{name}" {{
  %result = alloca i64
  %exception = alloca ptr
  %status = call i32 @{symbol}(ptr %result, ptr %exception, ptr %words)
  %failed = icmp ne i32 %status, 0
  %value = load i64, ptr %result
  %answer = select i1 %failed, i64 {failure}, i64 %value
  ret i64 %answer
}}
"""


class Program:
    """Functions translated into one module, and to no machine code.

    `numba.njit` would link, optimise and emit each function with all its callees, over and over.
    """

    def __init__(self) -> None:
        self._typing, self._target = cpu_target.typing_context, cpu_target.target_context
        self._library = self._target.codegen().create_library("program")
        self._callables: dict[Any, Any] = dict(_PRIMITIVES)
        self._entries: list[str] = []
        # Our code never counts from an array's end, and the test for that is not free.
        slicing.fix_index = lambda _builder, index, _size: index

    def add_entry(self, name: str, function: Callable[..., int], parameters: Sequence[Any]) -> None:
        """Define `int64 name(int64 *words)`, with a word for each int and two for each array."""
        body, unpack = self._callable(function), _unpacker(parameters)
        entry = self._translate(lambda words: body(*unpack(words)), (_WORDS,), types.int64)
        symbol = entry.fndesc.mangled_name
        self._entries.append(_ENTRY.format(name=name, symbol=symbol, failure=primitives.RAISED))

    def source(self) -> str:
        with global_compiler_lock:
            self._library.finalize()
        return str(self._library.get_llvm_str() + "".join(self._entries))

    def _translate(self, function: Any, kinds: tuple[Any, ...], result: Any = None) -> Any:
        flags = compiler.Flags()
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
        flags.nrt, flags.error_model = False, "numpy"
        flags.forceinline = hasattr(function, "is_inlined")
        return compiler.compile_extra(
            self._typing, self._target, function, kinds, result, flags, {}, self._library
        )

    def _callable(self, function: Callable[..., Any]) -> Any:
        """What stands for a function in compiled code. Those that it calls get theirs too."""
        if function in self._callables:
            return self._callables[function]
        translated = functools.cache(lambda kinds: self._translate(function, kinds))

        def call(_context: Any, *given: Any) -> Any:
            kinds = tuple(map(types.unliteral, given))
            callee = translated(kinds)

            def emit(target: Any, builder: Any, _signature: Any, packed: Any) -> Any:
                arguments = cgutils.unpack_tuple(builder, packed[0])
                return target.call_internal(builder, callee.fndesc, callee.signature, arguments)

            return callee.signature.return_type(types.StarArgTuple.from_types(kinds)), emit

        self._callables[function] = intrinsic(call)
        for name in function.__code__.co_names:
            if inspect.isfunction(other := function.__globals__.get(name)):
                function.__globals__[name] = self._callable(other)
        return self._callables[function]


def _unpacker(parameters: Sequence[Any]) -> Any:
    kinds = [
        types.int64 if each is int else types.Array(numba.from_dtype(each), 1, "C")
        for each in parameters
    ]

    def emit(target: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        places = (target.get_constant(types.int64, index) for index in range(2 * len(kinds)))
        words = (builder.load(builder.gep(arguments[0], [place])) for place in places)
        values = [
            next(words) if kind == types.int64 else _array(target, builder, kind, words)
            for kind in kinds
        ]
        return target.make_tuple(builder, signature.return_type, values)

    return intrinsic(lambda _context, _words: (types.BaseTuple.from_types(kinds)(_WORDS), emit))


def _array(target: Any, builder: Any, kind: Any, words: Any) -> Any:
    array = target.make_array(kind)(target, builder)
    size = target.get_constant(types.intp, target.get_abi_sizeof(target.get_data_type(kind.dtype)))
    data, length = builder.inttoptr(next(words), array.data.type), next(words)
    target.populate_array(
        array, data=data, shape=[length], strides=[size], itemsize=size, meminfo=None
    )
    return array._getvalue()
