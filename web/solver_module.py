"""Build the kernel as a WebAssembly module, which carries the plan of its own memory."""

import functools
import json
import math
from collections.abc import Iterator

from ..engine.games import TAKE_BACK_FLAG, UNBURIED_KINGS_FLAG, Game, Rules
from ..solver.bridge import VERDICT_OF_CODE
from ..solver.compiled import SOLVER
from ..solver.grading.tiers import TIER_BOUNDS, TIERS
from ..solver.kernel.calls.answer import HINT, RATE, SOLVE, SOLVE_SHORT, answer_call
from ..solver.kernel.calls.memory import DESK, REPORT, USUAL_MEMORY
from ..solver.kernel.decide import LONGEST_TEXT
from ..solver.kernel.game.text import LONGEST_LAYOUT

_LONGEST_MOVES = 1_000_000  # characters. notation.js refuses more
_WORDS_BYTES = 256
_STACK_TOP = 2**20  # the constants lie at address 0, and the stack grows down towards them
_PAGE_BYTES = 2**16
_ALIGNMENT = 16
_HEADER_BYTES = 8
_CUSTOM = 0  # the id of a section that a browser passes over
_LEB_BASE = 128  # a LEB128 number has its lowest digit first, and adds this to all but its last


def _plan() -> dict[str, object]:
    """Return what kernel.js must know: each array's address and length, and the calls' codes."""
    arrays, end = {}, _STACK_TOP
    for name, size in (
        ("words", _WORDS_BYTES),
        ("layout", LONGEST_LAYOUT),
        ("moves", _LONGEST_MOVES),
        ("answer", LONGEST_TEXT),
        ("memory", USUAL_MEMORY),
    ):
        arrays[name] = (end, size)
        end += math.ceil(size / _ALIGNMENT) * _ALIGNMENT
    assert DESK.fields and REPORT.fields
    report = arrays["memory"][0] + DESK.fields["report"][1]
    return {
        "pages": math.ceil(end / _PAGE_BYTES),
        "stackTop": _STACK_TOP,
        "arrays": arrays,
        "report": {name: report + field[1] for name, field in REPORT.fields.items()},
        "jobs": {"solve": SOLVE, "solveShort": SOLVE_SHORT, "rate": RATE, "hint": HINT},
        "games": {game: Rules(game).flags for game in Game},
        "takeBack": TAKE_BACK_FLAG,
        "unburiedKings": UNBURIED_KINGS_FLAG,
        "verdicts": VERDICT_OF_CODE,
        "tiers": list(zip(TIERS, (0, *TIER_BOUNDS), strict=True)),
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
    code = SOLVER.browser_code(answer_call)
    kept = (section for section in _sections(code) if section[0] != _CUSTOM)
    plan = _custom_section("plan", json.dumps(_plan()).encode())
    return b"".join([code[:_HEADER_BYTES], *kept, plan])
