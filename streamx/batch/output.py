"""Where records go: standard output, or a file that appears whole or not at all."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Protocol

import orjson

from streamx.batch.formats import Punctuation, Shape
from streamx.errors import StreamxError, UsageError
from streamx.sources.capture import Skipped
from streamx.sources.inputs import is_web, scheme_of
from streamx.sources.streams import describe
from streamx.terminal import printable

STANDARD_OUTPUT = "-"
# Higher levels cost much time and save little.
_GZIP_LEVEL = 4
_GZIP_FRAMING = 31
_REJECT_FIELDS = ("reason", "detail", "path", "offset", "id", "url", "fault")


class OutputError(StreamxError):
    """An output cannot be written."""


class Abandon(Exception):
    """Raised inside `open_file` to leave an earlier file as it is."""


class Sink(Protocol):
    def write(self, data: bytes, /) -> object: ...


class _Compressor(Protocol):
    def compress(self, data: bytes, /) -> bytes: ...
    def flush(self) -> bytes: ...


class Writer:
    """Punctuates and compresses records. `started` continues an output that has some."""

    def __init__(
        self,
        sink: Sink,
        punctuation: Punctuation,
        compression: str | None = None,
        *,
        started: bool = False,
    ) -> None:
        self._sink = sink
        self._punctuation = punctuation
        self._compression = compression
        self._compressor: _Compressor | None = None
        self.started = started

    def write(self, record: bytes) -> None:
        if record:
            if mark := self._punctuation.separator if self.started else self._punctuation.opening:
                self._put(mark)
            self.started = True
            self._put(record)

    def end_member(self) -> None:
        """Make all that has been written readable, whatever happens to what follows."""
        if self._compressor:
            self._sink.write(self._compressor.flush())
            self._compressor = None

    def finish(self) -> None:
        opening, _, closing = self._punctuation
        if closing or not self.started:
            self._put(closing if self.started else opening.rstrip() + closing.lstrip())
        self.end_member()

    def _put(self, data: bytes) -> None:
        if self._compression:
            self._compressor = self._compressor or _new_compressor(self._compression)
            data = self._compressor.compress(data)
        self._sink.write(data)


def compression_of(name: str) -> str | None:
    ending = name.rpartition(".")[2].lower()
    return {"gz": "gz", "zst": "zst", "zstd": "zst"}.get(ending)


def reject_line(skip: Skipped) -> bytes:
    record = {name: getattr(skip, name) for name in _REJECT_FIELDS}
    return orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE)


@contextmanager
def open_rejects(location: str | None) -> Iterator[Writer | None]:
    if location is None:
        yield None
        return
    with open_file(location) as file, writing_to(file, Shape(), compression_of(location)) as writer:
        yield writer


@contextmanager
def writing_to(file: IO[bytes], shape: Shape, compression: str | None) -> Iterator[Writer]:
    if shape.format == "parquet":
        from streamx.batch.parquet import ParquetSink

        with ParquetSink(file) as sink:
            yield Writer(sink, shape.punctuation)
    else:
        writer = Writer(_Terminal(file) if file.isatty() else file, shape.punctuation, compression)
        yield writer
        writer.finish()


@contextmanager
def open_file(location: str, draft: Path | None = None) -> Iterator[IO[bytes]]:
    """If the block raises, an earlier file stays as it was. `draft` is where to write first."""
    with naming_errors(location), suppress(Abandon):
        if location == STANDARD_OUTPUT:
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()
        elif is_web(location):
            raise UsageError(f"{location}: cannot write to a web address")
        elif scheme_of(location):
            from streamx.sources.storage import create_object

            with create_object(location) as file:
                yield file
        else:
            with _replace(Path(location), draft) as file:
                yield file


@contextmanager
def naming_errors(location: str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        name = "standard output" if location == STANDARD_OUTPUT else location
        raise OutputError(f"{name}: cannot write: {describe(error)}") from error


def sync(file: IO[bytes]) -> None:
    file.flush()
    os.fsync(file.fileno())


@contextmanager
def _replace(path: Path, draft: Path | None) -> Iterator[IO[bytes]]:
    earlier = path.stat() if path.exists() else None
    if earlier and (not stat.S_ISREG(earlier.st_mode) or _is_descriptor(path)):
        # A device or a pipe cannot be replaced, and holds nothing to protect.
        with path.open("ab") as file:
            yield file
        return
    path = path.resolve()
    if draft:
        draft.unlink(missing_ok=True)
    else:
        draft = path.with_name(f".{path.name[:50]}.{os.urandom(4).hex()}.part")
    try:
        with draft.open("xb") as file:
            if earlier:
                draft.chmod(stat.S_IMODE(earlier.st_mode))
            yield file
            sync(file)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _is_descriptor(path: Path) -> bool:
    return path.is_relative_to("/dev/fd") or str(path) in ("/dev/stdout", "/dev/stderr")


class _Terminal:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def write(self, data: bytes, /) -> None:
        self._file.write(printable(data.decode(errors="replace")).encode())
        self._file.flush()


def _new_compressor(compression: str) -> _Compressor:
    if compression == "gz":
        from zlib_ng import zlib_ng

        return zlib_ng.compressobj(_GZIP_LEVEL, wbits=_GZIP_FRAMING)
    from compression import zstd

    return zstd.ZstdCompressor(options={zstd.CompressionParameter.checksum_flag: 1})
