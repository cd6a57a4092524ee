"""Small pages, and generated ones."""

from io import BytesIO
from pathlib import Path

from hypothesis import strategies as st

import streamx
from streamx.options import Options
from streamx.page import Page
from streamx.scan.scanner import scan

CORPORA = Path(__file__).parents[2] / "corpora"
PARAGRAPHS = [
    "The orchard was planted in the year the railway came, and half of its trees still bear fruit.",
    "Nobody knows the names of all the apples, so each autumn a few are sent away to be identified.",
    "The windfalls go to a neighbour's pigs, which have learned to wait by the fence in September.",
    "Pruning starts in January, when the sap is low and the shape of each tree is easy to see.",
]
BODY = "".join(f"<p>{paragraph}</p>" for paragraph in PARAGRAPHS)
HEADLINE = "<h1>The old orchard</h1>"
MENU = '<a href="/">Home</a> <a href="/archive">Archive</a> <a href="/about">About us</a>'
FOOTER = '<footer>© 2026 Windfall Weekly. All rights reserved. <a href="/t">Terms</a></footer>'


def page(content, head=""):
    return (
        f"<!DOCTYPE html><html><head><title>The old orchard | Windfall Weekly</title>{head}</head>"
        f"<body><nav>{MENU}</nav>{content}{FOOTER}</body></html>"
    )


def article(inside=BODY, before="", after=""):
    return page(f"{before}<article>{HEADLINE}{inside}</article>{after}")


def text_of(html, **options):
    return streamx.extract(html, **options).text


def outline_of(html, keeps_markup=False, **options):
    body = BytesIO(html.encode() if isinstance(html, str) else html)
    return scan(Page(body), Options(**options), keeps_markup).outline


def blocks_of(html, **options):
    return [block.text for block in outline_of(html, **options).blocks]


class Dribble:
    """A file that gives its bytes in pieces of the given sizes, round and round."""

    def __init__(self, data, sizes):
        self._file = BytesIO(data)
        self._sizes = sizes
        self._reads = 0

    def read(self, size):
        self._reads += 1
        return self._file.read(min(size, self._sizes[self._reads % len(self._sizes)]))


_PIECES = [
    *(
        form.format(name)
        for name in [
            "div",
            "p",
            "a",
            "li",
            "ul",
            "ol",
            "table",
            "tr",
            "td",
            "h1",
            "h2",
            "pre",
            "code",
            "b",
            "sup",
            "span",
            "nav",
            "main",
            "article",
            "svg",
            "title",
            "script",
            "noscript",
            "template",
            "math",
            "button",
            "select",
            "form",
            "blockquote",
            "body",
        ]
        for form in ("<{}>", "</{}>")
    ),
    *['<div hidden id="S:1">', '<span class="sr-only">', '<div class="comment">', "<br>", "<wbr>"],
    *['<a href="/x">', '<img src="a.png" alt="x">', '<span class="katex">', "<iframe>", "<hr>"],
    *[
        '<script type="application/ld+json">{"articleBody": 1',
        '<meta name="author">',
        "<!--",
        "-->",
    ],
    *['<td colspan="9">', '<ol start="3">', '<div data-preloaded="[1]">', '<time datetime="2">'],
    *[" ", "\n", "&nbsp;", "&amp;", "é", "港", "\0", "$x$", "12", "Word", *PARAGRAPHS],
]
tag_soup = st.lists(st.sampled_from(_PIECES) | st.text(max_size=4), max_size=60).map("".join)
