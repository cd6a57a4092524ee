"""Chooses between the compiled modules and their source, before either is imported.

The build lists each compiled module in `compiled.txt`, with a checksum of its source. Compiled
modules call each other directly, so if one source has changed, none of the binaries is used.
"""

import os
import sys
from functools import cache
from importlib.machinery import SOURCE_SUFFIXES, FileFinder, SourceFileLoader
from zlib import crc32

PACKAGE = os.path.dirname(__file__)
MANIFEST = "compiled.txt"


def checksum(path: str) -> str:
    with open(path, "rb") as source:
        return f"{crc32(source.read()):08x}"


@cache
def _manifest() -> dict[str, str]:
    try:
        with open(os.path.join(PACKAGE, MANIFEST), encoding="utf-8") as lines:
            return dict(line.split() for line in lines)
    except FileNotFoundError:
        return {}


@cache
def _changed_source() -> str | None:
    for name, expected in _manifest().items():
        path = os.path.join(PACKAGE, name)
        if not os.path.exists(path) or checksum(path) != expected:
            return name
    return None


def ignore_stale_binaries() -> None:
    if _manifest() and _changed_source() is None:
        return
    for folder, _, _ in os.walk(PACKAGE):
        sys.path_importer_cache[folder] = FileFinder(folder, (SourceFileLoader, SOURCE_SUFFIXES))


def describe() -> str:
    """Which of the two is running."""
    from streamx.scan import handler

    if not str(handler.__file__).endswith(".py"):
        return "compiled"
    if changed := _changed_source():
        return f"interpreted: {changed} has changed since the build"
    return "interpreted"
