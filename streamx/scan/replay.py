"""A browser's tree, built by html5lib and replayed as the events that lxml would send."""

from collections.abc import Iterator
from typing import Any

import html5lib

from streamx.errors import LimitExceeded, PageSkipped
from streamx.options import MEGABYTE
from streamx.page import Readable
from streamx.scan.events import Target

# html5lib holds the whole tree, which takes many times the page's size.
MAX_PAGE_SIZE = 16 * MEGABYTE


class _Capped:
    def __init__(self, utf8: Readable) -> None:
        self._utf8 = utf8
        self._size = 0
        self._rest = memoryview(b"")

    def read(self, size: int) -> bytes:
        if not self._rest:
            self._rest = memoryview(self._utf8.read(size))
            self._size += len(self._rest)
        if self._size > MAX_PAGE_SIZE:
            raise LimitExceeded("too-large", f"html5lib reads at most {MAX_PAGE_SIZE} bytes")
        chunk, self._rest = self._rest[:size], self._rest[size:]
        return bytes(chunk)


def parse(utf8: Readable, target: Target) -> None:
    source: Any = _Capped(utf8)
    try:
        root = html5lib.parse(source, transport_encoding="utf-8", namespaceHTMLElements=False)
    except (AssertionError, ValueError, RecursionError) as error:
        raise PageSkipped("unparsable", f"html5lib failed on this page: {error!r}") from error
    open_elements: list[tuple[Any, Iterator[Any]]] = [(None, iter([root]))]
    while open_elements:
        parent, children = open_elements[-1]
        element = next(children, None)
        if element is None:
            open_elements.pop()
            if parent is not None:
                target.end()
                _send_text(target, parent.tail)
        elif isinstance(element.tag, str):
            attributes = {_local_name(key): value for key, value in element.attrib.items()}
            target.start(_local_name(element.tag), attributes)
            _send_text(target, element.text)
            open_elements.append((element, iter(element)))
        else:
            _send_text(target, element.tail)


def _send_text(target: Target, text: str | None) -> None:
    if text:
        target.data(text)


def _local_name(name: str) -> str:
    return name.rpartition("}")[2].lower()
