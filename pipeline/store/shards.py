"""A run's durable pieces: one small table of results, and one of grades, for each 1,000 deals.

Each carries a hash of its content, so any change to it reads as damage.
"""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from ...engine.errors import InputError
from ...engine.version import VERSION
from ..messages import log
from .files import NewerFormat, make_folder
from .tables import GRADE_COLUMNS, Table, read_small, schema_of, table_of, writing_table

SHARD_COLUMNS = ("id", "layout", "verdict", "nodes", "solution", "moves")
GRADES_COLUMNS = ("id", "layout", *GRADE_COLUMNS)


def _content_hash(table: Table) -> str:
    digest = hashlib.sha256()
    for column in table.columns:
        if column.type == pa.string():
            texts = pa.ListArray.from_arrays(
                [0, len(column)], column.fill_null("").combine_chunks()
            )
            digest.update(pc.binary_join(texts, "\n")[0].as_buffer())
        else:
            digest.update(column.fill_null(0).to_numpy().astype("<f8").tobytes())
    return digest.hexdigest()


def write_piece(path: Path, columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    make_folder(path.parent)
    table = table_of(rows, schema_of(columns))
    schema = schema_of(columns, version=VERSION, sha256=_content_hash(table))
    with writing_table(path, schema) as writer:
        writer.append(table)


def read_piece(path: Path, columns: Sequence[str]) -> Table:
    table, notes = read_small(path, columns)
    if notes.get("sha256") != _content_hash(table):
        raise InputError(f"{path}: damaged: its rows are not those that were written")
    return table


def salvage_piece(path: Path, columns: Sequence[str]) -> Table:
    """A piece's rows. One that is missing or damaged has none, and so is worked out again."""
    if path.exists():
        try:
            return read_piece(path, columns)
        except NewerFormat:
            raise
        except InputError as error:
            log.warning("%s. Leaving it out.", error)
    return schema_of(columns).empty_table()
