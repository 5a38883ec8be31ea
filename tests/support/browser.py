"""Fixtures that open pages in real Chromium."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="module")
def browser():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        assert not os.environ.get("NEEDS_BROWSER"), "no Chromium, and this run may not skip it"
        pytest.skip("no browser: install Chromium, or set CHROMIUM to its path")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def open_page(browser):
    """Opens an address. The test fails if the page throws, or asks anyone else for anything."""
    contexts, faults = [], []

    def open_at(address, width=1200, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": 800}, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on(
            "request", lambda sent: sent.url.startswith((address, "data:")) or faults.append(sent)
        )
        page.goto(address)
        return page

    yield open_at
    for context in contexts:
        context.close()
    assert not faults
