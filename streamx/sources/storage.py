"""s3:// and the other stores that fsspec knows. Whatever fails there is raised as OSError."""

import errno
import os
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO, Any

from streamx.errors import UsageError
from streamx.sources.extras import require
from streamx.sources.inputs import has_wildcard
from streamx.sources.retry import Resuming, Transient
from streamx.sources.streams import Access, Stream

# Each block is one request: large enough to hide its latency, small beside the process.
_BLOCK_SIZE = 4 * 1024 * 1024
_UPLOAD_PART_SIZE = 8 * 1024 * 1024
_VERSION_KEYS = ("ETag", "etag", "generation", "mtime", "LastModified", "last_modified")
_LASTING_ERRORS = (FileNotFoundError, PermissionError, IsADirectoryError, NotADirectoryError)


def list_files(location: str) -> list[str] | None:
    """The files of a glob or a folder. None for a name with an ending, to save a request each."""
    if "." in location.rpartition("/")[2] and not has_wildcard(location):
        return None
    system, path = _resolve(location)
    with _as_os_errors():
        if has_wildcard(location):
            found = system.glob(path, detail=True)
        else:
            found = system.find(path, detail=True)
    files = sorted(name for name, info in found.items() if info["type"] == "file")
    return [system.unstrip_protocol(name) for name in files]


@contextmanager
def open_object(location: str, access: Access) -> Iterator[Stream]:
    download = _Download(location)
    with closing(Resuming(download, location, access)) as reader:
        yield Stream(
            read=reader.read, seek=reader.seek, size=download.size, version=download.version
        )


@contextmanager
def create_object(location: str) -> Iterator[IO[bytes]]:
    """A local file, which is uploaded if the block ends well."""
    _resolve(location)
    with tempfile.NamedTemporaryFile(prefix="streamx-", delete_on_close=False) as file:
        yield file.file
        file.close()
        upload(Path(file.name), location)


def upload(file: Path, location: str) -> None:
    system, path = _resolve(location)
    with _as_os_errors():
        if "s3" in system.protocol:
            system.put_file(str(file), path, chunksize=_UPLOAD_PART_SIZE, max_concurrency=1)
        else:
            # Only object stores make a file appear whole by themselves.
            system.makedirs(system._parent(path), exist_ok=True)
            draft = f"{system._parent(path)}/.{os.urandom(8).hex()}.part"
            system.put_file(str(file), draft)
            system.mv(draft, path)


def fetch(location: str) -> bytes | None:
    """A small object's content, or None if there is none."""
    system, path = _resolve(location)
    try:
        with _as_os_errors():
            content: bytes = system.cat_file(path)
    except FileNotFoundError:
        return None
    return content


def exists(location: str) -> bool:
    system, path = _resolve(location)
    with _as_os_errors():
        system.invalidate_cache(path)
        return bool(system.exists(path))


class _Download:
    def __init__(self, location: str) -> None:
        self._system, self._path = _resolve(location)
        self._file: IO[bytes] | None = None
        self.size: int | None = None
        self.version: str | None = None

    def connect(self, offset: int) -> None:
        with _as_os_errors():
            self._system.invalidate_cache(self._path)
            info = self._system.info(self._path)
            if info["type"] == "directory":
                raise IsADirectoryError(errno.EISDIR, "this is a folder: end its name with /")
            self._file = self._system.open(self._path, "rb", block_size=_BLOCK_SIZE)
            self._file.seek(offset)
        version = " ".join(str(info[key]) for key in ("size", *_VERSION_KEYS) if key in info)
        if self.version not in (None, version):
            raise OSError("it changed in the store while it was being read")
        self.size, self.version = info["size"], version

    def read(self, size: int) -> bytes:
        assert self._file
        with _as_os_errors():
            return self._file.read(size)

    def close(self) -> None:
        if self._file:
            self._file.close()


def _resolve(location: str) -> tuple[Any, str]:
    require("fsspec", "s3", location)
    import fsspec

    try:
        system, path = fsspec.url_to_fs(location)
    except (ImportError, ValueError) as error:
        raise UsageError(f"{location}: {error}") from None
    return system, path


@contextmanager
def _as_os_errors() -> Iterator[None]:
    """Each store's library has errors of its own, so all but the plainly lasting ones may pass."""
    try:
        yield
    except FileNotFoundError:
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT)) from None
    except _LASTING_ERRORS:
        raise
    except Exception as error:
        busy = isinstance(error, OSError) and error.errno == errno.EBUSY
        raise Transient(str(error) or type(error).__name__, answered=busy) from error
