"""Build the kernel as a WebAssembly module, which carries the plan of its own memory."""

import functools
import json
import math
from collections.abc import Iterator

from ..solver.compiled import SOLVER
from ..solver.kernel.exact.decide import DECISION, LONGEST_TEXT, decide_batch
from ..solver.kernel.exact.memo import NOGOOD, SLOT
from ..solver.kernel.exact.restarts import GROWTH, table_start
from ..solver.kernel.exact.workspace import DEAD, SCRATCH, WON
from ..solver.kernel.heuristics.beam import BEAM_ROOM
from ..solver.kernel.heuristics.shorten import TABLE_SIZE, shorten_line

# Each of two searches has so many. When the real game's are full, the verdict is "unknown".
_SLOTS = 2**19
_NOGOODS = 400_000

_STACK_TOP = 2**20  # the constants lie at address 0, and the stack grows down towards them
_PAGE_BYTES = 2**16
_ALIGNMENT = 16
_HEADER_BYTES = 8
_CUSTOM = 0  # the id of a section that a browser passes over
_LEB_BASE = 128  # a LEB128 number has its lowest digit first, and adds this to all but its last


def _memory_plan() -> dict[str, object]:
    """Lay out the module's memory, and return each array's address and length for kernel.js."""
    arrays, end = {}, _STACK_TOP
    for name, size, length in (
        ("words", 8, 32),
        ("layout", 1, 256),
        ("offsets", 4, 2),
        ("decision", DECISION.itemsize, 1),
        ("bound", 8, 1),
        ("text", 1, LONGEST_TEXT),
        ("scratch", SCRATCH.itemsize, 1),
        ("slots", SLOT.itemsize, 2 * table_start(_SLOTS * GROWTH)),
        ("nogoods", NOGOOD.itemsize, 2 * _NOGOODS),
    ):
        arrays[name] = (end, length)
        end += math.ceil(size * length / _ALIGNMENT) * _ALIGNMENT

    # The beam runs between searches, so it borrows their tables.
    room = arrays["nogoods"][0] + NOGOOD.itemsize * TABLE_SIZE
    assert room + BEAM_ROOM.itemsize <= end
    arrays |= {f"beam_{name}": (arrays[name][0], TABLE_SIZE) for name in ("slots", "nogoods")}
    assert SCRATCH.fields and DECISION.fields
    fields = {name: arrays["decision"][0] + field[1] for name, field in DECISION.fields.items()}
    fields["node_limit"] = arrays["scratch"][0] + SCRATCH.fields["node_limit"][1]
    return {
        "pages": math.ceil(end / _PAGE_BYTES),
        "stackTop": _STACK_TOP,
        "arrays": arrays | {"room": (room, 1)},
        "fields": fields,
        "verdicts": {WON: "winnable", DEAD: "unwinnable"},
    }


def _leb128(number: int) -> bytes:
    rest, digit = divmod(number, _LEB_BASE)
    return bytes([digit + _LEB_BASE]) + _leb128(rest) if rest else bytes([digit])


def _custom_section(name: str, content: bytes) -> bytes:
    body = _leb128(len(name)) + name.encode() + content
    return bytes([_CUSTOM]) + _leb128(len(body)) + body


def _sections(module: bytes) -> Iterator[bytes]:
    """Yield each section whole: a byte for its id, its size in LEB128, and its content."""
    start = _HEADER_BYTES
    while start < len(module):
        content = start + 2
        while module[content - 1] >= _LEB_BASE:
            content += 1
        digits = [byte % _LEB_BASE for byte in module[start + 1 : content]]
        end = content + sum(digit * _LEB_BASE**place for place, digit in enumerate(digits))
        yield module[start:end]
        start = end


@functools.cache
def solver_module() -> bytes:
    """Return the module without its linker's notes. It is compiled at first use, and cached."""
    code = SOLVER.browser_code(decide_batch, shorten_line)
    kept = (section for section in _sections(code) if section[0] != _CUSTOM)
    plan = _custom_section("plan", json.dumps(_memory_plan()).encode())
    return b"".join([code[:_HEADER_BYTES], *kept, plan])
