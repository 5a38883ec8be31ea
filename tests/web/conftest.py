import functools
import shutil
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

STRICT_POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'; style-src 'self'; img-src 'self'"  # noqa: E501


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
