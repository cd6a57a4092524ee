"""Labelled pages: `NAME.warc.gz` beside `NAME.gold.jsonl[.gz]`, joined on the record's id."""

import gzip
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

import orjson
from fastwarc.warc import ArchiveIterator, WarcRecordType

from bench.metrics import Gold
from streamx.page import Page, Source

DEFAULT_FOLDER = Path(__file__).parent.parent / "corpora"


@dataclass(slots=True)
class Sample:
    corpus: str
    gold: Gold
    html: bytes
    url: str | None
    content_type: str | None
    crawled_at: str | None

    @property
    def host(self) -> str:
        return str(self.gold.get("host") or self.gold["id"])

    def page(self) -> Page:
        source = Source(crawled_at=self.crawled_at)
        return Page(BytesIO(self.html), self.gold["id"], self.url, self.content_type, source)


def archives(folder: Path) -> dict[str, Path]:
    """The archives in a folder, by their corpus's name."""
    found = {path.name.removesuffix(".warc.gz"): path for path in sorted(folder.glob("*.warc.gz"))}
    if not found:
        raise SystemExit(f"{folder} holds no NAME.warc.gz")
    return found


def load(folder: Path) -> list[Sample]:
    return [each for name, path in archives(folder).items() for each in _samples(name, path)]


def _samples(name: str, archive: Path) -> list[Sample]:
    golds = _golds(name, archive.parent)
    with archive.open("rb") as stream:
        return [
            Sample(
                name,
                golds[record.record_id],
                record.reader.read(),
                record.headers.get("WARC-Target-URI"),
                record.http_headers.get("Content-Type") if record.http_headers else None,
                record.headers.get("WARC-Date"),
            )
            for record in ArchiveIterator(stream, WarcRecordType.response, auto_decode="all")
            if record.record_id in golds
        ]


def _golds(name: str, folder: Path) -> dict[str | None, Gold]:
    plain = folder / f"{name}.gold.jsonl"
    packed = folder / f"{name}.gold.jsonl.gz"
    if not plain.exists() and not packed.exists():
        raise SystemExit(f"{name}.warc.gz has no {plain.name} or {packed.name} beside it")
    lines = plain.read_bytes() if plain.exists() else gzip.decompress(packed.read_bytes())
    return {gold["id"]: gold for gold in map(orjson.loads, filter(None, lines.splitlines()))}
