"""Fixtures that open pages in real Chromium."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from support.node import skip_for_want_of

AXE = Path(__file__).parents[2] / ".venv/js/node_modules/axe-core/axe.min.js"
WHOLE_BROWSERS = ("chromium", "chromium-browser", "google-chrome")


def chromium_among(names):
    path = next(filter(None, map(shutil.which, [os.environ.get("CHROMIUM", ""), *names])), None)
    return path or skip_for_want_of("Chromium", "install it, or set CHROMIUM to its path")


@pytest.fixture(scope="module")
def browser():
    """The headless shell is the same engine without the window, and takes a third less time."""
    path = chromium_among(["chromium-headless-shell", *WHOLE_BROWSERS])
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@pytest.fixture
def open_page(browser):
    """Opens an address. The test fails if the page throws, or asks anyone else for anything."""
    contexts, faults = [], []

    def open_at(address, width=1200, height=800, prepare=lambda page: None, home=None, **options):
        options = {"reduced_motion": "reduce", "service_workers": "block"} | options
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, **options))
        page, home = contexts[-1].new_page(), home or address.partition("#")[0]
        page.on("pageerror", faults.append)
        page.on("request", lambda sent: sent.url.startswith((home, "data:")) or faults.append(sent))
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        prepare(page)
        page.goto(address)
        return page

    yield open_at
    for context in contexts:
        context.close()
    assert not faults


def violations(page):
    if not AXE.exists():
        skip_for_want_of("axe-core", "install npm, and `make test` fetches it")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text("utf-8"))
    found = page.evaluate("axe.run({ preload: false })")["violations"]
    return [(each["id"], [node["html"] for node in each["nodes"]]) for each in found]
