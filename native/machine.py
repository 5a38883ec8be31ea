"""This machine's processor and a browser's, as LLVM sees them."""

import functools
import platform
from typing import Any

import llvmlite.binding as llvm


@functools.cache
def processor() -> tuple[str, str, str]:
    """Its triple, name and features. Machine code is only ever run where all three match."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:
        features = ""
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), features


def target_machine() -> Any:
    triple, name, features = processor()
    is_x86 = platform.machine().lower() in ("x86_64", "amd64")
    return llvm.Target.from_triple(triple).create_target_machine(
        name, features, opt=3, reloc="static" if is_x86 else "default", jit=True
    )


def browser_machine() -> Any:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple("wasm32-unknown-unknown")
    return target.create_target_machine(
        "generic", "+bulk-memory", opt=2, reloc="static", codemodel="default"
    )
