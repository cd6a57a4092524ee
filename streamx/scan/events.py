"""lxml's events, in pull mode: unlike `feed()`, it does not keep the input."""

from collections.abc import Mapping
from io import BytesIO
from typing import Any, Protocol

from lxml import etree

from streamx.page import Readable


class Target(Protocol):
    def start(self, name: str, given: Mapping[str, str], /) -> None: ...
    def data(self, text: str, /) -> None: ...
    def end(self, name: str, /) -> None: ...
    def close(self) -> None: ...


def parse(utf8: Readable, target: Target) -> None:
    # Without huge_tree, a token over 10 MB silently ends the page.
    any_target: Any = target
    parser = etree.HTMLParser(target=any_target, encoding="utf-8", huge_tree=True)
    source: Any = utf8
    etree.parse(source, parser)


def parse_markup(markup: str, target: Target) -> None:
    parse(BytesIO(markup.encode(errors="replace")), target)
