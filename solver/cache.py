"""Where the kernel's machine code is kept. This module loads neither Numba nor the kernel."""

import functools
import hashlib
import os
import platform
import sys
import tempfile
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

_KERNEL = Path(__file__).parent / "kernel"


def fingerprint(places: Iterable[Path]) -> str:
    """A hash of some source files, and of all those in or under some folders."""
    digest = hashlib.sha256()
    for place in places:
        found = [*place.rglob("*.py"), *place.rglob("*.json")] if place.is_dir() else [place]
        named = {path.relative_to(place).as_posix(): path for path in found}
        for name in sorted(name for name in named if "__pycache__" not in name):
            content = named[name].read_bytes().replace(b"\r\n", b"\n")
            digest.update(name.encode() + hashlib.sha256(content).digest())
    return digest.hexdigest()[:16]


@functools.cache
def cache_folder() -> Path | None:
    """A writable folder named for the sources, since Numba misses changes to a callee's file."""
    tools = f"{metadata.version('numba')}-{sys.implementation.cache_tag}-{platform.machine()}"
    name = f"kernel-{fingerprint([_KERNEL])}-{tools}"
    user_cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
    roots = [_KERNEL / "__pycache__", Path(user_cache) / "bakers-dozen"]
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        roots.insert(0, Path(chosen))
    for root in roots:
        try:
            (root / name).mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=root / name).close()
        except OSError:
            continue
        return root / name
    return None


def is_cached(entry_point: str) -> bool:
    """Whether an entry point, named as `module.function`, has been compiled before."""
    folder = cache_folder()
    return folder is not None and any(folder.rglob(f"{entry_point}-*.nbc"))
