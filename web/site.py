"""The files of the game.

Most lie in a folder that is named for their content, so that no cache can mix two releases. The few
that keep their address end with a checksum, by which an export knows that nobody has edited them.
"""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path

import jinja2

from . import PAGE
from .seals import as_written, sealed
from .words import shipped_entries

ASSETS = "bakers-dozen"
_WORKER = "bakers-dozen-worker.js"

Words = Mapping[str, object]


def _read(path: Path) -> bytes:
    return as_written(path, path.read_bytes())


def _version_of(files: Mapping[str, bytes]) -> str:
    digest = hashlib.sha256()
    for name in sorted(files):
        digest.update(name.encode() + hashlib.sha256(files[name]).digest())
    return digest.hexdigest()[:12]


def _page(words: Words, folder: str) -> bytes:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(PAGE.with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    page = environment.get_template("index.html").render(words=words, assets=folder)
    return page.lstrip().encode()


def _manifest(words: Words) -> bytes:
    """Its addresses start from the release's folder, two below the page."""
    manifest = {
        "name": words["name"],
        "description": words["description"],
        "lang": words["language"],
        "start_url": "../../",
        "scope": "../../",
        "display": "standalone",
        "background_color": "#17603d",
        "theme_color": "#0a3520",
        "icons": [
            {"src": "icon.png", "sizes": "512x512", "type": "image/png", "purpose": purpose}
            for purpose in ("any", "maskable")
        ],
    }
    return json.dumps(manifest, indent=2).encode()


def _assets(words: Words) -> dict[str, bytes]:
    from .solver_module import solver_module

    assets = {"solver/solver.wasm": solver_module(), "app.webmanifest": _manifest(words)}
    for path in filter(Path.is_file, (PAGE / ASSETS).rglob("*")):
        assets[path.relative_to(PAGE / ASSETS).as_posix()] = _read(path)
    return assets


def site_files(words: Words | None = None) -> dict[str, bytes]:
    """By their paths in the site. Each comes after all that it loads."""
    words = words or shipped_entries("en")
    assets = _assets(words)
    folder = f"{ASSETS}/{_version_of(assets)}"
    files = {f"{folder}/{name}": assets[name] for name in sorted(assets)}

    page = _page(words, folder)
    version = _version_of({"index.html": page, _WORKER: _read(PAGE / _WORKER)})
    release = json.dumps({"version": version, "folder": folder, "files": list(files)}, indent=2)
    module = _read(PAGE / "bakers-dozen.js")
    fixed = {
        "bakers-dozen.d.ts": _read(PAGE / "bakers-dozen.d.ts"),
        "bakers-dozen.js": module.replace(f'"./{ASSETS}/'.encode(), f'"./{folder}/'.encode()),
        "index.html": page,
        _WORKER: f"const RELEASE = {release};\n\n".encode() + _read(PAGE / _WORKER),
    }
    return files | {name: sealed(Path(name), content) for name, content in fixed.items()}
