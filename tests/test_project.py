"""Promises about the code base itself."""

import ast
import doctest
import re
import sys
from pathlib import Path

import pytest

import bakers_dozen

ROOT = Path(__file__).parents[1]
LAYERS = ["engine", "solver", "reports", "pipeline"]


def imports_of(path):
    """Absolute names, with our own packages named from the root: `engine.cards`."""
    package = path.relative_to(ROOT).parts[:-1]
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) + 1 - node.level] if node.level else ()
            modules = [node.module] if node.module else [alias.name for alias in node.names]
            yield from (".".join([*base, module]) for module in modules)


def packages_imported(layer):
    return {
        name.split(".")[0] for path in (ROOT / layer).rglob("*.py") for name in imports_of(path)
    }


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_go_one_way(layer):
    assert packages_imported(layer) & {*LAYERS, "bakers_dozen"} <= set(
        LAYERS[: LAYERS.index(layer) + 1]
    )


def test_the_engine_needs_only_the_standard_library():
    assert packages_imported("engine") - sys.stdlib_module_names == {"engine"}


def test_the_replay_shares_no_code_with_the_solver():
    assert set(imports_of(ROOT / "engine/replay.py")) - sys.stdlib_module_names == {"engine.errors"}


def test_every_public_name_loads():
    assert all(getattr(bakers_dozen, name) for name in bakers_dozen.__all__)


def test_the_readme_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    example = re.search(r"```pycon\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL)[
        1
    ]
    test = doctest.DocTestParser().get_doctest(example, {}, "README", None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert tried and not failed


def test_links_in_the_docs_lead_somewhere():
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for target in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
