"""A page's stored bytes: in memory when they are few, else in a file."""

import weakref
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

CHUNK_SIZE = 256 * 1024
# Above most pages, and small beside the memory that a process needs anyway.
MEMORY_SIZE = 2 * 1024 * 1024


class StoredPayload:
    """A payload that is the whole of a local file."""

    def __init__(self, path: Path, size: int) -> None:
        self.path = path
        self.size = size

    def __len__(self) -> int:
        return self.size


type Payload = bytes | StoredPayload


def gather(chunks: Iterable[bytes]) -> Payload:
    """Keep the chunks. A temporary file lasts as long as this process holds the payload."""
    chunks = iter(chunks)
    held: list[bytes] = []
    size = 0
    for chunk in chunks:
        held.append(chunk)
        size += len(chunk)
        if size > MEMORY_SIZE:
            return _spill(chain(held, chunks))
    return b"".join(held)


def chunks_of(payload: Payload) -> Iterator[bytes]:
    if isinstance(payload, bytes):
        yield payload
    else:
        with payload.path.open("rb", buffering=0) as file:
            while chunk := file.read(CHUNK_SIZE):
                yield chunk


def _spill(chunks: Iterable[bytes]) -> StoredPayload:
    import tempfile

    with tempfile.NamedTemporaryFile(prefix="streamx-", delete=False) as file:
        payload = StoredPayload(Path(file.name), 0)
        weakref.finalize(payload, payload.path.unlink, missing_ok=True)
        payload.size = sum(map(file.write, chunks))
    return payload
