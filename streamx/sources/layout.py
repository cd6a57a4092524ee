"""Whether a file is an archive, and how it is compressed and framed."""

import re
from itertools import islice

from streamx.sources import decompress, sniff
from streamx.sources.headers import ARC, WARC, Framing
from streamx.sources.payload import CHUNK_SIZE
from streamx.sources.stretch import ZSTD_DICTIONARY_MAGIC, zstd_with_dictionary
from streamx.sources.tape import Tape

type Layout = tuple[decompress.Codec | None, Framing]

_MEMBER = re.compile(re.escape(decompress.GZIP_MAGIC) + b"|" + re.escape(decompress.ZSTD_MAGIC))
# Chance alone puts a gzip magic number in one of 16 million places.
_MOST_MEMBERS_TRIED = 32
_SEARCHED_SIZE = 2 * 1024 * 1024


def find_layout(raw: Tape, named_as_archive: bool) -> Layout | None:
    """None if the file is not an archive."""
    head = raw.read(0, sniff.HEAD_SIZE)
    if head.startswith(ZSTD_DICTIONARY_MAGIC):
        return zstd_with_dictionary(raw), WARC
    if codec := decompress.codec_by_magic(head):
        # A zstd block gives nothing until all of it is there.
        head = decompress.preview(head, codec, sniff.HEAD_SIZE) or decompress.preview(
            raw.read(0, CHUNK_SIZE), codec, sniff.HEAD_SIZE
        )
    if framing := _framing_at_start(head):
        return codec, framing
    kind = sniff.other_kind(head)
    if kind not in (None, sniff.BINARY) or (
        sniff.starts_with_markup(head) and not named_as_archive
    ):
        return None
    if layout := _layout_after_damage(raw, codec, head):
        return layout
    # A first record can be larger than what was searched. A name that lies is for pages only.
    if named_as_archive and raw.end and not sniff.looks_like_html(head):
        return codec or (decompress.gzip if kind else None), WARC
    return None


def _framing_at_start(head: bytes) -> Framing | None:
    head = head.lstrip()
    return next((framing for framing in (WARC, ARC) if framing.start.match(head)), None)


def _layout_after_damage(raw: Tape, codec: decompress.Codec | None, head: bytes) -> Layout | None:
    """The start of a file can be damaged too, so look for a later record."""
    data = raw.read(0, _SEARCHED_SIZE)
    for match in islice(_MEMBER.finditer(data), _MOST_MEMBERS_TRIED):
        member = data[match.start() : match.start() + CHUNK_SIZE]
        if (later := decompress.codec_by_magic(member)) and (
            framing := _framing_at_start(decompress.preview(member, later, sniff.HEAD_SIZE))
        ):
            return later, framing
    for framing in (WARC, ARC):
        if framing.start.search(head if codec else data):
            return codec, framing
    return None
