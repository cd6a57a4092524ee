"""The records of a WARC or ARC file, past any damage.

FastWARC's iterator is silent on a cut-off file and ends at a corrupt member, so records are framed
here. A record is trusted only once what follows it has been seen: the next header or the file's
end, with its member's checksum passed. Reading from a record's position gives the same items
from there on as reading from the top, which is what resuming relies on.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from streamx.options import Options
from streamx.sources.capture import Item, Position, Skipped
from streamx.sources.decompress import Codec
from streamx.sources.headers import Framing, HeaderTooLarge
from streamx.sources.payload import MEMORY_SIZE
from streamx.sources.records import Record, header_too_large
from streamx.sources.stretch import Stretch, stretches
from streamx.sources.tape import Tape

# Enough for the blank lines between two records and the start of the second.
_BOUNDARY_SIZE = 512
# No page has a say in these, so a header inside one is no quotation.
_CRAWLERS_OWN_TYPES = ("warcinfo", "request")
_JUNK = "bytes that belong to no record"
_WRONG_LENGTH = "the record's length is wrong"

# Items, and the position to go on from: None at the end of a stretch.
type _Step = tuple[list[Item], int | None]


@dataclass(slots=True)
class Archive:
    raw: Tape
    codec: Codec | None
    framing: Framing
    path: str | None
    options: Options

    def items(self, start: Position) -> Iterator[Item]:
        """One item for each record, and one for each span of damage."""
        in_damage = False
        for item in self._items(start):
            damaged = isinstance(item, Skipped) and item.reason == "damaged" and not item.recovered
            # Damage without a position is no record of its own: it continues the span before.
            if not (damaged and in_damage and item.position is None):
                yield item
            in_damage = damaged

    def _items(self, start: Position) -> Iterator[Item]:
        self.raw.release(start.offset)
        first = start.skip if self.codec else start.offset
        for stretch in stretches(self.raw, start.offset, self.codec):
            position: int | None = first
            while position is not None:
                stretch.tape.release(position)
                items, position = self._read_at(stretch, position)
                yield from items
            if stretch.fault:
                yield self._damage(stretch.locate(stretch.tape.end), stretch.fault)
            first = 0

    def _read_at(self, stretch: Stretch, position: int) -> _Step:
        tape = stretch.tape
        if (after_blanks := _skip_blank_lines(tape, position)) > position:
            return [], after_blanks
        if not tape.reaches(position + 1):
            return [], None
        place = stretch.locate(position)
        try:
            header = self.framing.read_header(tape, position, self.options.max_header_size)
        except HeaderTooLarge:
            refusal = self._damage(place, header_too_large(self.options))
            refusal.reason, refusal.position = "header-too-large", place
            return [refusal], tape.search(self.framing.start, position + 1)
        if header is None:
            following = tape.search(self.framing.start, position + 1)
            cause = stretch.fault if following is None else None
            return [self._damage(place, cause or _JUNK)], following
        return self._read_record(
            stretch, Record(header, tape, position + header.size, self.path, place)
        )

    def _read_record(self, stretch: Stretch, record: Record) -> _Step:
        tape, end = stretch.tape, record.claimed_end
        item = None
        if end - record.start > self._largest_block:
            # Too large to be a page, so it is not kept: the search below runs through it.
            item = record.read(end, self.options)
        elif tape.reaches(end) and not self._swallows_records(stretch, record):
            following = _skip_blank_lines(tape, end)
            if following > end and self._is_boundary(stretch, following, end):
                return [record.read(end, self.options)], following
            terminator = self.framing.terminator
            if terminator.startswith(tape.read(end, len(terminator))):
                item = record.read(end, self.options)
        return self._recover(stretch, record, item)

    def _own_member_end(self, stretch: Stretch, record: Record) -> int | None:
        """In a member that holds one record, nothing that a page says can pass for another."""
        if record.position.skip:
            return None
        end = stretch.member_end(record.claimed_end, keep=self._largest_block + MEMORY_SIZE)
        return end and max(end, record.start)

    def _swallows_records(self, stretch: Stretch, record: Record) -> bool:
        """A length that is too long can end just where a later record does."""
        tape, end = stretch.tape, record.claimed_end
        inner = self._own_member_end(stretch, record)
        if inner is None and record.header.type in _CRAWLERS_OWN_TYPES:
            return any(map(self.framing.start.search, tape.chunks(record.start, end)))
        inner = inner or record.http_end(end, self.options)
        if inner is None or inner >= end:
            return False
        inner = _skip_blank_lines(tape, inner)
        return inner < end and bool(self.framing.start.match(tape.read(inner, _BOUNDARY_SIZE)))

    def _is_boundary(self, stretch: Stretch, position: int, block_end: int) -> bool:
        if data := stretch.tape.read(position, _BOUNDARY_SIZE):
            return self.framing.start.match(data) is not None
        terminated = stretch.tape.read(block_end, position - block_end).count(b"\n") >= (
            self.framing.terminator.count(b"\n")
        )
        return terminated and not _is_doubtful(stretch, block_end)

    def _recover(self, stretch: Stretch, record: Record, item: Item | None) -> _Step:
        """Find the next record, and judge this one by that. `item` trusts the claimed length."""
        tape, terminator = stretch.tape, self.framing.terminator
        earliest = self._own_member_end(stretch, record) or record.start
        following = tape.search(self.framing.start, earliest, keep=self._largest_block)
        limit = tape.end if following is None else following
        cause = stretch.fault if following is None else None
        if cause and _is_doubtful(stretch, min(record.claimed_end, limit)):
            if record.position.skip:
                cause += ", and may have garbled the pages before this one"
            return [record.skipped("damaged", cause, fault=True)], None

        whole = item is not None and record.claimed_end <= limit
        end = limit - len(terminator)
        if (
            tape.start <= record.start <= end != record.claimed_end
            and tape.read(end, len(terminator)) == terminator
        ):
            http_end = record.http_end(end, self.options)
            if http_end == end or (http_end is None and following is not None and not whole):
                notice = record.skipped("damaged", _WRONG_LENGTH, fault=True)
                notice.recovered, notice.position = True, None
                return [record.read(end, self.options), notice], following

        if item is None or not whole:
            detail = "the record is cut off" if limit < record.claimed_end else _WRONG_LENGTH
            return [record.skipped("damaged", cause or detail, fault=True)], following
        if end == record.claimed_end or (end < record.claimed_end and following is not None):
            return [item], following
        after = stretch.locate(min(record.claimed_end + len(terminator), limit))
        detail = _JUNK if end > record.claimed_end else "the file is cut off"
        return [item, self._damage(after, cause or detail)], following

    @property
    def _largest_block(self) -> int:
        return self.options.max_page_size + self.options.max_header_size

    def _damage(self, place: Position, detail: str) -> Skipped:
        return Skipped(
            reason="damaged", detail=detail, path=self.path, offset=place.offset, fault=True
        )


def _skip_blank_lines(tape: Tape, position: int) -> int:
    data = tape.read(position, _BOUNDARY_SIZE)
    return position + len(data) - len(data.lstrip(b"\r\n"))


def _is_doubtful(stretch: Stretch, end: int) -> bool:
    return stretch.doubtful_from is not None and stretch.doubtful_from < end
