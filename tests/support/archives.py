"""Small pages and archives for tests, and reading them back."""

import gzip
import io
from compression import zstd

import streamx

COMPRESSORS = {
    "plain": lambda records: records,
    "gzip": lambda records: [gzip.compress(record, mtime=0) for record in records],
    "zstd": lambda records: [
        zstd.compress(record, options={zstd.CompressionParameter.checksum_flag: 1})
        for record in records
    ],
}


def sentence(number):
    return f"Page {number} tells of {number * 7919} herons that wade through the marsh at dawn."


def html(number=0, extra=""):
    return (
        f"<!DOCTYPE html><html><head><title>Title {number}</title></head>"
        f"<body><article><p>{sentence(number)}</p>{extra}</article></body></html>"
    ).encode()


def http(body, *headers, status="200 OK", content_type="text/html", length=True):
    lines = [f"HTTP/1.1 {status}", *headers]
    lines += [f"Content-Type: {content_type}"] if content_type else []
    lines += [f"Content-Length: {len(body)}"] if length else []
    return "\r\n".join([*lines, "", ""]).encode() + body


def record(number, block, *headers, kind="response", wrong_by=0):
    lines = [
        "WARC/1.1",
        f"WARC-Type: {kind}",
        f"WARC-Record-ID: <urn:test:{kind}:{number}>",
        f"WARC-Target-URI: https://example.com/{number}",
        "WARC-Date: 2024-05-06T07:08:09Z",
        *headers,
        f"Content-Length: {len(block) + wrong_by}",
    ]
    return "\r\n".join([*lines, "", ""]).encode() + block + b"\r\n\r\n"


def page_record(number, extra="", **settings):
    return record(number, http(html(number, extra)), **settings)


def request_record(number):
    return record(number, b"GET / HTTP/1.1\r\nHost: example.com\r\n\r\n", kind="request")


def arc_record(number):
    block = http(html(number))
    line = f"https://example.com/{number} 192.0.2.1 20240506070809 text/html {len(block)}\n"
    return line.encode() + block + b"\n"


ARC_PREAMBLE = b"filedesc://test.arc 0.0.0.0 20240506070809 text/plain 9\n1 0 Test\n\n"


def crawl(numbers, compression="gzip"):
    """An archive with a request and a response for each number."""
    records = [make(number) for number in numbers for make in (request_record, page_record)]
    return b"".join(COMPRESSORS[compression](records))


def read_all(data, **options):
    """The articles and the skips of bytes that arrive as through a pipe."""
    skips = []
    articles = list(streamx.read(Pipe(data), on_skip=skips.append, **options))
    return articles, skips


def numbers_of(articles):
    return [int(article.url.rpartition("/")[2]) for article in articles]


class Pipe:
    """Cannot seek, and gives at most `step` bytes at a time."""

    def __init__(self, data, step=1 << 16):
        self._file = io.BytesIO(data)
        self._step = step

    def read(self, size):
        return self._file.read(min(size, self._step))
