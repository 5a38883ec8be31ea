"""Waitress, set up to be quiet and to refuse as the app does."""

import json
import logging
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
        self.status, self.content_length = f"{error.code} {error.reason}", len(body)
        self.response_headers = [("Content-Type", "application/json"), ("Connection", "close")]
        self.close_on_finish = True
        self.write(body)


class _Channel(HTTPChannel):
    error_task_class = _JsonError


def listen(app: Any, port: int) -> Any:
    logging.getLogger("waitress").setLevel(logging.ERROR)  # it warns of each request that waits
    try:
        server: Any = create_server(
            app, host="127.0.0.1", port=port, max_request_body_size=_MOST_BYTES_READ
        )
    except OSError as error:
        raise InputError(f"port {port}: {error.strerror}: choose another with --port") from None
    server.channel_class = _Channel
    return server
