"""From the names that a user gives to the files that they stand for."""

import os
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from streamx.errors import UsageError

STANDARD_INPUT = "-"
_SCHEME = re.compile(r"([a-zA-Z][a-zA-Z0-9+]+)://")
_WILDCARD = re.compile(r"[*?\[]")


@dataclass(frozen=True, slots=True)
class Input:
    """One file, pipe or URL."""

    name: str  # as records and messages give it
    location: str  # where to open it
    found: bool = False  # in a folder, where files that are not pages are to be expected

    def absolute(self) -> Input:
        """The same input, for a process with another working folder."""
        return Input(self.name, absolute(self.location), self.found)


def scheme_of(location: str) -> str | None:
    return match[1].lower() if (match := _SCHEME.match(location)) else None


def is_web(location: str) -> bool:
    return scheme_of(location) in ("http", "https")


def has_wildcard(name: str) -> bool:
    return _WILDCARD.search(name) is not None


def absolute(location: str) -> str:
    return location if scheme_of(location) else os.path.realpath(location)


def named(location: str, *, found: bool = False) -> Input:
    # A name whose bytes are not UTF-8 could not be written as JSON.
    name = location if location.isascii() else os.fsencode(location).decode(errors="replace")
    return Input(name, location, found)


def expand(names: Iterable[str], outputs: Collection[str] = ()) -> Iterator[Input]:
    """Open up folders and globs, in sorted order. A folder's files leave out `outputs`."""
    excluded = {absolute(output) for output in outputs}
    for name in names:
        if not name:
            raise UsageError("an input's name is empty")
        if name == STANDARD_INPUT or is_web(name):
            yield named(name)
        elif scheme_of(name):
            yield from _expand_remote(name, excluded)
        else:
            for path in _matches(name):
                if Path(path).is_dir():
                    yield from _walk(path, excluded)
                else:
                    yield named(path)


def _matches(name: str) -> list[str]:
    """A glob that matches nothing stays as it is, to be reported as missing."""
    if not has_wildcard(name) or os.path.lexists(name):
        return [name]
    import glob

    return sorted(glob.glob(name, recursive=True)) or [name]  # noqa: PTH207


def _walk(folder: str, excluded: Collection[str]) -> Iterator[Input]:
    unreadable: list[OSError] = []
    for parent, folders, files in os.walk(folder, onerror=unreadable.append):
        real = Path(parent).resolve()
        hidden = {Path(path).name for path in excluded if Path(path).parent == real}
        folders[:] = sorted(name for name in folders if name[0] != "." and name not in hidden)
        for name in sorted(files):
            path = os.path.join(parent, name)  # noqa: PTH118
            if name[0] != "." and name not in hidden and not _is_special(path):
                yield named(path, found=True)
    # Opening these fails in turn, which reports them.
    yield from (named(error.filename) for error in unreadable)


def _is_special(path: str) -> bool:
    """A pipe or a device, which could keep a run waiting for good."""
    return not os.path.isfile(path) and os.path.exists(path)  # noqa: PTH110, PTH113


def _expand_remote(name: str, excluded: Collection[str]) -> Iterator[Input]:
    from streamx.sources.storage import list_files

    try:
        files = list_files(name)
    except OSError:
        files = None
    if not files:
        # If the listing failed, so will opening this, which reports it.
        yield named(name)
        return
    for file in files:
        if not any(
            file == output or file.startswith(f"{output.rstrip('/')}/") for output in excluded
        ):
            yield named(file, found=file != name and not has_wildcard(name))
