"""The files of the game, each sealed so that an export can tell it from one that a user changed."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path

import jinja2

from . import PAGE

ASSETS = "bakers-dozen"
MODULE = f"{ASSETS}/solver/solver.wasm"


def _seal(suffix: str, content: bytes) -> bytes:
    mark = f"Written by bakers-dozen export: {hashlib.sha256(content).hexdigest()[:16]}"
    if suffix == ".wasm":
        from .solver_module import custom_section

        return custom_section(mark, b"")
    return (f"<!-- {mark} -->\n" if suffix in (".html", ".svg") else f"/* {mark} */\n").encode()


def _as_written(suffix: str, content: bytes) -> bytes:
    """Git may have changed its line endings."""
    return content if suffix == ".wasm" else content.replace(b"\r\n", b"\n")


def is_sealed(path: Path, content: bytes) -> bool:
    content, length = _as_written(path.suffix, content), len(_seal(path.suffix, b""))
    return content[-length:] == _seal(path.suffix, content[:-length])


def render_page(words: Mapping[str, object]) -> bytes:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(PAGE.with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    page = environment.get_template("index.html").render(words=words, assets=ASSETS)
    return page.lstrip().encode()


def site_files() -> dict[str, bytes]:
    """By their paths in the site. The page comes last, after all that it loads."""
    from .solver_module import solver_module

    files = {MODULE: solver_module()}
    for path in sorted(filter(Path.is_file, PAGE.rglob("*"))):
        files[path.relative_to(PAGE).as_posix()] = _as_written(path.suffix, path.read_bytes())
    files["index.html"] = render_page(json.loads(PAGE.with_name("words.json").read_bytes()))
    return {name: content + _seal(Path(name).suffix, content) for name, content in files.items()}
