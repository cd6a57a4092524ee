"""Random access to the recent part of a stream that can be read only once."""

import re
from collections.abc import Callable, Iterator
from io import BytesIO
from typing import IO

from streamx.sources.payload import CHUNK_SIZE, MEMORY_SIZE

# A search reads on in steps that start small, since most matches are near.
_FIRST_STEP = 32 * 1024
# No pattern that is searched for matches more than this.
_OVERLAP = 8 * 1024


class Tape:
    """Keeps a stream's bytes from the last `release` on, so that pipes can be read again.

    Positions count from the stream's start. What does not fit in memory goes to a temporary file.
    """

    def __init__(self, read: Callable[[int], bytes]) -> None:
        self._read = read
        self._memory = BytesIO()  # written over, as growing a new one costs more than the copying
        self._store: IO[bytes] = self._memory
        self._base = 0  # the position of the store's first byte
        self._ended = False
        self.start = 0  # the first position that can still be read
        self.end = 0  # how far the stream has been read

    def read(self, position: int, size: int) -> bytes:
        """`size` bytes, or fewer at the stream's end."""
        if position + size > self.end and not self.reaches(position + size):
            size = self.end - position
            if size <= 0:
                return b""
        self._store.seek(position - self._base)
        return self._store.read(size)

    def read_some(self, position: int, size: int) -> bytes:
        """Up to `size` bytes, waiting for no more than one."""
        if not self.reaches(position + 1):
            return b""
        return self.read(position, min(size, self.end - position))

    def chunks(self, start: int, end: int, *, release: bool = False) -> Iterator[bytes]:
        while start < end and (chunk := self.read(start, min(MEMORY_SIZE, end - start))):
            start += len(chunk)
            if release:
                self.release(start)
            yield chunk

    def reaches(self, position: int) -> bool:
        """Read the stream up to `position`, if it is that long."""
        while self.end < position and not self._ended:
            self._append(self._read(CHUNK_SIZE))
        return self.end >= position

    def search(self, pattern: re.Pattern[bytes], position: int, keep: int = 0) -> int | None:
        """Where `pattern` next matches. All but `keep` bytes before that place may be released."""
        step = _FIRST_STEP
        while True:
            data = self.read(position, step)
            if match := pattern.search(data):
                return position + match.start()
            if len(data) < step:
                return None
            position += step - _OVERLAP
            self.release(position - keep)
            step = CHUNK_SIZE

    def release(self, position: int) -> None:
        """Nothing before `position` will be asked for again."""
        self.start = max(self.start, position)

    def jump(self, position: int) -> None:
        """The stream has been moved on to `position`."""
        self._store.truncate(0)
        self._base = self.start = self.end = position

    def close(self) -> None:
        self._store.close()

    def _append(self, data: bytes) -> None:
        if not data:
            self._ended = True
            return
        first = min(self.start, self.end)
        kept = self.end - first
        outgrown = kept > MEMORY_SIZE and self._store is self._memory
        # Moving only when most of the store is released keeps the copying linear.
        if outgrown or first - self._base > kept:
            self._move(first, _temporary_file() if kept > MEMORY_SIZE else self._memory)
        self._store.seek(self.end - self._base)
        self._store.write(data)
        self.end += len(data)

    def _move(self, first: int, store: IO[bytes]) -> None:
        for offset in range(0, self.end - first, MEMORY_SIZE):
            chunk = self.read(first + offset, min(MEMORY_SIZE, self.end - first - offset))
            store.seek(offset)
            store.write(chunk)
        if self._store is not self._memory:
            self._store.close()
        elif store is not self._memory:
            self._memory.truncate(0)
        self._store = store
        self._base = first


def _temporary_file() -> IO[bytes]:
    import tempfile

    return tempfile.TemporaryFile(prefix="streamx-")
