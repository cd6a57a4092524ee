import gzip
import random
from compression import zstd
from itertools import accumulate

import pytest
from archives import (
    ARC_PREAMBLE,
    COMPRESSORS,
    Pipe,
    arc_record,
    crawl,
    html,
    http,
    numbers_of,
    page_record,
    read_all,
    record,
    request_record,
    sentence,
)
from hypothesis import assume, given
from hypothesis import strategies as st

import streamx
from streamx.options import Options
from streamx.sources import sniff
from streamx.sources.capture import Capture
from streamx.sources.inputs import named
from streamx.sources.reader import read_stream
from streamx.sources.streams import Access, stream_of

PAGES = list(range(6))
compressions = st.sampled_from(list(COMPRESSORS))


def pieces(compression, make=page_record):
    return COMPRESSORS[compression]([make(number) for number in PAGES])


def untouched(parts, start, end):
    """The pages whose records lie wholly outside the bytes from `start` to `end`."""
    ends = list(accumulate(map(len, parts)))
    return [n for n, stop in enumerate(ends) if stop <= start or stop - len(parts[n]) >= end]


def intact(articles):
    right = {f"https://example.com/{number}": sentence(number) for number in PAGES}
    return numbers_of(each for each in articles if right.get(each.url) == each.text)


def faults(skips):
    return [skip for skip in skips if skip.fault]


def items_of(data, *start):
    return list(read_stream(stream_of(Pipe(data)), named("-"), Options(), Access(), *start))


@pytest.mark.parametrize("compression", COMPRESSORS)
def test_each_record_gives_a_page_with_its_source(compression):
    parts = pieces(compression)
    articles, skips = read_all(b"".join(parts))
    assert intact(articles) == PAGES
    assert not skips
    assert [each.source.offset for each in articles] == [0, *accumulate(map(len, parts[:-1]))]
    assert articles[2].id == "<urn:test:response:2>"
    assert articles[2].source.crawled_at == "2024-05-06T07:08:09Z"


@pytest.mark.parametrize("compression", ["gzip", "zstd"])
@pytest.mark.parametrize("size", [37, 1000, 1 << 20])
def test_members_need_not_match_records(compression, size):
    data = crawl(PAGES, "plain")
    members = COMPRESSORS[compression]([data[at : at + size] for at in range(0, len(data), size)])
    articles, skips = read_all(b"".join(members))
    assert intact(articles) == PAGES
    assert not faults(skips)
    assert articles[-1].source.offset is None


@pytest.mark.parametrize("compress", [bytes, zstd.compress])
def test_zstd_with_a_dictionary(compress):
    dictionary = zstd.train_dict([page_record(number) for number in range(200)], 2000)
    content = compress(dictionary.dict_content)
    data = b"\x5d\x2a\x4d\x18" + len(content).to_bytes(4, "little") + content
    data += b"".join(zstd.compress(page_record(n), zstd_dict=dictionary) for n in PAGES)
    assert intact(read_all(data)[0]) == PAGES
    items = items_of(data)
    assert items_of(data, items[3].position) == items[3:]


@pytest.mark.parametrize("compression", ["plain", "gzip"])
def test_arc(compression):
    records = [ARC_PREAMBLE, *map(arc_record, PAGES)]
    articles, skips = read_all(b"".join(COMPRESSORS[compression](records)))
    assert intact(articles) == PAGES
    assert not faults(skips)
    assert articles[0].source.crawled_at == "2024-05-06T07:08:09Z"


def test_arc_url_with_a_space():
    odd = arc_record(1).replace(b"example.com/1", b"example.com/a b/1")
    articles, skips = read_all(ARC_PREAMBLE + arc_record(0) + odd + arc_record(2))
    assert numbers_of(articles) == [0, 1, 2]
    assert not faults(skips)


@given(compressions, st.integers(1, 700))
def test_how_a_pipe_delivers_bytes_changes_nothing(compression, step):
    data = crawl(PAGES, compression)
    assert list(streamx.read(Pipe(data, step))) == read_all(data)[0]


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (request_record(0), "not-response"),
        (record(0, http(b""), kind="revisit"), "not-response"),
        (record(0, http(html(), status="404 Not Found")), "http-status"),
        (record(0, http(html(), status="301 Moved")), "http-status"),
        (record(0, http(b"{}", content_type="application/json")), "not-html"),
        (record(0, http(b"%PDF-1.7 mislabelled")), "not-html"),
        (record(0, http(b"plain words", content_type=None)), "not-html"),
        (record(0, http(html()), "WARC-Identified-Payload-Type: image/png"), "not-html"),
        (record(0, b"example.com. 300 IN A 192.0.2.1", "Content-Type: text/dns"), "not-html"),
    ],
)
def test_routine_skips(data, reason):
    articles, (skip,) = read_all(data + page_record(1))
    assert numbers_of(articles) == [1]
    assert (skip.reason, skip.fault, skip.url) == (reason, False, "https://example.com/0")


@pytest.mark.parametrize(
    "data",
    [
        record(0, http(html(), content_type="TEXT/HTML;Charset=UTF-8")),
        record(0, http(html(), content_type="application/xhtml+xml")),
        record(0, http(html(), content_type=None)),
        record(0, http(html(), content_type="application/octet-stream")),
        record(
            0,
            http(html(), content_type="text/plain"),
            "WARC-Identified-Payload-Type: text/html; charset=utf-8",
        ),
        record(0, http(html(), "Content-Length: 5", length=False)),
        record(0, http(html(), f"Set-Cookie: {'x' * 100_000}")),
        record(0, http(html()).replace(b"\r\n", b"\n")),
        record(0, http(html()).replace(b"HTTP/1.1 200 OK", b"HTTP/2 200")),
        record(0, b"HTTP/1.1 100 Continue\r\n\r\n" + http(html())),
        record(0, html(), "Content-Type: text/html", kind="resource"),
        page_record(0).replace(b"https://example.com/0", b"<https://example.com/0>"),
        page_record(0).replace(b"WARC-Type", b"warc-type"),
        record(0, http(html(0, f"<!--\r\n\r\n{page_record(5).decode()}-->"))),
    ],
    ids=range(14),
)
def test_odd_but_sound_records(data):
    articles, skips = read_all(data + page_record(1))
    assert intact(articles) == [0, 1]
    assert not skips


@pytest.mark.parametrize(("stored", "read"), [("€".encode(), "€"), (b"\x80", "\ufffd")])
def test_a_url_is_utf8(stored, read):
    (article,), _ = read_all(page_record(0).replace(b".com/0", b".com/" + stored))
    assert article.url == f"https://example.com/{read}"


def test_header_charset_and_truncation_are_passed_on():
    body = "<p>Привет, мир</p>".encode("koi8-r")
    block = http(body, content_type="text/html; charset=koi8-r")
    (article,), _ = read_all(record(0, block, "WARC-Truncated: length"))
    assert (article.text, article.source.truncated) == ("Привет, мир", "length")


@given(compressions, st.data())
def test_a_cut_loses_only_what_it_cuts(compression, data):
    parts = pieces(compression)
    whole = b"".join(parts)
    cut = data.draw(st.integers(len(parts[0]), len(whole)))
    articles, skips = read_all(whole[:cut])
    before = untouched(parts, cut, len(whole))
    assert numbers_of(articles) == intact(articles)
    assert intact(articles) in (before, [*before, len(before)])
    assert bool(faults(skips)) == (cut not in accumulate(map(len, parts)))


@given(compressions, st.sampled_from([page_record, arc_record]), st.data())
def test_damage_anywhere_spares_every_other_record(compression, make, data):
    parts = pieces(compression, make)
    whole = b"".join(parts)
    start = data.draw(st.integers(0, len(whole) - 1))
    end = min(start + data.draw(st.integers(0, 400)), len(whole) - len(parts[-1]))
    end = max(start, end)
    junk = data.draw(st.binary(max_size=60))
    damaged = whole[:start] + junk + whole[end:]
    # On a pipe, nothing says that what starts as a page or an image is an archive.
    assume(sniff.other_kind(damaged) in (None, sniff.BINARY))
    assume(not sniff.starts_with_markup(damaged))
    articles, skips = read_all(damaged)
    found = intact(articles)
    if make is arc_record:
        # What is left of a cut URL cannot be told from the start of the next one.
        found = sorted({n for n in PAGES for each in articles if each.text == sentence(n)})
    assert set(found) >= set(untouched(parts, start, end))
    assert found == sorted(set(found))
    if compression != "plain":
        assert len(found) == len(articles)
        at_boundaries = {start, end} <= {0, *accumulate(map(len, parts))}
        assert faults(skips) or found == PAGES or (at_boundaries and not junk)


@given(compressions, st.data())
def test_reading_from_any_position_gives_the_rest(compression, data):
    damaged = bytearray(crawl(PAGES, compression))
    for _ in range(data.draw(st.integers(0, 3))):
        start = data.draw(st.integers(200, len(damaged)))
        damaged[start : start + data.draw(st.integers(0, 50))] = data.draw(st.binary(max_size=20))
    items = items_of(bytes(damaged))
    for index, item in enumerate(items):
        if item.position:
            assert items_of(bytes(damaged), item.position) == items[index:]


@pytest.mark.parametrize("compression", COMPRESSORS)
def test_junk_between_records_is_one_span(compression):
    parts = pieces(compression)
    junk = random.Random(1).randbytes(100_000) + b"\x1f\x8b\x08 WARC/1.0"
    articles, (skip,) = read_all(b"".join([*parts[:2], junk, *parts[2:]]))
    assert intact(articles) == PAGES
    assert (skip.reason, skip.offset) == ("damaged", len(parts[0] + parts[1]))


def test_a_member_that_fails_its_checksum_gives_no_page():
    parts = pieces("gzip")
    parts[2] = parts[2][:-8] + b"\0\0\0\0" + parts[2][-4:]
    articles, (skip,) = read_all(b"".join(parts))
    assert numbers_of(articles) == [0, 1, 3, 4, 5]
    assert (skip.url, skip.offset) == ("https://example.com/2", len(parts[0] + parts[1]))


def test_whole_file_gzip_keeps_the_pages_before_a_fault():
    data = gzip.compress(b"".join(pieces("plain")))
    articles, skips = read_all(data[:-8] + b"\0\0\0\0" + data[-4:])
    assert intact(articles)[:5] == PAGES[:5]
    assert faults(skips)


@pytest.mark.parametrize("compression", COMPRESSORS)
@pytest.mark.parametrize("wrong_by", [-200, -7, 9, 150, len(page_record(3)), 10**6, 10**12])
def test_a_wrong_length_is_reported_and_costs_no_page(compression, wrong_by):
    records = [page_record(n, wrong_by=wrong_by if n == 2 else 0) for n in PAGES]
    articles, (notice,) = read_all(b"".join(COMPRESSORS[compression](records)))
    assert intact(articles) == PAGES
    assert (notice.fault, notice.recovered, notice.url) == (True, True, "https://example.com/2")


@pytest.mark.parametrize("compression", COMPRESSORS)
def test_a_record_past_a_limit_costs_only_itself(compression):
    records = [
        page_record(0, "x" * 9_000),
        page_record(1),
        record(2, http(html(), f"Cookie: {'x' * 2000}")),
        record(3, http(html()), f"Note: {'x' * 2000}"),
        record(4, http(b"x" * 9_000, content_type="video/mp4")),
        page_record(5),
    ]
    data = b"".join(COMPRESSORS[compression](records))
    articles, skips = read_all(data, max_page_size=4000, max_header_size=1000)
    assert numbers_of(articles) == [1, 5]
    assert [(skip.reason, skip.fault) for skip in skips] == [
        ("too-large", True),
        ("header-too-large", True),
        ("header-too-large", True),
        ("not-html", False),
    ]


@pytest.mark.parametrize("compression", COMPRESSORS)
def test_a_page_that_quotes_a_record_is_one_page(compression):
    body = html(1, f"<!--\r\n\r\n{page_record(5).decode()}-->")
    quoting = record(1, http(body, "Content-Length: 7", length=False))
    articles, skips = read_all(b"".join(COMPRESSORS[compression]([page_record(0), quoting])))
    assert (intact(articles), skips) == ([0, 1], [])


def test_a_large_download_of_an_archive_is_one_record():
    download = record(1, http(crawl(range(10, 30), "plain"), content_type="application/warc"))
    data = b"".join(COMPRESSORS["gzip"]([page_record(0), download, page_record(2)]))
    articles, (skip,) = read_all(data, max_page_size=4000, max_header_size=1000)
    assert (numbers_of(articles), skip.reason) == ([0, 2], "not-html")


def test_a_large_page_waits_in_a_file_that_goes_with_it():
    data = gzip.compress(page_record(0, f"<!--{'x' * 6_000_000}-->") + page_record(1), 1)
    assert intact(read_all(data)[0]) == [0, 1]
    large, _ = items_of(data)
    assert isinstance(large, Capture)
    path = large.payload.path
    assert path.stat().st_size > 6_000_000
    del large
    assert not path.exists()
