"""Renders all that a page shows, so that no test of a format depends on the selection."""

import lxml.html
from markdown_it import MarkdownIt

from streamx.api import as_page
from streamx.options import Options
from streamx.render.body import render_body
from streamx.scan import flags
from streamx.scan.scanner import scan
from streamx.selection.spans import Selection, whole

GFM = MarkdownIt("commonmark").enable(["table", "strikethrough"])
BASE = "https://example.org/guide/page.html"


def selected(html, options):
    """Every block but the hidden ones and those in an element of the class "drop"."""
    outline = scan(as_page(html, BASE), options, options.needs_markup).outline
    dropped = [each for each in outline.elements if "drop" in each.hints.names.split()]
    spans = [
        whole(block)
        for block in outline.blocks
        if not block.holder.flags & flags.HIDDEN
        and not any(each.start <= block.start and block.end <= each.end for each in dropped)
    ]
    return Selection(outline, spans, "all")


def render(html, content, base=BASE, **keywords):
    options = Options(content=content, **keywords)
    selection = selected(html, options)
    return render_body(selection.outline, selection.spans, options, base)


def text(html):
    return render(html, "text")


def markdown(html, **keywords):
    return render(html, "markdown", **keywords)


def tree(html):
    return lxml.html.fragment_fromstring(html, create_parent="div")


def read_back(html, **keywords):
    """The tree that a Markdown parser makes of our Markdown."""
    return tree(GFM.render(markdown(html, **keywords)))
