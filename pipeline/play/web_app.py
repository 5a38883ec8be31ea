"""The play page's server. It keeps no games: each request brings the whole of one."""

import json
from dataclasses import asdict
from typing import Any

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException

from ... import web
from ...engine.arguments import parse_date
from ...engine.errors import IllegalMove, InputError
from ...engine.notation import parse_layout, parse_moves
from ...solver.hints import advise
from .game_shelf import PLAY_NODE_LIMIT, GameShelf, NoSuchDeal

MAX_REQUEST_BYTES = 32_768
TOO_LARGE = f"a request is at most {MAX_REQUEST_BYTES:,} bytes"

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}

Reply = dict[str, Any]


def create_app(shelf: GameShelf) -> Flask:
    app = Flask(__name__, static_folder=web.PAGE, static_url_path="/static")
    # Naming the hosts keeps a foreign page from reaching us through its own domain name.
    app.config.update(
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES, TRUSTED_HOSTS=["127.0.0.1", "localhost"]
    )

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.get("/api/daily")
    def daily() -> Reply:
        return shelf.daily(parse_date(request.args["date"]) if "date" in request.args else None)

    @app.get("/api/new")
    def new_game() -> Reply:
        return shelf.new_game(request.args.get("tier", ""))

    @app.get("/api/deal")
    def by_id() -> Reply:
        return shelf.by_id(request.args.get("id", "").strip())

    @app.post("/api/hint")
    def hint() -> Reply:
        layout, moves = _game(request.get_data())
        return asdict(advise(parse_layout(layout), parse_moves(moves), PLAY_NODE_LIMIT))

    @app.errorhandler(InputError)
    @app.errorhandler(IllegalMove)
    def refuse(error: Exception) -> tuple[Reply, int]:
        return {"error": str(error)}, 404 if isinstance(error, NoSuchDeal) else 400

    @app.errorhandler(HTTPException)
    def refuse_plainly(error: HTTPException) -> tuple[Reply, int]:
        return {"error": TOO_LARGE if error.code == 413 else error.description}, error.code or 400

    @app.after_request
    def guard(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    return app


def _game(body: bytes) -> tuple[str, str]:
    try:
        game = json.loads(body)
    except (ValueError, RecursionError):
        game = None
    if isinstance(game, dict):
        layout, moves = game.get("layout"), game.get("moves", "")
        if isinstance(layout, str) and isinstance(moves, str):
            return layout, moves
    raise InputError('send a JSON object such as {"layout": "6H JH 5C AD/…", "moves": "AD>F"}')
