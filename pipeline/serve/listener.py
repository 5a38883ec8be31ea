"""Set Waitress up to be quiet, and to refuse as the app does."""

import json
import logging
import os
import socket
from typing import Any, cast

from waitress.channel import HTTPChannel
from waitress.server import create_server
from waitress.task import ErrorTask

from ...engine.errors import InputError
from .web_app import TOO_LARGE

# A sender that is cut off in mid-body may never read the refusal, so only a huge one is.
_MOST_BYTES_READ = 1 << 26


class _JsonError(ErrorTask):
    def execute(self) -> None:
        error = cast(Any, self.request).error
        body = json.dumps({"error": TOO_LARGE if error.code == 413 else error.reason}).encode()
        self.status = f"{error.code} {error.reason}"
        self.content_length = len(body)
        self.response_headers = [("Content-Type", "application/json"), ("Connection", "close")]
        self.close_on_finish = True
        self.write(body)


class _Channel(HTTPChannel):
    error_task_class = _JsonError


def listen(app: Any, port: int) -> Any:
    logging.getLogger("waitress").setLevel(logging.ERROR)  # it warns of each request that waits
    try:
        # Waitress's own socket could, on Windows, share a port that is in use.
        bound = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else error
        raise InputError(f"port {port}: {cause}: choose another with --port") from None
    server: Any = create_server(app, sockets=[bound], max_request_body_size=_MOST_BYTES_READ)
    server.channel_class = _Channel
    return server
