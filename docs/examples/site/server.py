"""Serve an exported site, and add each win that its page posts to a log. It needs only Python.

    python3 server.py SITE LOG

It checks only that a win is a small JSON object. `bakers-dozen plays` replays the moves.
"""

import argparse
import contextlib
import functools
import json
import os
import threading
import time
from collections import Counter
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

MOST_BYTES_A_WIN = 16_000
MOST_BYTES_IN_THE_LOG = 1_000_000_000
MOST_POSTS_A_MINUTE = 30  # from one address


class Server(ThreadingHTTPServer):
    request_queue_size = 100

    def __init__(self, address: tuple[str, int], site: Path, log: Path) -> None:
        super().__init__(address, functools.partial(Handler, directory=site))
        self.log, self.lock = log, threading.Lock()
        self.minute_began, self.posts = 0.0, Counter[str]()

    def is_over_the_rate(self, sender: str) -> bool:
        with self.lock:
            if time.monotonic() - self.minute_began >= 60:
                self.minute_began, self.posts = time.monotonic(), Counter()
            self.posts[sender] += 1
            return self.posts[sender] > MOST_POSTS_A_MINUTE

    def store(self, line: bytes) -> None:
        """Put a line on the disk, or raise OSError. The page then keeps its win."""
        with self.lock, self.log.open("a+b") as log:
            if log.tell() + len(line) > MOST_BYTES_IN_THE_LOG:
                raise OSError("the log is full")
            log.seek(max(log.tell() - 1, 0))
            was_cut_short = log.read(1) not in (b"", b"\n")
            log.write(b"\n" * was_cut_short + line + b"\n")
            log.flush()
            os.fsync(log.fileno())


class Handler(SimpleHTTPRequestHandler):
    server: Server
    timeout = 10  # seconds, for a sender that stalls

    def do_POST(self) -> None:
        self.send_response(self.take_win())
        self.send_header("Access-Control-Allow-Origin", "*")  # the site may be hosted elsewhere
        self.end_headers()

    def take_win(self) -> HTTPStatus:
        length = self.headers.get("Content-Length", "")
        if not length.isdecimal():
            return HTTPStatus.LENGTH_REQUIRED
        if len(length) > 9 or int(length) > MOST_BYTES_A_WIN:
            return HTTPStatus.REQUEST_ENTITY_TOO_LARGE
        body = self.rfile.read(int(length))
        if not self.path.endswith("/wins"):
            return HTTPStatus.NOT_FOUND
        if self.server.is_over_the_rate(self.sender()):
            return HTTPStatus.TOO_MANY_REQUESTS
        try:
            # Written anew, it is one line of ASCII, and so cannot pass for several rows.
            self.server.store(json.dumps({**json.loads(body)}).encode())
        except (ValueError, TypeError, RecursionError):
            return HTTPStatus.BAD_REQUEST
        except OSError as error:
            self.log_error("%s: %s", self.server.log, error)
            return HTTPStatus.INSUFFICIENT_STORAGE
        return HTTPStatus.NO_CONTENT

    def sender(self) -> str:
        """Return the player's address. A proxy on this machine adds it to X-Forwarded-For."""
        address = str(self.client_address[0])
        if address == "127.0.0.1":
            return self.headers.get("X-Forwarded-For", address).rpartition(",")[2].strip()
        return address


def main() -> None:
    parser = argparse.ArgumentParser(description="Serve a site, and log the wins that it posts.")
    parser.add_argument("site", type=Path, help="the folder that `export --site` wrote")
    parser.add_argument("log", type=Path, help="the file for the wins, such as wins.jsonl")
    parser.add_argument("--host", default="127.0.0.1", help="default: only this machine")
    parser.add_argument("--port", type=int, default=8014, help="default: 8014")
    given = parser.parse_args()
    if not (given.site / "bakers-dozen.js").is_file():
        parser.error(f"{given.site} is not a folder that `export --site` wrote")
    if given.log.resolve().is_relative_to(given.site.resolve()):
        parser.error(f"anyone could read {given.log}: put it outside {given.site}")
    if given.log.suffix != ".jsonl":
        parser.error(f"{given.log}: the log's name must end in .jsonl")
    try:
        given.log.open("ab").close()
    except OSError as error:
        parser.error(f"cannot write to {given.log}: {error.strerror}")
    try:
        server = Server((given.host, given.port), given.site, given.log)
    except (OSError, OverflowError) as error:
        parser.error(f"cannot listen on {given.host}:{given.port}: {error}")
    print(f"Play at http://{given.host}:{server.server_port}/", flush=True)
    with server, contextlib.suppress(KeyboardInterrupt):
        server.serve_forever()


if __name__ == "__main__":
    main()
