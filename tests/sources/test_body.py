import gzip
import tracemalloc
import zlib
from compression import zstd

import brotli
import pytest
from archives import html, http, numbers_of, page_record, read_all, record, sentence
from hypothesis import given
from hypothesis import strategies as st

from streamx.options import Options
from streamx.page import Source
from streamx.sources.body import open_page
from streamx.sources.capture import START, Capture

ENCODERS = {
    "identity": bytes,
    "gzip": gzip.compress,
    "deflate": zlib.compress,
    "raw deflate": lambda data: zlib.compress(data, wbits=-15),
    "br": lambda data: brotli.compress(data, quality=1),
    "zstd": zstd.compress,
    "gzip twice": lambda data: gzip.compress(gzip.compress(data)),
}
LONG_PAGE = html(0, "".join(f"<p>{sentence(number)}</p>" for number in range(8000)))


def chunked(data, size, line_end=b"\r\n"):
    chunks = [data[at : at + size] for at in range(0, len(data), size)]
    return b"".join(b"%x;x=y%s%s%s" % (len(c), line_end, c, line_end) for c in [*chunks, b""])


def capture_of(payload, encodings):
    return Capture(payload=payload, source=Source(), encodings=encodings, position=START)


def decoded(capture, step=5000):
    body = open_page(capture, Options()).body
    return b"".join(iter(lambda: body.read(step), b""))


@pytest.mark.parametrize("encoding", ENCODERS)
@pytest.mark.parametrize("label", ["gzip", "deflate", "br", "zstd", "gzip,chunked"])
@pytest.mark.parametrize("page", [html(), LONG_PAGE], ids=["short", "long"])
def test_the_bytes_decide_whatever_the_label(encoding, label, page):
    assert decoded(capture_of(ENCODERS[encoding](page), label)) == page


@given(st.sampled_from(list(ENCODERS)), st.integers(1, 300), st.sampled_from([b"\r\n", b"\n"]))
def test_chunks_of_any_size(encoding, size, line_end):
    payload = chunked(ENCODERS[encoding](html()), size, line_end)
    assert decoded(capture_of(payload, "chunked,br")) == html()


def test_chunks_across_reads():
    assert decoded(capture_of(chunked(LONG_PAGE, 1000), "chunked")) == LONG_PAGE


@given(st.integers(20, 150))
def test_a_chunked_body_that_is_cut_off_keeps_its_start(cut):
    text = decoded(capture_of(chunked(html(), 50)[:cut], "chunked"))
    assert html().startswith(text)
    assert len(text) > cut - 30


def test_a_page_that_starts_like_a_chunk_is_kept():
    page = b"0\r\n" + html()
    assert html() in decoded(capture_of(page, "chunked"))


@pytest.mark.parametrize("encoding", ["gzip", "deflate", "br", "zstd"])
def test_a_compressed_body_that_is_cut_off_is_marked(encoding):
    payload = ENCODERS[encoding](LONG_PAGE)
    capture = capture_of(payload[: len(payload) * 3 // 4], encoding)
    text = decoded(capture)
    assert LONG_PAGE.startswith(text)
    assert len(text) > len(LONG_PAGE) // 3
    assert capture.source.truncated == "unspecified"


def test_a_corrupt_body_costs_one_page():
    body = gzip.compress(html())[:-8] + bytes(8)
    articles, (skip,) = read_all(record(0, http(body, "Content-Encoding: gzip")) + page_record(1))
    assert numbers_of(articles) == [1]
    assert (skip.reason, skip.fault) == ("damaged", True)


@pytest.mark.parametrize("encoding", ["gzip", "br", "zstd"])
def test_a_bomb_never_reaches_memory(encoding):
    bomb = ENCODERS[encoding](b"<html><body>" + b"Words to keep. " * 2_000_000)
    data = record(0, http(bomb, f"Content-Encoding: {encoding}")) + page_record(1)
    read_all(page_record(0))
    tracemalloc.start()
    articles, (skip,) = read_all(data, max_page_size=25_000_000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (numbers_of(articles), skip.reason) == ([1], "too-large")
    assert peak < 10_000_000
