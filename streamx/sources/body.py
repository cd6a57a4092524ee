"""From a capture's stored bytes to a page's own.

Archives often keep a header such as `Content-Encoding: gzip` over a body that the crawler has
already decoded, or the reverse. So the bytes decide, and the headers only say what to try.
"""

import re
from collections.abc import Iterator
from itertools import accumulate, chain

from streamx.errors import LimitExceeded, PageSkipped
from streamx.options import Options
from streamx.page import Page
from streamx.sources import decompress, sniff
from streamx.sources.capture import Capture
from streamx.sources.payload import chunks_of

# Misconfigured servers compress twice. More layers than this only make a bomb.
_MOST_LAYERS = 3
# Decoding a larger page twice adds a tenth to its time, and hardly any page is larger.
_UNCHECKED_SIZE = 2 * 1024 * 1024
_CHUNK_HEADER = re.compile(rb"(?:\r?\n)?([0-9a-fA-F]{1,16})[ \t]*(?:;[^\r\n]{0,200})?\r?\n")
_CUT_CHUNK_HEADER = re.compile(rb"\s*[0-9a-fA-F]{0,16}(?:;[^\n<]{0,200})?\s?")
_LONGEST_CHUNK_HEADER = 256
_UNMARKED_CODECS = (decompress.zlib, decompress.BrotliDecompressor, decompress.raw_deflate)


def open_page(capture: Capture, options: Options) -> Page:
    """Raises PageSkipped, here or as the body is read, if it is damaged, a bomb or no web page."""
    head, chunks = _unwrap(capture)
    if kind := sniff.other_kind(head):
        raise PageSkipped("not-html", sniff.refusal(kind))
    body = _Reader(_defused(chunks, capture, options))
    return Page(body, capture.id, capture.url, capture.content_type, capture.source)


def too_large(options: Options) -> LimitExceeded:
    return LimitExceeded("too-large", f"larger than {options.max_page_size} bytes")


def _unwrap(capture: Capture) -> tuple[bytes, Iterator[bytes]]:
    head, chunks = _peek(chunks_of(capture.payload))
    if "chunked" in capture.encodings and _CHUNK_HEADER.match(head):
        head, chunks = _peek(_dechunk(chunks))
    for _ in range(_MOST_LAYERS):
        if not (codec := _find_codec(head, capture.encodings)):
            break
        head, chunks = _peek(_decode(chunks, codec, capture))
    return head, chunks


def _defused(chunks: Iterator[bytes], capture: Capture, options: Options) -> Iterator[bytes]:
    """Once a page proves large, measure all of it before the extractor keeps more of its text."""
    size = 0
    for chunk in chunks:
        yield chunk
        size += len(chunk)
        if size > _UNCHECKED_SIZE:
            break
    else:
        return
    _, again = _unwrap(capture)
    if any(total > options.max_page_size for total in accumulate(map(len, again))):
        raise too_large(options)
    yield from chunks


class _Reader:
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = chunks
        self._chunk = b""
        self._position = 0

    def read(self, size: int, /) -> bytes:
        if self._position >= len(self._chunk):
            self._chunk = next(self._chunks, b"")
            self._position = 0
        start = self._position
        self._position += size
        return self._chunk[start : self._position]


def _peek(chunks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    """Enough of the start to tell what it is, and all the chunks again."""
    head = b""
    for chunk in chunks:
        head += chunk
        if len(head) >= sniff.HEAD_SIZE:
            break
    return head, chain([head], chunks)


def _find_codec(head: bytes, encodings: str) -> decompress.Codec | None:
    if codec := decompress.codec_by_magic(head):
        return codec
    if encodings.replace("chunked", "").strip(" ,") and not sniff.looks_like_html(head):
        for codec in _UNMARKED_CODECS:
            decoded = decompress.preview(head, codec, sniff.HEAD_SIZE)
            if b"<" in decoded and not sniff.is_binary(decoded):
                return codec
    return None


def _decode(chunks: Iterator[bytes], codec: decompress.Codec, capture: Capture) -> Iterator[bytes]:
    try:
        yield from decompress.decompress(chunks, codec)
    except decompress.Corrupt:
        raise PageSkipped("damaged", "the page's compressed data is corrupt") from None
    except decompress.CutOff:
        if capture.position is None:
            raise PageSkipped("damaged", "the page's compressed data is cut off") from None
        # The record is whole, so this is all that the crawler got.
        capture.source.truncated = capture.source.truncated or "unspecified"


def _dechunk(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Unlike FastWARC's reader, this keeps a body that is cut off or whose framing breaks."""
    data, position = b"", 0
    while True:
        if len(data) - position < _LONGEST_CHUNK_HEADER and (more := next(chunks, b"")):
            data, position = data[position:] + more, 0
            continue
        if not (header := _CHUNK_HEADER.match(data, position)):
            break
        position = header.end()
        if not (size := int(header[1], 16)):
            # Only header lines may follow the last chunk. Markup means that these were none.
            if b"<" not in data[position:]:
                return
            break
        while size:
            if position == len(data):
                data, position = next(chunks, b""), 0
            if not (piece := data[position : position + size]):
                return
            position += len(piece)
            size -= len(piece)
            yield piece
    if not _CUT_CHUNK_HEADER.fullmatch(data, position):
        yield data[position:]
    yield from chunks
