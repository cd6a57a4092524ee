"""Takes paragraphs out of content that has already been rendered."""

import re
from collections.abc import Callable, Iterator
from html import escape

from lxml import html

from streamx.options import Content

type Judge = Callable[[str], bool]

_FENCE = re.compile(r"^[ >]*(?:(?:[-*+]|\d+[.)]) +)*(`{3,}(?=[^`\n]*$)|~{3,})", re.MULTILINE)
_IMAGE = re.compile(r"!\[[^\[\]]*\]\([^\s]*\)")
_LINK_TARGET = re.compile(r"\]\([^\s\]]*\)")
_BLOCK_TAGS = ("p", "li", "pre", "dd", "div", "blockquote", "figcaption", "section")


def keep_paragraphs(body: str, content: Content, keeps: Judge) -> str:
    """`keeps` is asked once about each paragraph's text, in order."""
    if content == "text":
        return "\n\n".join(filter(keeps, body.split("\n\n")))
    if content == "markdown":
        return "\n\n".join(each for each in _markdown_paragraphs(body) if keeps(_unlinked(each)))
    return _keep_elements(body, keeps)


def _markdown_paragraphs(body: str) -> Iterator[str]:
    """Blank lines inside fenced code, or before an item's indented text, part nothing."""
    pieces: list[str] = []
    fence = ""
    for piece in body.split("\n\n"):
        if pieces and not fence and not piece.startswith(" "):
            yield "\n\n".join(pieces)
            pieces = []
        pieces.append(piece)
        for mark in _FENCE.findall(piece):
            fence = mark if not fence else "" if mark.startswith(fence) else fence
    yield "\n\n".join(pieces)


def _unlinked(markdown: str) -> str:
    return _LINK_TARGET.sub("]", _IMAGE.sub("", markdown)) if "](" in markdown else markdown


def _keep_elements(body: str, keeps: Judge) -> str:
    root = html.fragment_fromstring(
        f"<div>{body}</div>", create_parent=True, parser=html.HTMLParser(huge_tree=True)
    )
    innermost = [
        each
        for each in root.iter(_BLOCK_TAGS)
        if next(each.iterdescendants(_BLOCK_TAGS), None) is None
    ]
    repeats = [each for each in innermost if not keeps(each.text_content())]
    if not repeats:
        return body
    for element in repeats:
        # A list or a quote goes with its last paragraph.
        while (
            (parent := element.getparent()) is not None
            and parent is not root
            and _holds_only(parent, element)
        ):
            element = parent
        element.drop_tree()
    if not root.text_content().strip():
        return ""
    wrapper = root[0]
    parts = [html.tostring(child, encoding="unicode") for child in wrapper]
    return "".join([escape(wrapper.text or "", quote=False), *parts]).strip()


def _holds_only(parent: html.HtmlElement, child: html.HtmlElement) -> bool:
    is_alone = child.getprevious() is None and child.getnext() is None
    return is_alone and not (parent.text or "").strip() and not (child.tail or "").strip()
