"""Hostile bytes give pages and skips, never an exception or a hang."""

import gzip
import zlib
from compression import zstd

import brotli
from archives import ARC_PREAMBLE, COMPRESSORS, Pipe, arc_record, crawl, html, http, record
from hypothesis import given
from hypothesis import strategies as st

from streamx.errors import PageSkipped
from streamx.options import Options
from streamx.page import Source
from streamx.sources.body import open_page
from streamx.sources.capture import START, Capture
from streamx.sources.inputs import named
from streamx.sources.reader import read_stream
from streamx.sources.streams import Access, stream_of

OPTIONS = Options(max_page_size=3000, max_header_size=600)
TOKENS = [
    *(b"\r\n", b"\n", b"\r\n\r\n", b" ", b"\t", b":", b";", b"\0", b"\xff", b"\xb2", b"<", b"-"),
    *(b"0", b"5", b"ffffffffffffffff", b"9" * 18, b"9" * 5000, b"x" * 700, b"<?xml ", b"<!--"),
    *(b"WARC/1.0\r\n", b"WARC-Type: response\r\n", b"Content-Length: ", b"WARC-Target-URI: "),
    *(b"HTTP/", b"HTTP/1.1 100\r\n\r\n", b"Transfer-Encoding: chunked\r\n",),
    *(b"\x1f\x8b\x08", b"\x28\xb5\x2f\xfd", b"\x5d\x2a\x4d\x18"),
    *(b"Content-Encoding: br", b"\x80", gzip.compress(b""), zstd.compress(b"")),
]  # fmt: skip
edits = st.lists(
    st.tuples(
        st.integers(0, 4000),
        st.sampled_from([0, 0, 1, 2, 10, 100, 10_000]),
        st.sampled_from(TOKENS) | st.binary(max_size=4),
    ),
    max_size=5,
)
ENCODERS = [
    gzip.compress,
    zlib.compress,
    zstd.compress,
    lambda data: brotli.compress(data, quality=1),
    lambda data: zlib.compress(data, wbits=-15),
    lambda data: b"%x\r\n%s\r\n0\r\n\r\n" % (len(data), data),
    bytes,
]
ARCHIVES = [
    crawl(range(2), "plain"),
    ARC_PREAMBLE + arc_record(0) + arc_record(1),
    record(0, http(gzip.compress(html()), "Content-Encoding: gzip", length=False)) * 2,
    record(0, html(), kind="resource") * 2,
    html(),
]


def edited(data, changes):
    for place, removed, inserted in changes:
        place %= len(data) + 1
        data = data[:place] + inserted + data[place + removed :]
    return data


def drain(capture):
    try:
        body = open_page(capture, OPTIONS).body
        return b"".join(iter(lambda: body.read(1000), b""))
    except PageSkipped as skip:
        return skip.reason


def items_of(data, step, start=START):
    return list(read_stream(stream_of(Pipe(data, step)), named("-"), OPTIONS, Access(), start))


@given(
    archive=st.sampled_from(ARCHIVES),
    inside=edits,
    compression=st.sampled_from(list(COMPRESSORS)),
    member_size=st.sampled_from([100, 333, 100_000]),
    outside=edits,
)
def test_any_archive_is_read_to_its_end(archive, inside, compression, member_size, outside):
    data = edited(archive, inside)
    members = [data[at : at + member_size] for at in range(0, len(data), member_size)]
    data = edited(b"".join(COMPRESSORS[compression](members)), outside)
    items = items_of(data, 1 << 16)
    assert items
    positions = [item.position for item in items if item.position]
    assert positions == sorted(set(positions))
    for index, item in enumerate(items):
        if item.position:
            assert items_of(data, 1 << 16, item.position) == items[index:]
        if isinstance(item, Capture):
            drain(item)


@given(
    layers=st.lists(st.tuples(st.sampled_from(ENCODERS), edits), max_size=3),
    label=st.sampled_from(["", "gzip", "chunked", "chunked,br"]),
)
def test_any_body_decodes_or_is_skipped(layers, label):
    payload = html()
    for encode, changes in layers:
        payload = edited(encode(payload), changes)
    capture = Capture(payload=payload, source=Source(), encodings=label, position=START)
    result = drain(capture)
    assert isinstance(result, bytes) or result in ("damaged", "not-html", "too-large")
