"""What users run today, as JSON lines on standard output: python bench/peers.py NAME ARCHIVE

Each peer imports only what it needs, since whole processes are timed.
"""

import sys
from collections.abc import Callable
from typing import Any

import orjson
from fastwarc.warc import ArchiveIterator, WarcRecordType

type Extract = Callable[[bytes, str | None, str | None], dict[str, Any]]


def resiliparse() -> Extract:
    from resiliparse.extract.html2text import extract_plain_text
    from resiliparse.parse.encoding import detect_encoding
    from resiliparse.parse.html import HTMLTree

    def extract(html: bytes, url: str | None, charset: str | None) -> dict[str, Any]:
        tree = HTMLTree.parse_from_bytes(html, charset or detect_encoding(html) or "utf-8")
        return {"text": extract_plain_text(tree, main_content=True, alt_texts=False)}

    return extract


def trafilatura() -> Extract:
    from trafilatura import bare_extraction

    def extract(html: bytes, url: str | None, charset: str | None) -> dict[str, Any]:
        found: Any = bare_extraction(html, url=url, with_metadata=True, include_comments=False)
        if found is None:
            return {"text": ""}
        metadata = {"title": found.title, "authors": found.author, "published": found.date}
        return {"text": found.text or "", **metadata}

    return extract


def lxml_floor() -> Extract:
    """No extractor: lxml's events, sent to callbacks that do nothing."""
    from io import BytesIO
    from types import SimpleNamespace

    from lxml import etree

    nothing: dict[str, None] = {}
    target: Any = SimpleNamespace(start=nothing.get, data=id, end=id, close=tuple)
    parser = etree.HTMLParser(target=target, encoding="utf-8", huge_tree=True)

    def extract(html: bytes, url: str | None, charset: str | None) -> dict[str, Any]:
        etree.parse(BytesIO(html), parser)
        return {"text": ""}

    return extract


PEERS = {"Resiliparse": resiliparse, "trafilatura": trafilatura, "lxml alone": lxml_floor}


def main(name: str, archive: str) -> None:
    extract = PEERS[name]()
    with open(archive, "rb") as stream:  # noqa: PTH123
        for record in ArchiveIterator(stream, WarcRecordType.response):
            url = record.headers.get("WARC-Target-URI")
            found = extract(record.reader.read(), url, record.http_charset)
            line = orjson.dumps({"id": record.record_id, "url": url, **found})
            sys.stdout.buffer.write(line + b"\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
