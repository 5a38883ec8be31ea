import functools
import shutil
import threading
from datetime import UTC, datetime
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

import bakers_dozen
from bakers_dozen.pipeline.daily import clock

STRICT_POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'; style-src 'self'; img-src 'self'"  # noqa: E501


@pytest.fixture(scope="session")
def master_site(master_run, tmp_path_factory):
    """As exported on the third day, 2028-02-23."""
    folder = tmp_path_factory.mktemp("hosted")
    run = shutil.copytree(master_run, folder / "run")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(clock, "now", lambda: datetime(2028, 2, 23, 12, tzinfo=UTC))
        bakers_dozen.export(run, folder / "site", site=True, pool_size=2, workers=1)
    return folder / "site"


@pytest.fixture
def site(master_site, tmp_path):
    return shutil.copytree(master_site, tmp_path / "www/games/dozen")


class PlainHost(SimpleHTTPRequestHandler):
    def end_headers(self):
        self.send_header("Content-Security-Policy", STRICT_POLICY)
        super().end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def address(site):
    """A static server, with the site under a sub-path."""
    handler = functools.partial(PlainHost, directory=site.parents[1])
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/games/dozen/"
        server.shutdown()
