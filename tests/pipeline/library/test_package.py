"""The package for npm, packed and installed in an empty project."""

import json
import re
import shutil
import subprocess
from contextlib import contextmanager

import pytest

from bakers_dozen import hint, rate
from support.manual import DOCS
from support.node import node_program, npm_tool
from support.skipping import skip_for_want_of

pytestmark = pytest.mark.packaging

ASKING = """import { hint, rate } from "bakers-dozen";
const asked = Promise.all([hint("pysol:1", "AD>F"), rate("pysol:1")]);
globalThis.told = asked.then(([advice, rating]) => [advice.line, rating.tier]);
"""


def expected():
    return [hint("pysol:1", "AD>F").line, rate("pysol:1").tier]


@pytest.fixture(scope="module")
def project(master_library, tmp_path_factory):
    node_program()
    npm = shutil.which("npm") or skip_for_want_of("npm", "install it")
    folder = tmp_path_factory.mktemp("project")
    (folder / "package.json").write_text('{"type": "module"}')
    (folder / "main.js").write_text(ASKING)
    (folder / "index.html").write_text('<script type="module" src="main.js"></script>')
    quietly = ["--offline", "--silent", "--no-audit"]
    subprocess.run([npm, "pack", master_library / "js", *quietly], cwd=folder, check=True)
    (packed,) = folder.glob("*.tgz")
    subprocess.run([npm, "install", packed, *quietly], cwd=folder, check=True)
    return folder


def test_it_is_small(project):
    (packed,) = project.glob("*.tgz")
    assert packed.stat().st_size < 90_000


@pytest.mark.parametrize("before", ["", "globalThis.document = {};"], ids=["plain", "as in jsdom"])
def test_in_node(project, before):
    script = f"{before} await import('./main.js'); console.log(JSON.stringify(await told));"
    command = [node_program(), "--input-type=module", "--eval", script]
    assert json.loads(subprocess.check_output(command, cwd=project)) == expected()


@contextmanager
def served(project, *arguments):
    command = [npm_tool("vite"), *arguments, "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(command, cwd=project, stdout=subprocess.PIPE, text=True) as server:
        try:
            plain_lines = (re.sub(r"\x1b\[\d+m", "", line) for line in server.stdout)
            found = (re.search(r"http://\S+", line) for line in plain_lines)
            yield next(filter(None, found))[0]
        finally:
            server.kill()


def test_in_a_page_that_vite_has_built(project, open_page):
    built = subprocess.run([npm_tool("vite"), "build"], cwd=project, capture_output=True, text=True)
    assert (built.returncode, built.stderr) == (0, "")
    with served(project, "preview") as address, open_page(address) as page:
        assert page.evaluate("told") == expected()


def test_in_vites_own_server_with_the_setting_in_the_manual(project, open_page):
    (setting,) = re.findall(r"`(optimizeDeps: .*)`", (DOCS / "library.md").read_text("utf-8"))
    (project / "serving.js").write_text(f"export default {{ {setting} }};")
    with served(project, "dev", "--config", "serving.js") as address, open_page(address) as page:
        assert page.evaluate("told") == expected()
