"""Gather the files of the library, by their paths."""

from ...engine.version import VERSION
from ...web import ASSETS, PAGE
from ...web.seals import read_as_written
from ...web.site import code_files
from ..store.files import json_bytes
from ..workers.progress import progress_bar
from .objects import TARGETS, TEMPLATES, object_file, object_name

_PACKAGE = {
    "name": "bakers-dozen",
    "version": VERSION,
    "description": "Verdicts, hints and difficulty for Baker's Dozen solitaire",
    "license": "MIT",
    "private": True,  # so that nobody publishes it by mistake
    "type": "module",
    "main": "./bakers-dozen.js",
    "types": "./bakers-dozen.d.ts",
    "engines": {"node": ">=20.19"},
}


def library_files() -> dict[str, bytes]:
    licence = read_as_written(TEMPLATES / "LICENSE")
    # At the top of the folder, it could pass for the licence of the maker's own game.
    files = {f"{folder}/LICENSE": licence for folder in ("js", "c", "csharp")}

    files["js/package.json"] = json_bytes(_PACKAGE)
    for name in ("bakers-dozen.js", "bakers-dozen.d.ts"):
        files[f"js/{name}"] = read_as_written(PAGE / name)
    for name, content in sorted(code_files().items()):
        if not name.startswith("game/"):
            files[f"js/{ASSETS}/{name}"] = content

    files["c/bakers_dozen.h"] = read_as_written(TEMPLATES / "bakers_dozen.h")
    with progress_bar(len(TARGETS), "Object files", unit="targets") as bar:
        for target in TARGETS:
            files[f"c/{object_name(target)}"] = object_file(target)
            bar.update()

    files["csharp/BakersDozen.cs"] = read_as_written(TEMPLATES / "BakersDozen.cs")
    return files
