"""A page's bytes as UTF-8, the only encoding in which libxml2 survives an invalid byte."""

import codecs
from time import monotonic
from typing import Final, final

from w3lib.encoding import html_encoding

from streamx.errors import LimitExceeded
from streamx.page import Page

_CHUNK_SIZE: Final = 64 * 1024
# Browsers decode GBK as its superset. The other two names have no Python codec.
_CODECS: Final = {"gbk": "gb18030", "replacement": "utf-8", "x-user-defined": "cp1252"}


@final
class Utf8Reader:
    """Enforces the limits of size and time.

    An exception inside lxml's reading would lose text, so it waits in `error` and the page ends.
    """

    def __init__(self, page: Page, max_size: int, max_seconds: float) -> None:
        self.error: BaseException | None = None
        self._page: Final = page
        self._max_size: Final = max_size
        self._max_seconds: Final = max_seconds
        self._seconds = 0.0
        self._resumed = monotonic()
        self._size = 0
        self._ended = False
        self._ascii_head: bytes | None = b""  # None once the encoding is settled
        self._decoder: codecs.IncrementalDecoder | None = None

    def read(self, size: int) -> bytes:
        """Returns a chunk of any size, as lxml allows."""
        try:
            # Waiting for the input is not the page's fault.
            self._seconds += monotonic() - self._resumed
            if self._seconds > self._max_seconds:
                raise LimitExceeded("too-slow", f"took more than {self._max_seconds:g} s to parse")
            chunk = self._read_chunk()
            self._resumed = monotonic()
            return self._recode(chunk)
        except BaseException as error:
            self.error = error
            self._ended = True
            return b""

    def _read_chunk(self) -> bytes:
        """Full chunks, so that the encoding does not depend on how the bytes arrive."""
        pieces: list[bytes] = []
        missing = _CHUNK_SIZE
        while missing > 0 and not self._ended:
            piece = self._page.body.read(missing)
            if piece:
                pieces.append(piece)
            else:
                self._ended = True
            missing -= len(piece)
            self._size += len(piece)
        if self._size > self._max_size:
            raise LimitExceeded("too-large", f"larger than {self._max_size} bytes")
        return pieces[0] if len(pieces) == 1 else b"".join(pieces)

    def _recode(self, chunk: bytes) -> bytes:
        head = self._ascii_head
        if head is not None and not (head and chunk.isascii()):
            name = html_encoding(self._page.content_type, head + chunk, url=self._page.url)
            name = _CODECS.get(name, name)
            if name != "utf-8":
                self._decoder = codecs.getincrementaldecoder(name)("replace")
            # ASCII reads as UTF-8, so the first other byte gets a say too.
            self._ascii_head = chunk if name == "utf-8" and chunk.isascii() else None
        if self._decoder is None:
            return chunk
        return self._decoder.decode(chunk, self._ended).encode()
