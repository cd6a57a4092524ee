"""What is written for each page."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import orjson

from streamx.article import Article

Format = Literal["jsonl", "json", "yaml", "raw", "parquet"]
type Record = dict[str, Any]


class Punctuation(NamedTuple):
    """What stands before the first record, between two and after the last."""

    opening: bytes = b""
    separator: bytes = b""
    closing: bytes = b""


@dataclass(frozen=True, slots=True, kw_only=True)
class Shape:
    format: Format = "jsonl"
    schema_type: str | None = None  # write schema.org JSON-LD in place of the record
    field: str | None = None  # write one field's text alone
    density: bool = False  # write a page's elements in place of its record
    top: int | None = None

    @property
    def punctuation(self) -> Punctuation:
        if self.format == "json":
            return Punctuation(b"[\n", b",\n", b"\n]\n")
        return Punctuation(separator=b"\n" if self.format == "raw" and not self.field else b"")

    @property
    def suffix(self) -> str:
        return ".txt" if self.format == "raw" else f".{self.format}"

    def encode(self, articles: list[Article]) -> bytes:
        return self.punctuation.separator.join(filter(None, map(self._encode_article, articles)))

    def _encode_article(self, article: Article) -> bytes:
        if self.schema_type:
            from streamx.rules.schema_org import as_json_ld

            record = as_json_ld(article, self.schema_type)
        else:
            record = article.to_dict()
        if self.field:
            fields = article.fields or {}
            return _as_lines(fields.get(self.field, record.get(self.field)))
        if self.format == "raw":
            return _as_lines(article.text)
        return self._encode_record(record)

    def encode_records(self, records: Iterable[Record]) -> bytes:
        return self.punctuation.separator.join(map(self._encode_record, records))

    def _encode_record(self, record: Record) -> bytes:
        if self.format == "json":
            return orjson.dumps(record, option=orjson.OPT_INDENT_2)
        if self.format == "yaml":
            return _as_yaml(record)
        if self.format == "parquet":
            record = record | {
                name: orjson.dumps(value).decode()
                for name in _FREE_FORM_FIELDS
                if (value := record.get(name)) is not None
            }
        return orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE)


# Their keys depend on the page or the strategy, so Parquet holds them as JSON text.
_FREE_FORM_FIELDS = ("density", "fields", "blocks", "meta_tags", "json_ld", "timing")


def _as_lines(value: object) -> bytes:
    if value is None or value == "":
        return b""
    lines = value if isinstance(value, list) else [value]
    return b"".join(
        (line.encode() if isinstance(line, str) else orjson.dumps(line)) + b"\n" for line in lines
    )


def _as_yaml(record: Record) -> bytes:
    import yaml

    dumper = yaml.CSafeDumper if yaml.__with_libyaml__ else yaml.SafeDumper
    return yaml.dump(
        record,
        Dumper=dumper,
        encoding="utf-8",
        allow_unicode=True,
        sort_keys=False,
        explicit_start=True,
    )
