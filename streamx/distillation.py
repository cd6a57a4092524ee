"""Distillery's one call."""

from streamx.api import Html, extract
from streamx.options import Strategy


def distill(
    html: Html, clean: bool = True, images: bool = False, *, strategy: Strategy = "auto"
) -> str:
    """The main content of a page in its own markup, without scripts of any kind.

    `clean=False` keeps the widgets, forms, frames and images in the content's container.
    `strategy="paragraphs"` finds the content by Distillery's scoring.
    """
    return extract(html, content="original", dirty=not clean, images=images, strategy=strategy).text
