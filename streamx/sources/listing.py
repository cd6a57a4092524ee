"""A file that lists inputs, one on each line, such as Common Crawl's warc.paths.gz."""

import os
from itertools import chain

from w3lib.encoding import read_bom

from streamx.errors import UsageError
from streamx.sources import decompress, sniff
from streamx.sources.inputs import scheme_of
from streamx.sources.payload import CHUNK_SIZE
from streamx.sources.streams import Access, describe, open_stream

# A whole Common Crawl snapshot's list is 12 MB.
_LARGEST_LISTING = 1024**3


def read_listing(location: str, prefix: str, access: Access) -> list[str]:
    try:
        data = _read(location, access)
    except OSError as error:
        raise UsageError(f"{location}: {describe(error)}") from None
    except decompress.Corrupt, decompress.CutOff:
        raise UsageError(f"{location}: the compressed data is damaged") from None
    encoding, mark = read_bom(data)
    text = data[len(mark) :].decode(encoding, "replace") if encoding and mark else os.fsdecode(data)
    if prefix and not prefix.endswith("/"):
        prefix += "/"
    return [
        name if scheme_of(name) or not prefix else prefix + name.lstrip("/")
        for name in map(str.strip, text.splitlines())
        if name and not name.startswith("#")
    ]


def _read(location: str, access: Access) -> bytes:
    with open_stream(location, access) as stream:
        head = stream.read(CHUNK_SIZE)
        chunks = chain([head], iter(lambda: stream.read(CHUNK_SIZE), b""))
        codec = decompress.codec_by_magic(head)
        data = bytearray()
        for chunk in decompress.decompress(chunks, codec) if codec else chunks:
            if not data and (sniff.is_binary(chunk) or chunk.startswith((b"WARC/", b"<"))):
                raise UsageError(f"{location}: this is not a list with one path on each line")
            data += chunk
            if len(data) > _LARGEST_LISTING:
                raise UsageError(f"{location}: the list is over {_LARGEST_LISTING:,} bytes")
    return bytes(data)
