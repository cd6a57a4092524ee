"""The headers that frame a record: WARC's, ARC's and HTTP's."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from fastwarc.warc import WarcRecord

from streamx.sources.tape import Tape

_USUAL_SIZE = 2048
_BLANK_LINE = re.compile(rb"\n\r?\n")
_WARC_START = re.compile(rb"WARC/\d\.\d{1,2}\r?\n(?=[\w-]{1,100}:)")
# URL, address, date, type (and five more fields in version 2), length.
_ARC_LINE = rb" [\w.:-]{1,45} (\d{12,14}) [^\n]{0,2000} (\d{1,18})\r?\n"
_ARC_HEADER = re.compile(rb"([a-zA-Z]{2,16}:[^\n]+?)" + _ARC_LINE)
_ARC_START = re.compile(
    rb"(?:https?|ftp|dns|filedesc):\S{1,4000}+(?: \S{1,200}+){0,8}?" + _ARC_LINE
)
_ARC_DATE = re.compile(r"(....)(..)(..)(..)(..)(..)")
_LONGEST_ARC_LINE = 16 * 1024


class HeaderTooLarge(Exception):
    pass


class Fields(NamedTuple):
    values: dict[bytes, str]  # by lower-case name; the first of each
    status: int


@dataclass(slots=True, kw_only=True)
class RecordHeader:
    size: int  # of the header itself
    length: int  # of the block, as the header claims; 0 if it does not
    type: str
    id: str | None = None
    url: str | None = None
    date: str | None = None
    content_type: str | None = None
    identified_type: str | None = None
    truncated: str | None = None


@dataclass(frozen=True, slots=True)
class Framing:
    """How one archive format sets its records apart."""

    start: re.Pattern[bytes]
    terminator: bytes
    # From a tape, a position and a size limit; None if no header is there.
    read_header: Callable[[Tape, int, int], RecordHeader | None]


def read_lines(
    tape: Tape, start: int, available: int, limit: int, intruder: re.Pattern[bytes] | None = None
) -> bytes | None:
    """The bytes up to and with a blank line, or None if they end or `intruder` comes first."""
    size = min(_USUAL_SIZE, limit)
    while True:
        data = tape.read(start, min(size, available))
        if match := _BLANK_LINE.search(data):
            return data[: match.end()]
        if len(data) < size or (intruder and intruder.search(data, 1)):
            return None
        if size == limit:
            raise HeaderTooLarge
        size = min(2 * size, limit)


def parse_fields(lines: bytes) -> Fields:
    # HeaderMap.parse has a fixed size limit and needs CRLF; a record's parser does not.
    record = WarcRecord()
    record.set_bytes_content(lines)
    record.is_http = True
    record.parse_http("none", len(lines) + 1, quirks_mode=True)
    parsed = record.http_headers
    values = {
        name.lower(): value.decode(errors="replace")
        for name, value in reversed(parsed.items_bytes())
    }
    return Fields(values, parsed.status_code or 0)


def parse_length(value: str | None) -> int | None:
    return int(value) if value and value.isdecimal() and len(value) < 20 else None


def _read_warc_header(tape: Tape, position: int, limit: int) -> RecordHeader | None:
    if not _WARC_START.match(tape.read(position, 128)):
        return None
    if not (lines := read_lines(tape, position, limit, limit, _WARC_START)):
        return None
    get = parse_fields(lines).values.get
    url = get(b"warc-target-uri", "")
    if not (record_type := get(b"warc-type")) or _is_two_headers(lines, url):
        return None
    return RecordHeader(
        size=len(lines),
        length=parse_length(get(b"content-length")) or 0,
        type=record_type.lower(),
        id=get(b"warc-record-id"),
        url=url.removeprefix("<").removesuffix(">") or None,
        date=get(b"warc-date"),
        content_type=get(b"content-type"),
        identified_type=get(b"warc-identified-payload-type"),
        truncated=get(b"warc-truncated"),
    )


def _is_two_headers(lines: bytes, url: str) -> bool:
    """A second version line means that one header breaks off, unless it only ends the URL."""
    if not _WARC_START.search(lines, 1):
        return False
    return "WARC/" not in url or lines.lower().count(b"\nwarc-type:") > 1


def _read_arc_header(tape: Tape, position: int, limit: int) -> RecordHeader | None:
    line, newline, _ = tape.read(position, _LONGEST_ARC_LINE).partition(b"\n")
    if not (match := _ARC_HEADER.match(line + newline)):
        return None
    if match.end() > limit:
        raise HeaderTooLarge
    url, date, length = match.groups()
    return RecordHeader(
        size=match.end(),
        length=int(length),
        type="warcinfo" if url.startswith(b"filedesc:") else "response",
        url=url.decode(errors="replace"),
        date=_ARC_DATE.sub(r"\1-\2-\3T\4:\5:\6Z", date.decode().ljust(14, "0")),
    )


WARC = Framing(_WARC_START, b"\r\n\r\n", _read_warc_header)
ARC = Framing(_ARC_START, b"\n", _read_arc_header)
