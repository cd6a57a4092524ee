"""Parquet with one fixed schema, from the JSON lines that `Shape` writes for it."""

from dataclasses import fields
from typing import IO, Self

import pyarrow as pa
from pyarrow import json as arrow_json
from pyarrow import parquet

from streamx.article import Article

# In bytes of JSON. Writing a row group takes a few times as much memory.
ROW_GROUP_SIZE = 8 * 1024 * 1024

_TEXT = pa.string()
_TEXTS = pa.list_(_TEXT)
_SOURCE = {"path": _TEXT, "offset": pa.int64(), "crawled_at": _TEXT, "truncated": _TEXT}
_OTHER_TYPES = {
    "authors": _TEXTS,
    "categories": _TEXTS,
    "tags": _TEXTS,
    "word_count": pa.int64(),
    "reading_minutes": pa.int64(),
    "confidence": pa.float64(),
    "source": pa.struct(_SOURCE),
}
SCHEMA = pa.schema({each.name: _OTHER_TYPES.get(each.name, _TEXT) for each in fields(Article)})


class ParquetSink:
    """Takes bytes in any pieces."""

    def __init__(self, file: IO[bytes]) -> None:
        self._writer = parquet.ParquetWriter(file, SCHEMA, compression="zstd")
        self._pending = bytearray()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        with self._writer:
            if not error:
                self._write_group(len(self._pending))

    def write(self, data: bytes, /) -> None:
        searched = max(len(self._pending), ROW_GROUP_SIZE)
        self._pending += data
        if end := self._pending.find(b"\n", searched) + 1:
            self._write_group(end)

    def _write_group(self, end: int) -> None:
        if not end:
            return
        table = arrow_json.read_json(
            pa.BufferReader(self._pending[:end]),
            arrow_json.ReadOptions(use_threads=False, block_size=end),
            arrow_json.ParseOptions(explicit_schema=SCHEMA),
        )
        del self._pending[:end]
        self._writer.write_table(table)
