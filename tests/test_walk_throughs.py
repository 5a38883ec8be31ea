"""The three walk-throughs of the manual, run as they are printed."""

import doctest
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from support.node import node_program
from support.runs import schedule_rows

DOCS = Path(__file__).parents[1] / "docs"


def follow(page, folder):
    """Run a page's commands and its Python in order, as one who has activated .venv would."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    names = {}
    for kind, text in re.findall(r"(?s)```(sh|pycon)\n(.*?)```", (DOCS / page).read_text("utf-8")):
        if kind == "sh":
            shell = ["bash", "-euc", text]
            done = subprocess.run(
                shell, cwd=folder, env=os.environ | {"PATH": path}, capture_output=True, text=True
            )
            assert done.returncode == 0 and "warning" not in done.stderr, text + done.stderr
        else:
            test = doctest.DocTestParser().get_doctest(text, names, page, None, 0)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
            assert runner.run(test, clear_globs=False).failed == 0
            names = test.globs


def test_launch_a_site(tmp_path):
    follow("launch.md", tmp_path)
    assert "Patience Club" in (tmp_path / "site/index.html").read_text("utf-8")
    days = schedule_rows(tmp_path / "backup")
    assert len(days) >= 60 and "pysol:1" in [day["id"] for day in days]
    for name in ("pool.json", f"{days[0]['date']}.json"):
        assert (tmp_path / "trial" / name).read_bytes() == (tmp_path / "site" / name).read_bytes()


def test_screen_your_own_shuffle(tmp_path):
    node_program()
    shutil.copy(DOCS / "examples/print-deals.mjs", tmp_path)
    follow("own-deals.md", tmp_path)
    tiers, levels, with_par = (
        json.loads((tmp_path / f"{name}.json").read_text())
        for name in ("tiers", "levels", "levels-with-par")
    )
    skipped = map(int, (tmp_path / "skip.txt").read_text().split())
    assert sorted(sum(tiers.values(), [*skipped])) == list(range(1, 5001))
    assert [level["id"] for level in levels] == [level["id"] for level in with_par]
    assert (levels[0]["tier"], levels[99]["tier"]) == ("easy", "expert")
    assert all(level["par"] >= 52 for level in with_par)


def test_study_the_game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    follow("study.md", tmp_path)
    assert json.loads((tmp_path / "study/stats.json").read_text())["deals"] == 10_000
