"""losses.jsonl: each lost deal with its proof, or with null if it rests on the search alone."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyarrow.compute as pc

from ...engine.errors import InputError, at
from ...engine.formats.json_boards import load_json
from ...engine.formats.text import read_raw_lines
from ...solver.verdict import Verdict
from .ownership import has_keys
from .tables import Table, rows_of

_KEYS = "id layout verdict proof"


def loss_lines(results: Table) -> bytes:
    lost = results.select(_KEYS.split()).filter(
        pc.equal(results["verdict"], Verdict.UNWINNABLE.value)
    )
    records = (
        dict(zip(lost.column_names, (*cells, proof and json.loads(proof)), strict=True))
        for *cells, proof in rows_of(lost)
    )
    return "".join(f"{json.dumps(record)}\n" for record in records).encode()


def read_losses(path: Path) -> Iterator[dict[str, Any]]:
    """None if there is no such file, as in a run of format 1."""
    with at(path):
        for number, text in read_raw_lines(path) if path.exists() else ():
            if not has_keys(record := load_json(text, number), _KEYS):
                raise InputError(f"line {number}: damaged")
            yield record
