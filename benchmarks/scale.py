"""Time whole commands on runs of several sizes, with each process's peak memory. Linux only."""

import argparse
import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from bakers_dozen.reports.terminal import table


def measure(*arguments: object) -> tuple[str, str, str]:
    """Wall time, the parent's peak resident memory, and the greatest of its workers'."""
    command = [sys.executable, "-m", "bakers_dozen", *map(str, arguments)]
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    peaks: dict[int, int] = {}
    while process.poll() is None:
        with suppress(psutil.Error, OSError):
            parent = psutil.Process(process.pid)
            for each in (parent, *parent.children()):
                if peak := re.search(
                    r"VmHWM:\s*(\d+)", Path(f"/proc/{each.pid}/status").read_text()
                ):
                    peaks[each.pid] = int(peak[1]) // 1024
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.1)
    if process.returncode:
        raise SystemExit(f"{arguments} failed")
    seconds, own = time.perf_counter() - started, peaks.pop(process.pid)
    return f"{seconds:.1f} s", f"{own} MiB", f"{max(peaks.values())} MiB" if peaks else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", type=int, nargs="*", default=[100_000, 1_000_000])
    parser.add_argument("--seed", type=int, default=1)
    options, rows = parser.parse_args(), []
    for deals in options.sizes:
        for workers in (1, 2):
            with tempfile.TemporaryDirectory() as run:
                flags = (
                    "--deals",
                    deals,
                    "--seed",
                    options.seed,
                    "--days",
                    0,
                    "--workers",
                    workers,
                )
                rows.append(
                    (
                        f"screen --workers {workers}",
                        f"{deals:,}",
                        *measure("screen", "--out", run, *flags),
                    )
                )
                if workers == 2:
                    rows += [
                        (name, f"{deals:,}", *measure(name, run)) for name in ("verify", "report")
                    ]
                    size = sum(path.stat().st_size for path in Path(run).rglob("*"))
                    print(f"{deals:,} deals take {size / deals:.0f} bytes each", flush=True)
    print(table(("Command", "Deals", "Time", "Parent", "A worker"), rows))


if __name__ == "__main__":
    main()
