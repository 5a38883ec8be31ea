"""The compiler's process: it reads a pickled request, and prints one object file."""

import gc
import os
import pickle
import sys
import threading
from typing import Any


def machine_code(routines: dict[str, Any], for_browser: bool) -> bytes:
    import llvmlite.binding as llvm

    from .machine import browser_machine, target_machine
    from .translate import Program

    translated = Program()
    for name, (function, parameters) in routines.items():
        translated.add_entry(name, function, parameters)
    machine = browser_machine() if for_browser else target_machine()
    program = llvm.parse_assembly(translated.source())
    program.triple, program.data_layout = machine.triple, str(machine.target_data)
    for value in (*program.functions, *program.global_variables):
        if not value.is_declaration and value.name not in routines:
            value.linkage = "internal"
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(program, passes)
    program.verify()
    return bytes(machine.emit_object(program))


def _leave_with_parent() -> None:
    os.read(0, 1)  # ends when the parent's end of the pipe does
    os._exit(1)


def main() -> None:
    # The program is optimised once, whole. A user's settings are meant for other programs.
    for name in [name for name in os.environ if name.startswith("NUMBA_")]:
        del os.environ[name]
    os.environ |= {"NUMBA_OPT": "0", "NUMBA_LOOP_VECTORIZE": "0", "NUMBA_SLP_VECTORIZE": "0"}
    gc.disable()
    request = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    sys.stdout.buffer.write(machine_code(*request))
    sys.stdout.flush()
    os._exit(0)


if __name__ == "__main__":
    main()
