"""From one input to its pages, telling archives from single pages by their content."""

import re
from collections.abc import Callable, Iterator
from contextlib import closing

from streamx.options import Options
from streamx.page import Source
from streamx.sources import decompress, sniff
from streamx.sources.body import too_large
from streamx.sources.capture import START, Capture, Item, Position, Skipped
from streamx.sources.inputs import STANDARD_INPUT, Input
from streamx.sources.payload import CHUNK_SIZE, MEMORY_SIZE, Payload, StoredPayload, gather
from streamx.sources.streams import Access, Stream, describe, open_stream
from streamx.sources.tape import Tape

_PAGE_NAME = re.compile(r"\.(?:[sx]?html?)(?:\.gz|\.zst)?$", re.IGNORECASE)
_ARCHIVE_NAME = re.compile(r"\.w?arc(?:\.gz|\.zstd?)?(?:\.open)?$", re.IGNORECASE)


def read_input(
    source: Input,
    options: Options,
    access: Access,
    advance: Callable[[float], None] = lambda _: None,
) -> Iterator[Item]:
    """Every problem with the input comes as an item, never as an exception.

    `advance` is told each further share of the input that has been read.
    """
    done = 0.0
    try:
        with open_stream(source.location, access) as stream:
            for item in read_stream(stream, source, options, access):
                if item.position and stream.size:
                    advance((share := item.position.offset / stream.size) - done)
                    done = share
                yield item
    except OSError as error:
        yield unreadable(source, error)
    advance(1 - done)


def read_stream(
    stream: Stream, source: Input, options: Options, access: Access, start: Position = START
) -> Iterator[Item]:
    """Raises OSError if the stream fails. `start` is the position of an earlier reading's item."""
    path = _path_of(source)
    with closing(Tape(stream.read)) as raw:
        layout = None
        named_as_archive = _ARCHIVE_NAME.search(source.name) is not None
        if named_as_archive or not sniff.starts_with_markup(raw.read(0, sniff.HEAD_SIZE)):
            from streamx.sources.layout import find_layout

            layout = find_layout(raw, named_as_archive)
        if layout is None:
            yield _read_page(raw, stream, source, options, access)
            return
        from streamx.sources.archive import Archive

        if stream.seek and start.offset > raw.end:
            stream.seek(start.offset)
            raw.jump(start.offset)
        yield from Archive(raw, *layout, path, options).items(start)


def is_named_as_input(name: str) -> bool:
    return bool(_PAGE_NAME.search(name) or _ARCHIVE_NAME.search(name))


def unreadable(source: Input, error: OSError) -> Skipped:
    return Skipped(reason="unreadable", detail=describe(error), path=_path_of(source), fault=True)


def _read_page(raw: Tape, stream: Stream, source: Input, options: Options, access: Access) -> Item:
    path = _path_of(source)
    head = raw.read(0, CHUNK_SIZE)
    if not head and _ARCHIVE_NAME.search(source.name):
        return Skipped(reason="damaged", detail="the file is empty", path=path, fault=True)
    if codec := decompress.codec_by_magic(head):
        head = decompress.preview(head, codec, sniff.HEAD_SIZE)
    if source.found and not _PAGE_NAME.search(source.name) and not sniff.looks_like_html(head):
        return Skipped(reason="not-html", detail="not a web page", path=path)

    limit = options.max_page_size
    payload: Payload
    if stream.size is not None and stream.size > limit:
        return _too_large(head, path, options)
    if stream.file and stream.size and stream.size > MEMORY_SIZE:
        payload = StoredPayload(stream.file, stream.size)
    else:
        payload = gather(raw.chunks(0, limit + 1, release=True))
    if len(payload) > limit:
        return _too_large(head, path, options)
    if stream.keep:
        stream.keep(payload)
    return Capture(
        payload=payload,
        source=Source(path),
        id=path,
        url=access.url or stream.url,
        content_type=stream.content_type,
        encodings=stream.encodings,
    )


def _too_large(head: bytes, path: str | None, options: Options) -> Skipped:
    if kind := sniff.other_kind(head):
        return Skipped(reason="not-html", detail=sniff.refusal(kind), path=path, fault=True)
    return Skipped(reason="too-large", detail=too_large(options).detail, path=path, fault=True)


def _path_of(source: Input) -> str | None:
    return None if source.name == STANDARD_INPUT else source.name
