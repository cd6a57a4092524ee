"""An archive as stretches of decompressed bytes, with damaged compression between them."""

import re
from collections import deque
from collections.abc import Iterator
from functools import partial

from streamx.sources import decompress
from streamx.sources.capture import Position
from streamx.sources.tape import Tape

ZSTD_DICTIONARY_MAGIC = b"\x5d\x2a\x4d\x18"
# The WARC zstd specification lets readers refuse a larger dictionary.
_LARGEST_DICTIONARY = 8 * 1024 * 1024
_FEED_SIZE = 32 * 1024
# A corrupt member can run on into the next ones before its decoder notices, though never this far.
_REWIND = 512 * 1024
# Bytes made to look like many such members must not take quadratic time.
_REWINDS_PER_BYTE = 64
_CORRUPT = "the compressed data is corrupt"
_GZIP_MEMBER = re.compile(re.escape(decompress.GZIP_MAGIC))
_ZSTD_FRAME = re.compile(re.escape(decompress.ZSTD_MAGIC))


class Stretch:
    """A file that is not compressed: one stretch, whose positions are the file's offsets."""

    def __init__(self, tape: Tape) -> None:
        self.tape = tape
        # These are set when the tape's end has been read.
        self.fault: str | None = None
        self.doubtful_from: int | None = None  # where the member that proved corrupt starts

    def locate(self, position: int) -> Position:
        """Where `position` is in the file. Each call must ask for a later one than the last."""
        return Position(position, 0)

    def member_end(self, limit: int, keep: int) -> int | None:
        """Where the member that was last located ends, or `limit` if that comes first.

        None unless it is one of several. All but `keep` bytes before the result may be released.
        """
        return None


class _Members(Stretch):
    """Compressed members, from `offset` to the file's end or the first fault."""

    def __init__(self, raw: Tape, offset: int, codec: decompress.Codec) -> None:
        self.member_offset = self.offset = offset
        self._starts = deque([(0, offset)])
        pieces = self._decode(raw, codec)
        super().__init__(Tape(lambda _: next(pieces, b"")))

    def locate(self, position: int) -> Position:
        starts = self._starts
        while len(starts) > 1 and starts[1][0] <= position:
            starts.popleft()
        start, offset = starts[0]
        return Position(offset, position - start)

    def member_end(self, limit: int, keep: int) -> int | None:
        starts, tape = self._starts, self.tape
        if starts[0][1] == 0:
            return None
        while len(starts) == 1 and tape.end < limit and tape.reaches(tape.end + 1):
            tape.release(min(tape.end, limit) - keep)
        return min(limit, starts[1][0] if len(starts) > 1 else tape.end)

    def _decode(self, raw: Tape, codec: decompress.Codec) -> Iterator[bytes]:
        while raw.reaches(self.offset + 1):
            self.member_offset = self.offset
            start = self.tape.end
            if self._starts[-1][0] == start:
                self._starts.pop()
            self._starts.append((start, self.offset))
            decompressor = codec()
            while not decompressor.finished:
                raw.release(max(self.member_offset, self.offset - _REWIND))
                if not (data := raw.read_some(self.offset, _FEED_SIZE)):
                    self.fault = "the file is cut off"
                    if self._overran(raw):
                        self.fault, self.doubtful_from = _CORRUPT, start
                    return
                self.offset += len(data)
                try:
                    yield from decompressor.feed(data)
                except decompress.Corrupt as fault:
                    self.fault, self.doubtful_from = _CORRUPT, start
                    yield fault.salvaged
                    return
            self.offset -= len(decompressor.unused())

    def _overran(self, raw: Tape) -> bool:
        """Whether a member that wants more at the file's end has swallowed a later one."""
        tail = raw.read(raw.start + 1, raw.end - raw.start)
        last = tail.rfind(decompress.GZIP_MAGIC)
        return last >= 0 and bool(decompress.preview(tail[last:], decompress.gzip, 1))


def stretches(raw: Tape, offset: int, codec: decompress.Codec | None) -> Iterator[Stretch]:
    """Each must be read to its end before the next is asked for."""
    if codec is None:
        yield Stretch(raw)
        return
    magic = _GZIP_MEMBER if codec is decompress.gzip else _ZSTD_FRAME
    rewound = 0
    while True:
        members = _Members(raw, offset, codec)
        try:
            yield members
        finally:
            members.tape.close()
        if not members.fault:
            return
        found = raw.search(magic, max(members.member_offset + 1, raw.start))
        if found is not None:
            rewound += members.offset - found
            if rewound > _REWINDS_PER_BYTE * (raw.end + _REWIND):
                found = raw.search(magic, members.offset)
        if found is None:
            return
        offset = found


def zstd_with_dictionary(raw: Tape) -> decompress.Codec:
    """The codec for a file that starts with its dictionary, in a frame that decoders skip."""
    from compression.zstd import ZstdDict, ZstdError

    size = int.from_bytes(raw.read(len(ZSTD_DICTIONARY_MAGIC), 4), "little")
    content = raw.read(len(ZSTD_DICTIONARY_MAGIC) + 4, min(size, _LARGEST_DICTIONARY))
    if content.startswith(decompress.ZSTD_MAGIC):
        content = decompress.preview(content, decompress.ZstdDecompressor, _LARGEST_DICTIONARY)
    try:
        codec = partial(decompress.ZstdDecompressor, ZstdDict(content))
        codec()
    except ValueError, ZstdError:
        # Every frame that needs the dictionary will now be reported as corrupt.
        return decompress.ZstdDecompressor
    return codec
