import functools
import shutil
import threading
from datetime import UTC, datetime
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

import bakers_dozen
from bakers_dozen.pipeline.daily.schedule import clock
from support.playing import expect_notice, expect_title

STRICT_POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'; style-src 'self'; img-src 'self'; manifest-src 'self'"  # noqa: E501
EXPORTED_AT = "2028-02-23T12:00Z"


@pytest.fixture
def site(master_site, tmp_path):
    return shutil.copytree(master_site, tmp_path / "www/games/dozen")


class PlainHost(SimpleHTTPRequestHandler):
    def send_head(self):
        del self.headers["If-Modified-Since"]  # it dates files to the second, and tests are quicker
        return super().send_head()

    def end_headers(self):
        if self.server.policy:
            self.send_header("Content-Security-Policy", self.server.policy)
        super().end_headers()

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 100
    policy = STRICT_POLICY


@pytest.fixture
def server(site):
    handler = functools.partial(PlainHost, directory=site.parents[1])
    with Server(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def address(server):
    """A static server, with the site under a sub-path."""
    return f"http://127.0.0.1:{server.server_port}/games/dozen/"


@pytest.fixture
def visit(open_page, address):
    """Opens the game, and waits for a title. The browser's clock starts `at`, and runs."""

    def open_game(place="", title=None, at=EXPORTED_AT, prepare=lambda page: None, **options):
        def set_up(page):
            page.clock.install(time=at)
            prepare(page)

        page = open_page(address + place, prepare=set_up, **options)
        expect_title(page, title or place.partition("=")[2] or "Daily #3")
        return page

    return open_game


@pytest.fixture
def page(visit):
    page = visit("#deal=pysol:1")
    expect_notice(page, "feed", "is out")  # so that it does not arrive in the middle of a test
    return page


@pytest.fixture
def owner(master_site, site, tmp_path, monkeypatch):
    """Exports to the served site at a given time, after any change to the schedule."""
    run = shutil.copytree(master_site.with_name("run"), tmp_path / "run")

    def export(at=EXPORTED_AT, ahead=0, with_game=False, config=None, **changes):
        monkeypatch.setattr(clock, "now", lambda: datetime.fromisoformat(at).astimezone(UTC))
        if changes:
            bakers_dozen.schedule(run, workers=1, **changes)
        game = {"site": with_game or bool(config), "config": config}
        bakers_dozen.export(run, site, pool_size=2, ahead=ahead, workers=1, **game)

    return export
