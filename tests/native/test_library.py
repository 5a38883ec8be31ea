import logging
import shutil
from pathlib import Path

import numpy as np
import pytest

from bakers_dozen import CheckFailed
from bakers_dozen.native import library
from bakers_dozen.native.cache import fingerprint
from bakers_dozen.solver import kernel
from support import routines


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


@pytest.fixture
def compiles(tmp_path, monkeypatch, caplog):
    """Load a small library afresh, call it, and tell whether it had to be compiled."""
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    caplog.set_level(logging.INFO, "bakers_dozen")

    def load(source=routines.__file__):
        caplog.clear()
        small = library.Library("sum", [Path(source)], {routines.bits_in: ("i8", int)})
        assert small.call(routines.bits_in, np.array([1, 3, -1]), 10) == 77
        return "Compiling the sum" in caplog.text

    return load


def test_damaged_machine_code_is_compiled_again(tmp_path, compiles):
    assert compiles() and not compiles()
    (path,) = tmp_path.rglob("*.code")
    whole = path.read_bytes()
    for damaged in (b"", whole[:-100], whole[:200] + bytes(200) + whole[400:]):
        path.write_bytes(damaged)
        assert compiles() and not compiles()


def test_a_moved_install_keeps_its_code_and_another_processor_gets_its_own(
    tmp_path, compiles, monkeypatch
):
    assert compiles() and not compiles(shutil.copy(routines.__file__, tmp_path))
    monkeypatch.setattr(library, "processor", lambda: ("another", "kind", ""))
    assert compiles() and not compiles()


def test_code_that_allocates_does_not_compile():
    greedy = library.Library("greedy", [Path(routines.__file__)], {routines.allocates: (int,)})
    with pytest.raises(CheckFailed, match="could not be compiled"):
        greedy.load()


def test_an_array_of_another_kind_never_reaches_machine_code():
    small = library.Library("sum", [], {routines.bits_in: ("i8", int)})
    for wrong in (np.zeros(4, "i4"), np.zeros(4, "i8")[::2]):
        with pytest.raises(TypeError):
            small.call(routines.bits_in, wrong, 0)
