import os
import shutil
import subprocess
import sys
from pathlib import Path

from bakers_dozen.solver import kernel
from bakers_dozen.solver.cache import fingerprint


def test_an_edit_anywhere_under_the_kernel_changes_its_fingerprint(tmp_path):
    copy = shutil.copytree(Path(kernel.__path__[0]), tmp_path / "kernel")
    (copy / "deep/er").mkdir(parents=True)
    (copy / "deep/er/rule.py").write_text("SAFE = 2\n")
    seen = {fingerprint([copy])}
    sources = [path for path in copy.rglob("*.*") if "__pycache__" not in path.parts]
    for path in sources:
        path.write_text(path.read_text() + " ")
        seen.add(fingerprint([copy]))
    (copy / "deep/er/rule.py").rename(copy / "deep/er/rules.py")
    assert len(seen | {fingerprint([copy])}) == len(sources) + 2


def test_the_fingerprint_is_of_the_sources_alone(tmp_path):
    copy = shutil.copytree(Path(kernel.__path__[0]), tmp_path / "moved")
    (copy / "bits.py").write_bytes((copy / "bits.py").read_bytes().replace(b"\n", b"\r\n"))
    (copy / "__pycache__").mkdir(exist_ok=True)
    (copy / "__pycache__/note.json").touch()
    assert fingerprint([copy]) == fingerprint([Path(kernel.__path__[0])])


def test_the_kernel_runs_from_a_cold_cache_and_then_a_warm_one(tmp_path):
    command = [sys.executable, "-m", "bakers_dozen", "solve", "--json", "pysol:1", "pysol:417"]
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    cold, warm = (
        subprocess.run(command, env=environment, capture_output=True, check=True) for _ in range(2)
    )
    assert cold.stdout == warm.stdout
    assert cold.stderr.startswith(b"Compiling") and warm.stderr == b""
