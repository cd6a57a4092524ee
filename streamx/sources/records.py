"""From one archive record to a page, or to the reason why it holds none."""

from dataclasses import dataclass

from streamx.options import Options
from streamx.page import Source
from streamx.sources import sniff
from streamx.sources.body import too_large
from streamx.sources.capture import Capture, Item, Position, Skipped
from streamx.sources.headers import (
    Fields,
    HeaderTooLarge,
    RecordHeader,
    parse_fields,
    parse_length,
    read_lines,
)
from streamx.sources.payload import gather
from streamx.sources.tape import Tape

_ENCODING_FIELDS = (b"transfer-encoding", b"content-encoding")
_HTML_TYPES = ("text/html", "application/xhtml+xml")
# These say nothing about a body, so its bytes decide.
_VAGUE_TYPES = ("", "application/octet-stream", "unknown/unknown", "application/unknown", "*/*")


@dataclass(slots=True)
class Record:
    """A record whose header has been read. Its block starts at `start` on the tape."""

    header: RecordHeader
    tape: Tape
    start: int
    path: str | None
    position: Position
    _http: tuple[Fields | None, int] | None = None

    @property
    def claimed_end(self) -> int:
        return self.start + self.header.length

    def skipped(self, reason: str, detail: str, *, fault: bool = False) -> Skipped:
        return Skipped(
            reason=reason,
            detail=detail,
            path=self.path,
            offset=self.position.offset,
            id=self.header.id,
            url=self.header.url,
            fault=fault,
            position=self.position,
        )

    def read(self, end: int, options: Options) -> Item:
        """What the record holds, given where its block ends."""
        header = self.header
        if header.type not in ("response", "resource"):
            return self.skipped("not-response", f"a {header.type} record")
        try:
            http, start = self._read_http(end, options)
        except HeaderTooLarge:
            return self.skipped("header-too-large", header_too_large(options), fault=True)
        content_type, encodings = header.content_type, ""
        if http is not None:
            if not 200 <= http.status < 300:
                return self.skipped("http-status", f"HTTP status {http.status}")
            content_type = http.values.get(b"content-type")
            encodings = ",".join(http.values.get(name, "") for name in _ENCODING_FIELDS)
        elif _media_type(content_type) == "application/http":
            content_type = None
        if other := self._other_type(content_type, start, end, encodings):
            return self.skipped("not-html", other)
        if end - start > options.max_page_size:
            return self.skipped("too-large", too_large(options).detail, fault=True)
        offset = None if self.position.skip else self.position.offset
        return Capture(
            payload=gather(self.tape.chunks(start, end)),
            source=Source(self.path, offset, header.date, header.truncated),
            id=header.id or self.path,
            url=header.url,
            content_type=content_type,
            encodings=encodings.lower(),
            position=self.position,
        )

    def http_end(self, end: int, options: Options) -> int | None:
        """Where the HTTP header, which must come before `end`, says that the block ends."""
        try:
            http, start = self._read_http(end, options)
        except HeaderTooLarge:
            return None
        length = None if http is None else parse_length(http.values.get(b"content-length"))
        return None if length is None else start + length

    def _read_http(self, end: int, options: Options) -> tuple[Fields | None, int]:
        """The final response's header, if the block has one, and where the body starts."""
        if self._http and self._http[1] <= end:
            return self._http
        http, start = None, self.start
        while self.header.type == "response" and self.tape.read(start, 5).upper() == b"HTTP/":
            lines = read_lines(self.tape, start, end - start, options.max_header_size)
            if lines is None:
                return parse_fields(self.tape.read(start, end - start) + b"\r\n\r\n"), end
            http = parse_fields(lines)
            start += len(lines)
            if not 100 <= http.status < 200:
                break
        self._http = http, start
        return self._http

    def _other_type(self, declared: str | None, start: int, end: int, encodings: str) -> str | None:
        """The body's media type, unless it is HTML."""
        for media_type in (_media_type(self.header.identified_type), _media_type(declared)):
            if media_type in _HTML_TYPES:
                return None
            if media_type not in _VAGUE_TYPES:
                return media_type
        head = self.tape.read(start, min(sniff.HEAD_SIZE, end - start))
        # An encoded body is judged once it has been decoded.
        return None if encodings.strip(",") or sniff.looks_like_html(head) else "no media type"


def header_too_large(options: Options) -> str:
    return f"a header is larger than {options.max_header_size} bytes"


def _media_type(content_type: str | None) -> str:
    # Commas come from servers that send the header twice.
    return (content_type or "").partition(";")[0].partition(",")[0].strip(' \t"').lower()
