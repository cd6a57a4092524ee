"""Packs saved pages into a corpus's archive: python -m bench.pack FOLDER/NAME.gold.jsonl

Each gold line names its page with `file`, beside its `id` and `url`.
"""

import gzip
import sys
from pathlib import Path

import orjson

# Later than any page's own date, and fixed, so that packing again gives the same records.
_CRAWLED_AT = "2027-01-01T00:00:00Z"


def record(record_id: str, url: str, html: bytes) -> bytes:
    http = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n" + html
    header = (
        f"WARC/1.1\r\nWARC-Type: response\r\nWARC-Record-ID: {record_id}\r\n"
        f"WARC-Date: {_CRAWLED_AT}\r\nWARC-Target-URI: {url}\r\n"
        f"Content-Type: application/http; msgtype=response\r\nContent-Length: {len(http)}\r\n\r\n"
    )
    return gzip.compress(header.encode() + http + b"\r\n\r\n", mtime=0)


def pack(gold_file: Path) -> bytes:
    golds = map(orjson.loads, filter(None, gold_file.read_bytes().splitlines()))
    return b"".join(
        record(gold["id"], gold["url"], (gold_file.parent / gold["file"]).read_bytes())
        for gold in golds
    )


if __name__ == "__main__":
    if len(sys.argv) != 2 or not sys.argv[1].endswith(".gold.jsonl"):
        raise SystemExit(__doc__)
    Path(sys.argv[1].replace(".gold.jsonl", ".warc.gz")).write_bytes(pack(Path(sys.argv[1])))
