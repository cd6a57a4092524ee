"""Content that a page carries only as data, for a script to show."""

import re
from io import BytesIO
from typing import Any

import orjson

from streamx.errors import LimitExceeded
from streamx.options import Options
from streamx.page import Page
from streamx.scan.outline import Outline
from streamx.scan.scanner import Scan, scan

# Anything shorter is a summary.
_SMALLEST = 100
_MARKUP = re.compile(r"</(?:p|div|li|h[1-6]|a|strong)>|<br\s*/?>", re.IGNORECASE)


def embedded_outline(found: Scan, options: Options, at_least: int) -> Outline | None:
    """The outline of the embedded content, if it has `at_least` so many characters."""
    if options.remove is not None:
        return None  # it would bring back what was removed
    at_least = max(at_least, _SMALLEST)
    body = found.head.linked_data().article_body()
    markup = _as_markup(body) if len(body) >= at_least else ""
    for payload in found.payloads:
        if len(payload) >= at_least and not markup:
            markup = _preloaded_posts(payload)
    if len(markup) < at_least:
        return None
    page = Page(BytesIO(markup.encode(errors="replace")), content_type="text/html; charset=utf-8")
    limits = Options(max_depth=options.max_depth, max_seconds=options.max_seconds)
    try:
        outline = scan(page, limits, options.needs_markup).outline
    except LimitExceeded:
        return None  # the visible page is still good
    return outline if outline.body.chars >= at_least else None


def _as_markup(body: str) -> str:
    from html import escape, unescape

    for candidate in (body, plain := unescape(body)):
        if _MARKUP.search(candidate):
            return candidate
    return "".join(f"<p>{escape(line)}</p>" for line in plain.splitlines())


def _preloaded_posts(payload: str) -> str:
    """Discourse sends a topic as JSON within JSON, with each post's HTML under "cooked"."""
    try:
        preloaded: Any = orjson.loads(payload)
        topics = [orjson.loads(text) for key, text in preloaded.items() if key.startswith("topic_")]
        posts = [post for topic in topics for post in topic["post_stream"]["posts"]]
        return "".join(f"<article>{post['cooked']}</article>" for post in posts)
    except ValueError, TypeError, KeyError, AttributeError:
        return ""
