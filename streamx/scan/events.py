"""lxml's events, in pull mode: unlike `feed()`, it does not keep the input."""

import threading
from collections.abc import Mapping
from io import BytesIO
from typing import Any, Final, final

from lxml import etree

from streamx.page import Readable
from streamx.scan.outline import NO_ATTRIBUTES

# lxml keeps every tag and attribute name that a thread has met until the thread ends. Past this
# many (3 MB), each page is parsed in a thread of its own.
_MOST_NAMES: Final = 50_000
_LXML: Final[Any] = etree
_THREAD: Final = threading.local()


class Target:
    """Hears balanced events."""

    def start(self, name: str, attributes: dict[str, str]) -> None:
        pass

    def data(self, text: str) -> None:
        pass

    def end(self) -> None:
        pass


_NOBODY: Final = Target()


@final
class _Parser:
    """Passes lxml's events on.

    An lxml parser is slow to make, and a reference cycle that would keep a page's outline until
    the next garbage collection. So a thread keeps one, and only the target changes.
    """

    def __init__(self) -> None:
        self._target = _NOBODY
        self._lxml: Any = None

    def parse(self, utf8: Readable, target: Target) -> None:
        if self._lxml is None:
            # Without huge_tree, a token over 10 MB silently ends the page.
            self._lxml = _LXML.HTMLParser(target=self, encoding="utf-8", huge_tree=True)
        self._target = target
        try:
            _LXML.parse(utf8, self._lxml)
        finally:
            self._target = _NOBODY

    def start(self, name: str, given: Mapping[str, str]) -> None:
        # lxml gives a dict, or a shared empty mapping of another type.
        self._target.start(name, given if isinstance(given, dict) else NO_ATTRIBUTES)

    def data(self, text: str) -> None:
        self._target.data(text)

    def end(self, name: str) -> None:
        self._target.end()

    def close(self) -> None:
        pass


def parse(utf8: Readable, target: Target) -> None:
    if _LXML.memory_debugger.dict_size() < _MOST_NAMES:
        _parse_here(utf8, target)
        return
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(1) as thread:
        thread.submit(_parse_here, utf8, target).result()


def parse_markup(markup: str, target: Target) -> None:
    parse(BytesIO(markup.encode(errors="replace")), target)


def _parse_here(utf8: Readable, target: Target) -> None:
    # Taken while in use, as a target may start another parse; and not put back after an error.
    parser: _Parser = vars(_THREAD).pop("parser", None) or _Parser()
    parser.parse(utf8, target)
    _THREAD.parser = parser
