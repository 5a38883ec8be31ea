"""The Parquet tables: their columns, and streaming them in and out, byte for byte alike."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from ....engine.errors import InputError
from ....native.primitives import Array
from ....solver.verdict import Verdict
from ...store.files import WRITTEN_FORMAT, check_format, replacing, when_free
from ..columns import is_true

Table: TypeAlias = Any  # a pyarrow.Table
Schema: TypeAlias = Any

_TYPES = {
    "id": pa.string(),
    "layout": pa.string(),
    "verdict": pa.string(),
    "nodes": pa.int64(),
    "solution": pa.string(),
    "moves": pa.int64(),
    "par": pa.int64(),
    "par_lower_bound": pa.int64(),
    "short_solution": pa.string(),
    "difficulty": pa.float64(),
    "tier": pa.string(),
    "grader": pa.int64(),
    "number": pa.int64(),
    "proof": pa.string(),
    "line": pa.binary(),
    "revision": pa.int64(),
    "deals": pa.int64(),
}
VERDICT_COLUMNS = ("id", "layout", "verdict", "nodes", "moves")
CATALOG_COLUMNS = ("id", "layout", "solution", "moves", "nodes")
PAR_COLUMNS = ("par", "par_lower_bound", "short_solution")
TIER_COLUMNS = ("difficulty", "tier")
GRADE_COLUMNS = (*PAR_COLUMNS, *TIER_COLUMNS)

ROW_GROUP = 8192
_NEVER_SEARCHED = ("layout", "solution", "short_solution")
_FORMAT_KEY = b"bakers_dozen.format"

_SURROGATE = re.compile(r"[\ud800-\udfff]")  # from bytes of a command line that are not text


def schema_of(columns: Sequence[str], **notes: str) -> Schema:
    metadata = {f"bakers_dozen.{key}": value for key, value in notes.items()}
    fields = [(name, _TYPES[name]) for name in columns]
    return pa.schema(fields, {_FORMAT_KEY.decode(): str(WRITTEN_FORMAT), **metadata})


def table_of(rows: Sequence[Sequence[Any]], schema: Schema) -> Table:
    columns = list(zip(*rows, strict=True)) or [()] * len(schema)
    arrays = [pa.array(column, field.type) for column, field in zip(columns, schema, strict=True)]
    return pa.Table.from_arrays(arrays, schema=schema)


def table_with(columns: Sequence[str], length: int, **given: Any) -> Table:
    """Each column is given whole, or as one value for all rows, or is null."""
    schema, arrays = schema_of(columns), []
    for field in schema:
        value = given.get(field.name)
        is_single = value is None or isinstance(value, int | str)
        arrays.append(pa.repeat(pa.scalar(value, field.type), length) if is_single else value)
    return pa.Table.from_arrays(arrays, schema=schema)


def with_columns(table: Table, **given: Any) -> Table:
    """The same table, with these columns in place of its own."""
    return table_with(table.column_names, len(table), **parts_of(table) | given)


def parts_of(table: Table) -> dict[str, Any]:
    return dict(zip(table.column_names, table.columns, strict=True))


def rows_of(table: Table) -> list[tuple[Any, ...]]:
    return list(zip(*(column.to_pylist() for column in table.columns), strict=True))


class TableWriter:
    """Cuts what it is given into row groups of one size, however it arrives."""

    def __init__(self, stream: BinaryIO, schema: Schema) -> None:
        self._pending = schema.empty_table()
        # Snappy, because the browser's Parquet reader needs a plug-in for zstd.
        self.parquet = pq.ParquetWriter(
            stream,
            schema,
            compression="snappy",
            use_dictionary=False,
            write_page_checksum=True,
            write_statistics=[name for name in schema.names if name not in _NEVER_SEARCHED],
        )

    def append(self, table: Table) -> None:
        self._pending = pa.concat_tables([self._pending, table.select(self._pending.column_names)])
        while len(self._pending) >= ROW_GROUP:
            self.flush()

    def flush(self) -> None:
        if len(self._pending):
            self.parquet.write_table(self._pending.slice(0, ROW_GROUP).combine_chunks())
            self._pending = self._pending.slice(min(ROW_GROUP, len(self._pending)))


@contextmanager
def writing_table(path: Path, schema: Schema) -> Iterator[TableWriter]:
    with replacing(path) as stream:
        writer = TableWriter(stream, schema)
        with writer.parquet:
            yield writer
            writer.flush()


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    if not path.is_file():
        raise InputError(f"{path}: the file is missing")
    try:
        # ParquetFile would leave a damaged file open, and Windows could then not replace it.
        with when_free(path, lambda: pa.OSFile(str(path))) as stream:
            file = pq.ParquetFile(stream, page_checksum_verification=True, pre_buffer=False)
            # A table that a user has rewritten has lost its notes, and is read as the first format.
            version = (file.metadata.metadata or {}).get(_FORMAT_KEY, b"1")
            check_format(int(version) if version.isdigit() else None, path)
            yield file
    except (OSError, pa.ArrowException, UnicodeError) as error:
        cause = " ".join(str(error).split())[:100]
        raise InputError(f"{path}: damaged, cut short, or not Parquet ({cause})") from None


def column_names(path: Path) -> list[str]:
    with _opened(path) as file:
        return list(file.schema_arrow.names)


def known_columns(path: Path) -> list[str]:
    """Without any that a user has added."""
    return [name for name in column_names(path) if name in _TYPES]


def row_count(path: Path) -> int:
    with _opened(path) as file:
        return int(file.metadata.num_rows)


def read_batches(path: Path, columns: Sequence[str]) -> Iterator[Table]:
    with _opened(path) as file:
        yield from _batches(file, path, columns)


def _batches(file: Any, path: Path, columns: Sequence[str]) -> Iterator[Table]:
    if missing := [name for name in columns if name not in file.schema_arrow.names]:
        raise InputError(f"{path}: it has no column {missing[0]}")
    for name in columns:
        if file.schema_arrow.names.count(name) > 1:
            raise InputError(f"{path}: it has the column {name} twice")
    schema = schema_of(columns)
    for group in range(file.num_row_groups):
        for batch in file.iter_batches(ROW_GROUP, [group], list(columns), use_threads=False):
            batch.validate(full=True)
            yield pa.Table.from_batches([batch]).select(list(columns)).cast(schema)


def read_rows(path: Path, columns: Sequence[str]) -> Iterator[tuple[Any, ...]]:
    for batch in read_batches(path, columns):
        yield from rows_of(batch)


def read_small(path: Path) -> tuple[Table, dict[str, str]]:
    """A whole table of ours, with the notes that `schema_of` put in it."""
    with _opened(path) as file:
        columns = [name for name in file.schema_arrow.names if name in _TYPES]
        table = pa.concat_tables([schema_of(columns).empty_table(), *_batches(file, path, columns)])
        notes = (file.metadata.metadata or {}).items()
        return table, {key.decode().rpartition(".")[2]: value.decode() for key, value in notes}


def has_verdict(rows: Table, verdict: Verdict) -> Array:
    return is_true(pc.equal(rows["verdict"], verdict.value))


def with_verdict(rows: Table, verdict: Verdict) -> Table:
    return rows.filter(has_verdict(rows, verdict))


def find_rows(
    path: Path, columns: Sequence[str], keys: Iterable[str]
) -> dict[str, tuple[Any, ...]]:
    """The rows whose first column holds one of these keys.

    A stored id may have odd spaces, which a cell of schedule.csv loses. It is found without them.
    """
    import polars as pl  # it is slow to load, and workers never look anything up

    wanted = [key for key in keys if not _SURROGATE.search(key)]
    stored = pl.col(columns[0])
    tidied = stored.str.replace_all("[\ufeff\u200b]", "").str.replace_all("[\xa0\u202f]", " ")
    plain = tidied.str.strip_chars()
    found: dict[str, tuple[Any, ...]] = {}
    for batch in read_batches(path, columns):
        rows = pl.DataFrame(batch).select(plain.alias("plain key"), pl.all())
        for plain_key, *row in rows.filter(pl.col("plain key").is_in(wanted)).iter_rows():
            found.setdefault(plain_key, tuple(row))
        found |= {row[0]: row for row in rows.filter(stored.is_in(wanted)).select(columns).rows()}
    return found
