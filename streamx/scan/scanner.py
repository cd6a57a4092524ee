"""One page through the pass."""

import sys
from contextlib import suppress
from typing import Final, final

from streamx.options import Options
from streamx.page import Page
from streamx.scan import events
from streamx.scan.decoding import Utf8Reader
from streamx.scan.handler import Handler, ScanComplete
from streamx.scan.listener import Listener


@final
class Scan:
    """What one pass found."""

    def __init__(self, handler: Handler, url: str | None) -> None:
        self.url: Final = url
        self.outline: Final = handler.finish()
        self.head: Final = handler.head
        self.body_hints: Final = handler.body_hints
        self.payloads: Final = handler.reader.payloads


def scan(
    page: Page, options: Options, keeps_markup: bool = False, listener: Listener | None = None
) -> Scan:
    """`keeps_markup` adds every element's attributes, and elements without text, to the outline."""
    handler = Handler(
        keeps_markup,
        options.max_depth,
        options.max_elements or sys.maxsize,
        options.metadata_only,
        listener,
    )
    handler.head.keeps_meta_tags = "meta_tags" in options.include
    lists_all = handler.head.keeps_meta_tags or "json_ld" in options.include
    handler.head.needs_whole_page = lists_all or options.filters_text
    utf8 = Utf8Reader(page, options.max_page_size, options.max_seconds)
    with suppress(ScanComplete):
        if options.parser == "lxml":
            events.parse(utf8, handler)
        else:
            from streamx.scan import replay

            replay.parse(utf8, handler)
    if utf8.error is not None:
        raise utf8.error
    return Scan(handler, page.url)
