"""Opening an input, wherever it is."""

import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from streamx.sources.inputs import STANDARD_INPUT, is_web, scheme_of
from streamx.sources.payload import Payload
from streamx.terminal import say


@dataclass(frozen=True, slots=True, kw_only=True)
class Access:
    """How to reach inputs."""

    url: str | None = None  # the address of a page that does not bring its own
    cache: bool = True
    timeout: float = 30.0
    retries: int = 8
    verbose: bool = False

    def log(self, message: str) -> None:
        if self.verbose:
            say(message)


@dataclass(slots=True, kw_only=True)
class Stream:
    """An open input. `read` gives at least one byte until the end, and raises only OSError."""

    read: Callable[[int], bytes]
    seek: Callable[[int], object] | None = None
    size: int | None = None
    version: str | None = None  # changes when the content does
    file: Path | None = None  # set for a regular local file
    url: str | None = None
    content_type: str | None = None
    encodings: str = ""
    # Called with all of the content once it has proved to be one page.
    keep: Callable[[Payload], None] | None = None


@contextmanager
def open_stream(location: str, access: Access) -> Iterator[Stream]:
    if location == STANDARD_INPUT:
        if sys.stdin is None:
            raise OSError("it is closed")
        yield stream_of(sys.stdin.buffer)
    elif is_web(location):
        from streamx.sources.web import open_url

        with open_url(location, access) as stream:
            yield stream
    elif scheme_of(location):
        from streamx.sources.storage import open_object

        with open_object(location, access) as stream:
            yield stream
    else:
        path = Path(location)
        with path.open("rb", buffering=0) as file:
            status = os.fstat(file.fileno())
            if not stat.S_ISREG(status.st_mode):
                yield Stream(read=file.read)
                return
            version = f"{status.st_size} {status.st_mtime_ns}"
            yield Stream(
                read=file.read, seek=file.seek, size=status.st_size, version=version, file=path
            )


def stream_of(file: IO[bytes]) -> Stream:
    # read1 does not wait for a slow pipe to fill the whole request.
    return Stream(read=getattr(file, "read1", file.read))


def describe(error: OSError) -> str:
    """The cause alone, on one line."""
    return " ".join((error.strerror or str(error) or type(error).__name__).split())
