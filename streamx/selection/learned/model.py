"""The learned weights and their file: a line of JSON, then the arrays that it lists."""

import os
import sys
from array import array
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, BinaryIO

import orjson

from streamx.errors import UsageError
from streamx.options import FilePath
from streamx.selection.learned.features import MAX_FEATURES
from streamx.selection.learned.forest import ABREAST, Forest
from streamx.selection.learned.lexicon import Lexicon
from streamx.selection.learned.page_type import PAGE_TYPES

SHIPPED = os.path.join(os.path.dirname(__file__), "weights.bin")
FORMAT = "streamx-model/1"
_MAX_HEADER_SIZE = 4096
_LEXICON_WIDTHS = {"names": 1, "words": 1, "page_types": len(PAGE_TYPES)}
_FORESTS = ("first_stage", "second_stage", "confidence")


@dataclass(frozen=True, slots=True)
class Model:
    names: Lexicon
    words: Lexicon
    page_types: Lexicon
    first_stage: Forest
    second_stage: Forest
    confidence: Forest


def load(path: FilePath | None) -> Model:
    """A file is read once for as long as it stays the same. None is the shipped model."""
    if path is None:
        return _load(SHIPPED, 0)
    try:
        return _load(os.path.abspath(path), os.stat(path).st_mtime_ns)
    except OSError as error:
        raise UsageError(f"{os.fspath(path)}: {error.strerror}") from error
    except (ValueError, KeyError, TypeError, EOFError, OverflowError, MemoryError) as error:
        raise UsageError(f"{os.fspath(path)}: not a whole {FORMAT} file") from error


def save(model: Model, file: BinaryIO) -> None:
    header: dict[str, Any] = {"format": FORMAT}
    arrays: list[array[Any]] = []
    for name in _LEXICON_WIDTHS:
        lexicon = getattr(model, name)
        header[name] = {"words": len(lexicon.hashes)}
        arrays += [array("i", lexicon.hashes), array("f", lexicon.weights)]
    for name in _FORESTS:
        forest = getattr(model, name)
        header[name] = {"depth": forest.depth, "slots": len(forest.leaves)}
        arrays.append(array("i", forest.features))
        arrays += [array("f", forest.thresholds), array("f", forest.leaves)]
    file.write(orjson.dumps(header) + b"\n")
    for each in arrays:
        _little_endian(each).tofile(file)


@lru_cache(maxsize=4)
def _load(path: str, changed: int) -> Model:
    with open(path, "rb") as file:
        header = orjson.loads(file.readline(_MAX_HEADER_SIZE))
        if header["format"] != FORMAT:
            raise ValueError("another format")
        parts: dict[str, Any] = {}
        for name, width in _LEXICON_WIDTHS.items():
            count = header[name]["words"]
            hashes = _read(file, "i", count)
            parts[name] = Lexicon(width, hashes, _read(file, "f", (count + 1) * width))
        for name in _FORESTS:
            depth, slots = header[name]["depth"], header[name]["slots"]
            features = _read(file, "i", slots)
            if slots % (ABREAST << depth) or not 0 <= min(features) <= max(features) < MAX_FEATURES:
                raise ValueError("a tree is damaged")
            parts[name] = Forest(depth, features, _read(file, "f", slots), _read(file, "f", slots))
        return Model(**parts)


def _read(file: BinaryIO, code: str, count: int) -> array[Any]:
    values: array[Any] = array(code)
    values.fromfile(file, count)
    return _little_endian(values)


def _little_endian(values: array[Any]) -> array[Any]:
    if sys.byteorder == "big":
        values.byteswap()
    return values
