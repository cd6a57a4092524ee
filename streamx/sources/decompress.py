"""The decompressors behind one interface, each with a cap on what one call returns."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Protocol

from streamx.sources.payload import CHUNK_SIZE

if TYPE_CHECKING:
    from compression.zstd import ZstdDict

GZIP_MAGIC = b"\x1f\x8b\x08"
ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"

# zlib's names for its three framings.
_GZIP, _ZLIB, _RAW_DEFLATE = 31, 15, -15
_SALVAGE_STEP = 16


class Corrupt(Exception):
    """Compressed data does not decode. `salvaged` is what came out before the fault showed."""

    def __init__(self, salvaged: bytes = b"") -> None:
        self.salvaged = salvaged


class CutOff(Exception):
    """Compressed data stops before its end."""


class Decompressor(Protocol):
    """Decodes one gzip member, zstd frame or the like."""

    finished: bool

    def feed(self, data: bytes) -> Iterator[bytes]:
        """All that `data` decodes to, in pieces of about CHUNK_SIZE at most."""

    def unused(self) -> bytes:
        """Once finished, what was fed past the end."""


class Inflater:
    def __init__(self, framing: int) -> None:
        from zlib_ng import zlib_ng

        # Its type stubs leave out `copy`, and do not make `error` an exception.
        self._state: Any = zlib_ng.decompressobj(framing)
        self._error: Any = zlib_ng.error
        self.finished = False

    def feed(self, data: bytes) -> Iterator[bytes]:
        while not self.finished:
            before = self._state.copy()
            try:
                piece = self._state.decompress(data, CHUNK_SIZE)
            except self._error:
                self._state = before
                raise Corrupt(self._salvage(data)) from None
            data = self._state.unconsumed_tail
            self.finished = self._state.eof
            if piece:
                yield piece
            if not data and len(piece) < CHUNK_SIZE:
                return

    def unused(self) -> bytes:
        return bytes(self._state.unused_data)

    def _salvage(self, data: bytes) -> bytes:
        """zlib drops all the output of a call that fails, so go over it again in small steps."""
        pieces = []
        for start in range(0, len(data), _SALVAGE_STEP):
            try:
                pieces.append(self._state.decompress(data[start : start + _SALVAGE_STEP]))
            except self._error:
                break
        return b"".join(pieces)


class ZstdDecompressor:
    def __init__(self, dictionary: ZstdDict | None = None) -> None:
        from compression import zstd

        self._state = zstd.ZstdDecompressor(dictionary)
        self._error = zstd.ZstdError
        self.finished = False

    def feed(self, data: bytes) -> Iterator[bytes]:
        while not self.finished and (data or not self._state.needs_input):
            try:
                piece = self._state.decompress(data, CHUNK_SIZE)
            except self._error:
                raise Corrupt from None
            data = b""
            self.finished = self._state.eof
            if piece:
                yield piece

    def unused(self) -> bytes:
        return self._state.unused_data


class BrotliDecompressor:
    def __init__(self) -> None:
        import brotli

        self._state = brotli.Decompressor()
        self._error = brotli.error
        self.finished = False

    def feed(self, data: bytes) -> Iterator[bytes]:
        while not self.finished:
            try:
                piece = self._state.process(data, output_buffer_limit=CHUNK_SIZE)
            except self._error:
                raise Corrupt from None
            data = b""
            self.finished = self._state.is_finished()
            if piece:
                yield piece
            elif self._state.can_accept_more_data():
                return

    def unused(self) -> bytes:
        return b""


type Codec = Callable[[], Decompressor]


def gzip() -> Decompressor:
    return Inflater(_GZIP)


def zlib() -> Decompressor:
    return Inflater(_ZLIB)


def raw_deflate() -> Decompressor:
    return Inflater(_RAW_DEFLATE)


def codec_by_magic(head: bytes) -> Codec | None:
    if head.startswith(GZIP_MAGIC):
        return gzip
    return ZstdDecompressor if head.startswith(ZSTD_MAGIC) else None


def decompress(chunks: Iterable[bytes], codec: Codec) -> Iterator[bytes]:
    """Decode member after member. Like browsers, ignore other bytes that follow the last."""
    chunks = iter(chunks)
    decompressor = codec()
    data = next(chunks, b"")
    while data:
        yield from decompressor.feed(data)
        if not decompressor.finished:
            data = next(chunks, b"")
            continue
        data = decompressor.unused()
        if len(data) < len(ZSTD_MAGIC):
            data += next(chunks, b"")
        if codec_by_magic(data) is not codec:
            return
        decompressor = codec()
    raise CutOff


def preview(head: bytes, codec: Codec, size: int) -> bytes:
    """The first `size` bytes or more that `head` decodes to, or as many as there are."""
    decoded = b""
    try:
        for piece in decompress([head], codec):
            decoded += piece
            if len(decoded) >= size:
                break
    except Corrupt as fault:
        decoded += fault.salvaged
    except CutOff:
        pass
    return decoded
