"""Fetched pages, kept on disk while they are fresh. An entry is a line of JSON, then the body."""

import hashlib
import os
import re
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import IO, NamedTuple

import orjson

from streamx.sources.payload import Payload, chunks_of
from streamx.sources.streams import Access, Stream, describe

# For a page whose server does not say. It covers a spell of work on a rule.
_USUAL_SECONDS = 3600
_LONGEST_SECONDS = 24 * 3600
_MAX_AGE = re.compile(r"max-age=(\d{1,12})")
_SUFFIX = ".page1"  # the number is the format's version
_STORED = ("version", "url", "content_type", "encodings")


class Entry(NamedTuple):
    file: IO[bytes]
    stream: Stream


def find(url: str) -> Entry | None:
    path = _path(url)
    with suppress(OSError):
        # An entry's modification time is when it expires.
        if path.stat().st_mtime > time.time():
            file = path.open("rb")
            with suppress(ValueError, TypeError):
                return Entry(file, Stream(read=file.read, **orjson.loads(file.readline())))
            file.close()
    return None


def store(url: str, stream: Stream, cache_control: str, access: Access, body: Payload) -> None:
    """A cache that cannot be written costs only a later download."""
    if not (seconds := _freshness(cache_control.lower())):
        return
    path = _path(url)
    try:
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        _remove_expired(path)
        with tempfile.NamedTemporaryFile(dir=path.parent, delete_on_close=False) as file:
            file.write(orjson.dumps({name: getattr(stream, name) for name in _STORED}) + b"\n")
            file.writelines(chunks_of(body))
            file.flush()
            os.fsync(file.fileno())
            file.close()
            os.utime(file.name, (time.time(), time.time() + seconds))
            Path(file.name).replace(path)
    except OSError as error:
        access.log(f"{url}: not cached: {describe(error)}")


def _freshness(cache_control: str) -> int:
    if "no-store" in cache_control or "no-cache" in cache_control:
        return 0
    max_age = _MAX_AGE.search(cache_control)
    return min(int(max_age[1]), _LONGEST_SECONDS) if max_age else _USUAL_SECONDS


def _remove_expired(newcomer: Path) -> None:
    """Each new entry sweeps a 16th of the cache: those whose names start like its own."""
    for path in newcomer.parent.glob(f"{newcomer.name[0]}*{_SUFFIX}"):
        with suppress(FileNotFoundError):
            if path.stat().st_mtime < time.time():
                path.unlink()


def _path(url: str) -> Path:
    return cache_folder() / "pages" / (hashlib.sha256(os.fsencode(url)).hexdigest() + _SUFFIX)


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("STREAMX_CACHE_DIR") or user_cache_path("streamx"))
